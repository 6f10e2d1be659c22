import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { adviseClassic, positionAfter } from './classic-solver.ts';
import { describeDuration, legendMoves, parseMoveCount } from './game/legend.ts';
import { twoColourMinimum } from './minimum.ts';
import { afterMove, ruleBrokenBy, startOf } from './rules.ts';
import { keyOf, naiveMove, naiveStart, searchAll, toPosition } from './testing/naive.ts';
import { adviseTwoColour, twoColourDistance } from './two-colour-solver.ts';

describe('against breadth-first search', () => {
  test.each([
    ['classic', 6, 3 ** 6, 1, adviseClassic],
    ['two-colour', 1, 12, 1, adviseTwoColour],
    ['two-colour', 2, 12 ** 2, 1, adviseTwoColour],
    ['two-colour', 3, 12 ** 3, 3, adviseTwoColour],
    ['two-colour', 4, 12 ** 4, 53, adviseTwoColour],
  ])('%s, N = %i: the distance is exact and the hint shortens it', (kind, n, positions, every, advise) => {
    const found = searchAll(kind, n);
    expect(found.size).toBe(positions);
    for (const { pegs, distance } of [...found.values()].filter((_, index) => index % every === 0)) {
      const advice = advise(toPosition(pegs));
      expect(advice.distance).toBe(BigInt(distance));
      const next = advice.move && found.get(keyOf(naiveMove(pegs, advice.move.from, advice.move.to)));
      expect(next?.distance).toBe(distance === 0 ? undefined : distance - 1);
    }
    if (kind === 'two-colour') expect(found.get(keyOf(naiveStart(kind, n))).distance).toBe(twoColourMinimum[n - 1]);
  });
});

test('the exact solver gives the stored table, as far as is quick', () => {
  const computed = Array.from({ length: 11 }, (_, index) =>
    twoColourDistance(startOf({ kind: 'two-colour', n: index + 1 })),
  );
  expect(computed).toEqual(twoColourMinimum.slice(0, 11));
});

describe('the legend', () => {
  test('any count of moves leaves the rest to go, and the next move leads to the next position', () => {
    expect(positionAfter(64, 0n)).toEqual(startOf({ kind: 'classic', n: 64 }));
    fc.assert(
      fc.property(fc.bigInt(0n, legendMoves - 1n), (count) => {
        const position = positionAfter(64, count);
        const { distance, move } = adviseClassic(position);
        expect(distance).toBe(legendMoves - count);
        expect(ruleBrokenBy(position, move)).toBeUndefined();
        expect(afterMove(position, move)).toEqual(positionAfter(64, count + 1n));
      }),
    );
  });

  test.each([
    ['0', 0n],
    [' 1,000,000 ', 1_000_000n],
    ['1 000 000', 1_000_000n],
    ['3E2', 300n],
    ['2^64 − 1', legendMoves],
    ['2**10+1', 1025n],
    ...['2^64', '-1', '1,5', '1.5', '1.000', '', 'many', '9^999'].map((text) => [text, undefined]),
  ])('reads %j', (text, count) => {
    expect(parseMoveCount(text)).toBe(count);
  });

  test('tells the time that is left', () => {
    expect(describeDuration(0n)).toBe('0 seconds');
    expect(describeDuration(90_061n)).toBe('1 day, 1 hour, 1 minute, 1 second');
    expect(describeDuration(legendMoves)).toMatch(/^584,542,046,090 years, 228 days/);
  });
});
