// Fixes that pass every test and may still miss the mistake.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { grader, graderJson } from '../../testing/cli.ts';
import { makeFolder } from '../../testing/files.ts';
import { lacks } from '../../testing/tools.ts';
import { c, explain, testsOf } from '../testing/programs.ts';
import { isDoubtful } from './doubt.ts';
import { withText } from './draft.ts';
import { measureUsualness } from './usualness.ts';

const fixOf = (rarity, { usualness = 0, left = 0, disturbed = 0, isThin = false } = {}) => ({
  changes: [{ rarity, usualness }],
  left,
  surelyLeft: left,
  before: 10,
  disturbed,
  isThin,
});

test('a fix is doubted for a close rival, for changing the passing tests, and for leaving variants failing', () => {
  expect(isDoubtful(fixOf(3))).toBe(false);
  expect(isDoubtful(fixOf(3), fixOf(6))).toBe(false);
  expect(isDoubtful(fixOf(3), fixOf(3.1))).toBe(true);
  expect(isDoubtful(fixOf(3, { disturbed: 1 }))).toBe(true);
  expect(isDoubtful(fixOf(3, { disturbed: 1, isThin: true }))).toBe(false);
  expect(isDoubtful(fixOf(3, { left: 1 }))).toBe(false);
  expect(isDoubtful(fixOf(3, { left: 8 }))).toBe(true);
  expect(isDoubtful({ ...fixOf(3, { left: 8 }), surelyLeft: 0 })).toBe(false);
  expect(isDoubtful(fixOf(3, { left: 8, usualness: 1 }))).toBe(false);
  const pairOf = (...rarities) => ({ ...fixOf(3), changes: rarities.map((rarity) => ({ rarity, usualness: 0 })) });
  expect([isDoubtful(pairOf(3, 4)), isDoubtful(pairOf(1, 4))]).toEqual([true, false]);
  expect(isDoubtful(fixOf(3, { usualness: -0.5 }))).toBe(false);
  expect(isDoubtful(fixOf(3, { usualness: -0.5, isThin: true }))).toBe(true);
  expect(isDoubtful(fixOf(1), fixOf(1.1))).toBe(false);
});

test('a rival never makes a doubtful fix sure', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const fix = fc
    .tuple(fc.nat(5), fc.record({ usualness: share, left: fc.nat(3), disturbed: share }))
    .map(([rarity, signs]) => fixOf(rarity, signs));
  const property = fc.property(fix, fix, (own, rival) => !isDoubtful(own) || isDoubtful(own, rival));
  fc.assert(property, { seed: 14 });
});

test('a change towards the accepted programs is usual, whatever their names, and one away from them is not', async () => {
  const draftOf = (name, test) =>
    withText(
      { file: 'a.c', grammar: 'c' },
      c(`int n = 5, s = 0; for (int ${name} = 0; ${name} ${test} n; ${name}++) s += ${name};`),
    );
  const usualnessIn = measureUsualness(await Promise.all(['j', 'k'].map((name) => draftOf(name, '<'))));
  const measure = async (from, to, within = usualnessIn) => {
    const draft = await draftOf('i', from);
    const start = draft.text.indexOf(` ${from} n`) + 1;
    return within(draft)([{ start, end: start + from.length, text: to }]);
  };
  expect(await measure('<=', '<')).toBeGreaterThan(0.5);
  expect(await measure('<', '<=')).toBeLessThan(-0.5);
  expect(await measure('<=', '<', measureUsualness([]))).toBeUndefined();
});

describe.skipIf(lacks('gcc'))('a mistake that either of two lines can undo', () => {
  const tests = testsOf({ '1 2': '3', '10 20': '30', '7 9': '16' });
  const source = c('int a, b, t; scanf("%d %d", &a, &b);', 't = 0 - b;', 'printf("%d", a + t);');

  test('has no explanation, and both changes are listed', async () => {
    const { explanation, otherCauses } = await explain({ tests }, 'a.c', source);
    expect(explanation).toBeUndefined();
    const listed = otherCauses.filter(({ code }) => code === 'doubtful-fix');
    expect(listed.map(({ line }) => line).sort()).toEqual([4, 5]);
    expect(listed.find(({ line }) => line === 5).fix.after).toContain('a - t');
  });

  test.for([
    ['none', false, false],
    ['line', true, false],
    ['full', true, true],
  ])('is shown to a student as feedback.fixes %s allows', async ([fixes, hasLine, hasChange]) => {
    const cwd = makeFolder({
      'p/grader.yaml': JSON.stringify({ tests, feedback: { fixes } }),
      'class/ann/p.c': source,
    });
    await graderJson(['grade', './p', 'class', '--explain', '--out', 'out'], { cwd });
    const folder = path.join(cwd, 'out/feedback');
    const name = readdirSync(folder).find((each) => each.endsWith('.html'));
    const page = readFileSync(path.join(folder, name), 'utf8');
    const { stdout } = await grader(['grade', './p', 'class', '--out', 'out', '--format', 'gradescope'], { cwd });
    for (const text of [page, stdout])
      expect([text.includes('may only make up'), /a - t|0 \+ b/.test(text)]).toEqual([hasLine, hasChange]);
  });
});
