import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeGroup } from '../problem/format.ts';
import { scoreTests, settlePoints, trackSkips } from './index.ts';

const result = (name, verdict, more = {}) => ({
  name,
  verdict,
  message: '',
  cpuMs: 0,
  wallMs: 0,
  memoryKiB: 0,
  ...more,
});

/** Judges in declared order, as the judge does. */
function play(scoring, verdicts) {
  const skips = trackSkips({ scoring });
  const tests = Object.entries(verdicts).map(([name, verdict]) => {
    const judged = result(name, skips.reasonToSkip(name) ? 'SKIP' : verdict, verdict === 'PC' ? { fraction: 0.5 } : {});
    skips.record(judged);
    return judged;
  });
  return {
    ...scoreTests({ scoring }, tests),
    ran: tests.flatMap((each) => (each.verdict === 'SKIP' ? [] : each.name)).join(''),
  };
}

test('equal shares add up to exactly the maximum', () => {
  const names = [...'abcdefg'];
  expect(play(makeGroup('', names), Object.fromEntries(names.map((name) => [name, 'AC'])))).toEqual({
    verdict: 'AC',
    score: 100,
    maxScore: 100,
    ran: 'abcdefg',
  });
});

test('the verdict is that of the first failure, but a judge error outranks it and leaves no score', () => {
  const scoring = makeGroup('', [...'abcd']);
  expect(play(scoring, { a: 'AC', b: 'PC', c: 'TLE', d: 'AC' })).toMatchObject({ verdict: 'PC', score: 62.5 });
  expect(play(scoring, { a: 'WA', b: 'JE', c: 'AC', d: 'AC' })).toMatchObject({ verdict: 'JE', score: null });
  expect(play(scoring, { a: 'SKIP', b: 'AC', c: 'SKIP', d: 'SKIP' })).toMatchObject({ verdict: 'AC', score: 25 });
});

const subtasks = makeGroup('', [
  makeGroup('one', [...'ab'], { points: 20, aggregate: 'min', stopOnFailure: true }),
  makeGroup('two', [...'cd'], { points: 30, requires: ['one'] }),
  makeGroup('three', [...'e'], { points: 40, requires: ['two'] }),
  makeGroup('four', [...'df'], { points: 10 }),
]);
const allPass = { a: 'AC', b: 'AC', c: 'AC', d: 'AC', e: 'AC', f: 'AC' };

test.each([
  [{}, 'abcdef', [20, 30, 40, 10]],
  [{ a: 'WA' }, 'adf', [0, 0, 0, 10]],
  [{ a: 'PC' }, 'abdf', [10, 0, 0, 10]],
  [{ d: 'RE' }, 'abcdf', [20, 15, 0, 5]],
])('with %j the tests %s run', (faults, ran, scores) => {
  const played = play(subtasks, { ...allPass, ...faults });
  expect([played.ran, played.groups.map((group) => group.score)]).toEqual([ran, scores]);
});

test("a checker's points are out of the test's worth", () => {
  const problem = { scoring: makeGroup('', [...'abc']) };
  const settle = (points) => settlePoints(problem, result('a', 'PC', { points })).verdict;
  expect([0, 10, 33.33, 50].map(settle)).toEqual(['WA', 'PC', 'AC', 'AC']);
  expect(
    scoreTests(problem, [result('a', 'PC', { points: 10 }), result('b', 'PC', { points: 500 })]).score,
  ).toBeCloseTo(43.333);
});

test('skipping tests never changes a score', () => {
  const rules = fc.record({
    aggregate: fc.constantFrom('sum', 'min', 'max', 'mean', 'all'),
    stopOnFailure: fc.boolean(),
    passesWith: fc.constantFrom(undefined, 'all', 'any', 'none'),
  });
  const verdicts = fc.array(fc.constantFrom('AC', 'AC', 'AC', 'PC', 'WA'), { minLength: 8, maxLength: 8 });
  const requirements = fc.option(fc.subarray(['p', 'q']));
  fc.assert(
    fc.property(fc.array(rules, { minLength: 6, maxLength: 6 }), requirements, verdicts, (each, requires, drawn) => {
      // Groups either share tests and require others, or lie inside groups that may stop.
      const [q, s] = requires ? ['bcd', 'agh'] : ['cd', 'gh'];
      const outer = requires ? { stopOnFailure: false } : {};
      const inner = [makeGroup('p', [...'ab'], each[0]), makeGroup('q', [...q], each[1])];
      const later = [
        makeGroup('r', [...'ef'], { ...each[2], requires: requires ?? [] }),
        makeGroup('s', [...s], each[3]),
      ];
      const scoring = makeGroup('', [makeGroup('inner', inner, { ...each[4], ...outer }), ...later], {
        ...each[5],
        ...outer,
      });
      const named = Object.fromEntries([...'abcdefgh'].map((name, index) => [name, drawn[index]]));
      const all = Object.entries(named).map(([name, verdict]) =>
        result(name, verdict, verdict === 'PC' ? { fraction: 0.5 } : {}),
      );
      expect(play(scoring, named).score).toBe(scoreTests({ scoring }, all).score);
    }),
    { numRuns: 2000 },
  );
});
