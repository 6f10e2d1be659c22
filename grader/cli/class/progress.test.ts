import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { createProgress } from './progress.ts';

function play(isTTY) {
  const written = [];
  let now = 0;
  const progress = createProgress({ isTTY, columns: 55, write: (text) => written.push(text) }, () => now, 'xterm');
  for (let done = 0; done <= 10; done++, now += 2000) progress.update(done, 10);
  progress.clear();
  return written;
}

test('on a terminal, one line is drawn over and then cleared', () => {
  const written = play(true);
  expect(stripVTControlCharacters(written[4])).toBe('\rJudging ████░░░░░░ 4/10, about 12 s left');
  expect([written.join('').includes('\n'), written.at(-1)]).toEqual([false, '\r\x1b[K']);
});

test('a log gets a whole line now and then', () => {
  expect(play(false).map(stripVTControlCharacters)).toEqual([
    'Judging █████░░░░░ 5/10, about 10 s left\n',
    'Judging ██████████ 10/10\n',
  ]);
});
