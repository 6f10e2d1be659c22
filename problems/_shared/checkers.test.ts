import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runChecker } from '../../grader/sdk/run-checker.ts';
import twoColourChecker from '../hanoi/checker.ts';
import classicChecker from '../hanoi-classic/checker.ts';
import hintChecker from '../hanoi-hint/checker.ts';
import { Tape } from './browser/tape.ts';
import { followMoves } from './follow-moves.ts';
import { readText } from './game/text-reader.ts';
import { attachedMoves, fromAttachment } from './replay.ts';
import {
  listOf,
  naiveJudge,
  naiveMove,
  naiveMoves,
  naiveStart,
  searchAll,
  shortestFrom,
  toPosition,
} from './testing/naive.ts';

const checkers = { 'two-colour': twoColourChecker, classic: classicChecker };
const check = (n, output, kind = 'two-colour') => runChecker(checkers[kind], { input: `${n}\n`, output });
const solution = '2 3\n1 2\n3 1\n';
const idle = (count) => '1 3\n3 1\n'.repeat(count / 2);

describe('two colours', () => {
  test.each([
    ['0 alone for N = 1', 1, '0', '0 moves, the fewest possible'],
    ['the sample', 2, `${solution}0\n`, '3 moves, the fewest possible'],
    ['a detour', 2, `${idle(2)}${solution}0\n`, '5 moves; the fewest possible is 3'],
    ['leaving the goal and returning', 2, `${solution}${idle(2)}0\n`, '5 moves; the fewest possible is 3'],
    ['other final pegs', 1, '1 3\n2 1\n0\n', '2 moves; the fewest possible is 0'],
    ['equal sizes on each other', 1, '1 2\n2 3\n2 1\n1 3\n3 2\n0\n', '5 moves; the fewest possible is 0'],
    ['exactly 400,000 moves', 1, `${idle(400_000)}0\n`, '400,000 moves; the fewest possible is 0'],
    ['CRLF', 2, `${solution}0\n`.replaceAll('\n', '\r\n'), '3 moves, the fewest possible'],
    ['a byte-order mark', 2, `\ufeff${solution}0\n`, '3 moves, the fewest possible'],
    ['blanks and blank lines', 2, '\n 2  3 \n\n1\t2 3\n1\n0\n\n ', '3 moves, the fewest possible'],
    ['no final newline', 2, `${solution}0`, '3 moves, the fewest possible'],
  ])('accepts %s', async (_, n, output, message) => {
    expect(await check(n, output)).toMatchObject({ verdict: 'AC', message });
  });

  test.each([
    [1, `${idle(400_000)}1 3\n0\n`, 'wrong', 'move 400001 (line 400001): more than the 400,000 moves allowed'],
    [2, '3 1\n0\n', 'wrong', 'move 1 (line 1): 3 → 1 takes a disc from peg 3, which is empty'],
    [2, '1 3\n\n1 3\n0\n', 'wrong', 'move 2 (line 3): 1 → 3 puts white 2 on black 1, a smaller disc'],
    [2, '2 2\n0\n', 'wrong', 'move 1 (line 1): 2 → 2 moves white 1 to the same peg'],
    [2, '1 4\n0\n', 'wrong', 'move 1 (line 1): 1 → 4 names peg 4, and there are only pegs 1, 2 and 3'],
    [2, '-1 2\n0\n', 'wrong', 'move 1 (line 1): -1 → 2 names peg -1, and there are only pegs 1, 2 and 3'],
    [2, '4294967297 2\n0\n', 'wrong', expect.stringContaining('names peg 4294967297')],
    [2, '2 3\n1 two\n0\n', 'format', 'move 2 (line 2): expected an integer, got "two"'],
    [2, '2 3\n1.0 2\n0\n', 'format', 'move 2 (line 2): expected an integer, got "1.0"'],
    [2, solution, 'format', 'no closing 0: the output ends after move 3 (line 3)'],
    [1, '', 'format', 'the output is empty: it has no moves and no closing 0'],
    [2, `${solution}1\n`, 'format', 'move 4 (line 4): the output ends in half a move, after 1'],
    [2, `${solution}1\n0\n`, 'format', 'move 4 (line 4): the list ends in half a move, after 1'],
    [2, `${solution}0\n0\n`, 'format', 'move 4 (line 4): 0 ends the list, and yet more follows'],
    [2, '0\n', 'wrong', 'not solved after 0 moves (line 1): peg 1 mixes the colours, with black 1 on white 2'],
    [2, `${solution}1 3\n0\n`, 'wrong', 'not solved after 4 moves (line 5): no peg is empty'],
    [1, '1 2\n0\n', 'wrong', 'not solved after 1 move (line 2): peg 2 mixes the colours, with white 1 on black 1'],
  ])('rejects case %#', async (n, output, reason, message) => {
    const outcome = await check(n, output);
    expect(outcome).toMatchObject({ verdict: 'WA', reason, message });
    expect(outcome.detail).toMatch(/peg 1 +peg 2 +peg 3$/);
  });

  test('gives the rule and draws the pegs as they stood', async () => {
    expect((await check(3, '1 3\n1 3\n0')).detail.split('\n')).toEqual([
      'A disc may never rest on a smaller one.',
      'The pegs before move 2:',
      '     |          |          |',
      '     |        [B1#]        |',
      '  [#B2##]    [-W2--]       |',
      ' [--W3---]  [##B3###]    [W1-]',
      '   peg 1      peg 2      peg 3',
    ]);
    for (const line of (await check(16, '0')).detail.split('\n')) expect(line.length).toBeLessThanOrEqual(74);
  });

  test('reports the moves as a metric, and blames a bad N on the test', async () => {
    const { metrics } = await check(2, `${idle(2)}${solution}0`);
    expect(metrics).toEqual([{ name: 'moves', value: 5, better: 'lower', best: 3 }]);
    expect((await check(17, '0')).verdict).toBe('JE');
  });

  test('attaches only the last moves of a long list, with the position that they start from', async () => {
    const output = `1 3\n2 3\n${'1 2\n2 1\n'.repeat(199_998)}1 3\n0\n`;
    const { attachment, message } = await check(16, output);
    expect(message).toMatch(/^move 399999 /);
    expect(JSON.stringify(attachment).length).toBeLessThan(1500);
    const replay = fromAttachment(attachment);
    expect([replay.skipped, replay.moves.length]).toEqual([399_998 - attachedMoves, attachedMoves]);
    expect(replay.start).toEqual(toPosition(naiveJudge('two-colour', 16, '1 3 2 3').pegs));
  });
});

describe('classic', () => {
  test.each([
    ['1 2\n1 3\n2 3\n0', { verdict: 'AC', message: '3 moves, the fewest possible' }],
    ['1 3\n3 2\n1 3\n2 3\n0', { verdict: 'PC', fraction: 0.5, message: '4 moves; the fewest possible is 3' }],
    ['1 3\n1 2\n3 2\n0', { verdict: 'WA', message: expect.stringContaining('the tower is on peg 2, not peg 3') }],
    ['1 3\n1 3\n0', { verdict: 'WA', message: 'move 2 (line 2): 1 → 3 puts disc 2 on disc 1, a smaller disc' }],
  ])('judges %j', async (output, expected) => {
    expect(await check(2, output, 'classic')).toMatchObject(expected);
  });
});

describe.each(['two-colour', 'classic'])('%s, against a naive simulator', (kind) => {
  const searched = [1, 2, 3].map((n) => searchAll(kind, n));
  const word = fc.constantFrom('0', '1', '2', '3', '4', '-1', '+2', '03', 'x', '1.0', '');
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), word), { maxLength: 2 });

  test('agrees on random walks, solutions and their mutations', async () => {
    const verdicts = new Set();
    const cases = [fc.integer({ min: 1, max: 3 }), fc.array(fc.nat(), { maxLength: 40 }), fc.boolean(), edits];
    const property = fc.asyncProperty(...cases, async (n, choices, finishes, changes) => {
      let pegs = naiveStart(kind, n);
      const walk = choices.map((choice) => {
        const move = naiveMoves(pegs)[choice % naiveMoves(pegs).length];
        pegs = naiveMove(pegs, ...move);
        return move;
      });
      const words = listOf([...walk, ...(finishes ? shortestFrom(searched[n - 1], pegs) : [])]).split(/\s/);
      for (const [place, removed, added] of changes) words.splice(place % words.length, removed, added);
      const text = words.join(choices.length % 2 ? '\n' : ' ');

      const expected = naiveJudge(kind, n, text);
      const outcome = await check(n, text, kind);
      expect(outcome.verdict !== 'WA').toBe(expected.solved);
      const tape = new Tape(fromAttachment(outcome.attachment));
      tape.windTo(Number.POSITIVE_INFINITY);
      expect([tape.index, tape.position()]).toEqual([expected.count, toPosition(expected.pegs)]);
      // The game's paste box has a reader of its own.
      expect(outcome.message).toContain(followMoves({ kind, n }, readText(text)).replay.ending.message);
      verdicts.add(outcome.reason ?? 'solved');
    });
    await fc.assert(property, { numRuns: 1000 });
    expect([...verdicts].sort()).toEqual(['format', 'solved', 'wrong']);
  });
});

describe('hint', () => {
  test('lists a position that is too tall to draw', async () => {
    const { detail } = await runChecker(hintChecker, { input: `64\n1 3 1 1 ${'3 '.repeat(59)}1\n`, output: '1 1 2' });
    expect(detail.split('\n').slice(2)).toEqual([
      '  peg 1, from the bottom: 64 4 3 1',
      '  peg 2 is empty',
      '  peg 3, from the bottom: 63..5 2',
    ]);
  });

  const legend = `64\n${'1 '.repeat(64)}`;
  test.each([
    ['2\n3 3', '0', 'AC', '0 moves: every disc is on peg 3'],
    ['2\n3 3', '0\n1 3', 'WA', 'yet more follows'],
    [legend, '18446744073709551615\n1 2', 'AC', '18,446,744,073,709,551,615 moves'],
    [legend, '-1\n1 2', 'WA', 'overflows a signed 64-bit integer'],
    [legend, '18446744073709551616\n1 2', 'WA', 'a double holds only 53 bits'],
    [legend, '18446744073709551615\n1 3', 'WA', 'the shortest way starts with 1 → 2'],
    [legend, '18446744073709551615', 'WA', 'expected an integer'],
    ['2\n3 1', '3\n1 3', 'WA', 'puts disc 2 on disc 1'],
    ['2\n3 1', '9'.repeat(5000), 'WA', 'not a number of 5000 digits'],
    ['2\n3 4', '0', 'JE', 'input'],
  ])('judges case %#', async (input, output, verdict, message) => {
    expect(await runChecker(hintChecker, { input, output })).toMatchObject({
      verdict,
      message: expect.stringContaining(message),
    });
  });
});

test.each([
  ['hanoi', twoColourChecker],
  ['hanoi-classic', classicChecker],
  ['hanoi-hint', hintChecker],
])('the answers stored with %s are accepted', async (name, checker) => {
  const folder = new URL(`../${name}/tests/`, import.meta.url);
  const answers = readdirSync(folder).filter((file) => file.endsWith('.ans'));
  expect(answers).not.toEqual([]);
  for (const file of answers) {
    const [input, output] = [file.replace('.ans', '.in'), file].map((each) => readFileSync(new URL(each, folder)));
    expect((await runChecker(checker, { input, output })).verdict).toBe('AC');
  }
});
