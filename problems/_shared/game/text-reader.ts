import type { MoveReader } from '../follow-moves.ts';

/** Reads pasted text as the SDK reads a program's output. The SDK gives its own readers only to checkers. */
export function readText(text: string): MoveReader {
  const nextToken = /([ \t-\r]*)([^ \t-\r]*)/y;
  let offset = text.startsWith('\ufeff') ? 1 : 0;
  const peek = (): RegExpExecArray => {
    nextToken.lastIndex = offset;
    return nextToken.exec(text) as RegExpExecArray;
  };
  const reader = {
    lineNumber: 1,
    atEnd: (): boolean => peek()[2] === '',
    int(): number {
      const [whole, space = '', token = ''] = peek();
      if (token === '') throw failure('end', 'expected an integer');
      offset += whole.length;
      for (const character of space) if (character === '\n') reader.lineNumber++;
      if (/^[+-]?\d+$/.test(token) && Number.isSafeInteger(Number(token))) return Number(token) + 0;
      throw failure('syntax', `expected an integer, got ${JSON.stringify(token.slice(0, 30))}`);
    },
  };
  return reader;
}

function failure(fault: 'end' | 'syntax', message: string): Error {
  return Object.assign(new Error(message), { name: 'ReadError', fault });
}
