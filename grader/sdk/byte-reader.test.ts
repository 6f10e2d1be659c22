import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ByteReader } from './byte-reader.ts';

const reader = (text) => new ByteReader('output', Buffer.from(text));

/** Hands the text over in pieces of the given sizes, as a pipe does. */
function trickle(text, sizes) {
  const bytes = Buffer.from(text);
  let sent = 0;
  let turn = 0;
  return new ByteReader('output', (buffer, offset) => {
    const count = bytes.copy(buffer, offset, sent, Math.min(bytes.length, sent + sizes[turn++ % sizes.length]));
    sent += count;
    return count;
  });
}

describe('int', () => {
  test('reads any integers, with their lines, however they are spaced and delivered', () => {
    const gap = fc.constantFrom(' ', '\n', '\r\n', '\t', '  ', ' \n\n', '\f');
    const value = fc.oneof(fc.nat(9), fc.integer(), fc.maxSafeInteger());
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    fc.assert(
      fc.property(fc.array(fc.tuple(value, gap)), fc.constantFrom('', '\ufeff'), sizes, (items, mark, sizes) => {
        const text = (mark + items.map((item) => item.join('')).join('')).replace(/\s$/, '');
        for (const source of [reader(text), trickle(text, sizes)]) {
          let line = 1;
          for (const [value, gap] of items) {
            expect([source.int(), source.lineNumber]).toEqual([value, line]);
            line += gap.split('\n').length - 1;
          }
          expect(source.atEnd()).toBe(true);
        }
      }),
      { numRuns: 500 },
    );
  });

  test.each(['1.0', '1e3', '0x10', '12a', '-', '--1', '１', '1,000', '1\0'])('refuses %j', (token) => {
    const source = reader(`5 ${token} 6 7 8 9 10 11 12`);
    source.int();
    expect(() => source.int()).toThrow(expect.objectContaining({ fault: 'syntax' }));
  });

  test('never rounds', () => {
    expect(() => reader('9007199254740993').int()).toThrow(/below 2\^53/);
    expect(() => reader('9007199254740993').int(0, 1e18)).toThrow(/below 2\^53/);
    expect(reader('18446744073709551615').bigint()).toBe(18446744073709551615n);
    expect(reader('-0').int()).toBe(0);
  });

  test('names the line, the bounds and the token', () => {
    const source = reader('1\n2\n4 1 1 1 1 1 1 1');
    expect([source.int(1, 3), source.int(1, 3)]).toEqual([1, 2]);
    expect(() => source.int(1, 3)).toThrow('line 3: expected an integer from 1 to 3, got "4"');
    expect(() => reader('-1').bigint(0n)).toThrow('expected an integer of at least 0');
    expect(() => reader('\n').int()).toThrow('expected an integer, but the output is empty');
  });
});

test('float takes the spellings that judges take', () => {
  const source = reader('12 12. .5 -1.5E+2');
  expect([source.float(), source.float(), source.float(), source.float()]).toEqual([12, 12, 0.5, -150]);
  for (const token of ['nan', 'inf', 'Infinity', '0x1p3', '1e999', '.', '1,5']) {
    expect(() => reader(token).float()).toThrow(/expected a (finite )?number/);
  }
});

test('line gives the rest of a line after a token, or else the next one', () => {
  const source = reader('\ufeff2 \r\n  ab c \r\n\r\n7 șapte\nlast');
  expect([source.int(), source.line(), source.lineNumber]).toEqual([2, '  ab c ', 2]);
  expect(source.atEnd()).toBe(false);
  expect([source.line(), source.int(), source.line(), source.line()]).toEqual(['', 7, 'șapte', 'last']);
  expect(() => source.line()).toThrow('expected a line, but the output ends after line 5');
});

test('a token may be longer than the buffer', () => {
  const long = 'é'.repeat(200_000);
  const source = trickle(`a ${long} b`, [50_001]);
  expect([source.token(), source.token() === long, source.token()]).toEqual(['a', true, 'b']);
});

test('it asks for nothing beyond the end of a token, so a dialogue does not block', () => {
  const pieces = ['1\n', '2 3\n', 'a b\n'];
  const source = new ByteReader('output', (buffer, offset) => Buffer.from(pieces.shift()).copy(buffer, offset));
  expect([source.int(), pieces.length]).toEqual([1, 2]);
  expect([source.int(), source.int(), pieces.length]).toEqual([2, 3, 1]);
  expect(source.line()).toBe('a b');
});
