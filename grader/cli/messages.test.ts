import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { warn } from './messages.ts';

test.each([
  [false, 'warning: one two three four five six seven eight nine\n    ten\n'],
  [true, 'warning: one two three four five six\n  seven eight nine\n    ten\n'],
])('a warning is folded between words only on a terminal (%s)', (terminal, expected) => {
  const { isTTY, columns, write } = process.stderr;
  onTestFinished(() => void Object.assign(process.stderr, { isTTY, columns, write }));
  const written = [];
  Object.assign(process.stderr, { isTTY: terminal, columns: 40, write: (text) => written.push(text) });
  warn('one two three four five six seven eight nine\n  ten');
  expect(stripVTControlCharacters(written.join(''))).toBe(expected);
});
