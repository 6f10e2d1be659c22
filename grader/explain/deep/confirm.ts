// Makes a fix of a change that passes the quick tests, if it stands every further check.
import type { Cause } from '../../core/explanation.ts';
import { readStart } from '../../util/data.ts';
import { countLeft, type Variant } from './cross-check.ts';
import type { Fix } from './doubt.ts';
import { applyEdits, type Candidate, type Draft, isClassic, lineAt, withText } from './draft.ts';
import { causeOf } from './fix-cause.ts';
import { passed, type Tried } from './lab.ts';
import { isPadded, prove } from './proof.ts';
import { findPassing, firstLineOf, type Search, type Start, type Step } from './steps.ts';
import { comparePaths, type PathChange } from './trace.ts';
import type { Trial } from './trials.ts';

const maxPlainRarity = 1.5;

/** `atMost` variants may fail with it. With `mustMend` false it need only spoil none. */
export async function confirm(
  search: Search,
  { draft, changes: earlier }: Start,
  trial: Trial,
  atMost: number,
  mustMend = true,
): Promise<Fix | undefined> {
  if (await isPadded(search, trial)) return undefined;
  const changes = [...earlier, trial.candidate];
  const variants = (await search.variants()).filter(({ isPassed }) => isPassed || mustMend);
  await trial.prepare(variants.map(({ test }) => test));
  let surelyLeft = 0;
  const passes = async ({ test, limits, isDisputed }: Variant): Promise<boolean> => {
    const { isPassed } = await trial.run(test, limits);
    if (!isPassed && !isDisputed) surelyLeft++;
    return isPassed;
  };
  const left = await countLeft(variants, isCredible(search, changes), atMost, passes);
  if (left === undefined) return undefined;
  const cause = causeOf(search.draft, draft, changes);
  const { leavesUnused = false, disturbed = 0 } = await followChange(search, draft, trial.candidate, cause);
  // After a removal or the commonest slips, code that no test needs is rightly left unused.
  const isPlain = changes.every(({ code, rarity }) => rarity <= maxPlainRarity || code === 'fix-extra-statement');
  if ((leavesUnused && !isPlain) || !(await prove(search, draft, trial.candidate))) return undefined;
  const failing = variants.filter(({ isPassed }) => !isPassed);
  const mended = [...search.tried.filter((own) => !passed(own)), ...failing];
  const answers = new Set(mended.map(({ test }) => test.answer && readStart(test.answer, 100).toString().trim()));
  const isThin = variants.length > 0 && answers.size === 1;
  return { cause, changes, left, surelyLeft, disturbed, leavesUnused, isThin, before: failing.length };
}

/** Nothing is known of a change that adds a line, since the later lines' numbers then differ. */
async function followChange(
  { lab, traces, all, variants }: Search,
  draft: Draft,
  { edits }: Candidate,
  { fixes = [] }: Cause,
): Promise<Partial<PathChange>> {
  const changed =
    !edits.some(({ text }) => text.includes('\n')) && (await withText(draft, applyEdits(draft.text, edits)));
  return changed
    ? comparePaths(
        lab,
        changed,
        fixes.map(({ line }) => line),
        traces,
        [...all, ...(await variants()).map(({ test }) => test)],
      )
    : {};
}

/** A classic mistake is likely in itself. And a change hardly mends three different answers of several values by chance. */
function isCredible({ tried }: Search, changes: readonly Candidate[]): boolean {
  const answers = tried.flatMap(({ run }) => (!passed({ run }) && /\S\s+\S/.test(run.answer ?? '') ? run.answer : []));
  return new Set(answers).size > 2 || isClassic(changes);
}

/** Tries a repeated or borrowed change without each of its lines in turn, since a line that need not change is not at fault. */
export async function trim(search: Search, start: Start, fix: Fix): Promise<Fix> {
  const { text, file } = start.draft;
  const last = fix.changes.at(-1) as Candidate;
  const lines = last.isRepeated || last.borrowed ? last.edits.map((edit) => lineAt(text, edit.start)) : [];
  const shorter = [...new Set(lines)].map((line) => ({
    ...last,
    edits: last.edits.filter((_, at) => lines[at] !== line),
  }));
  const partial: Step[] = [];
  for await (const trial of findPassing(search, start, shorter, partial)) {
    // A borrowed line that only variants need is not why the tests fail.
    const trimmed = await confirm(search, start, trial, fix.left, !last.borrowed);
    if (trimmed) return trim(search, start, { ...fix, cause: trimmed.cause, changes: trimmed.changes });
  }
  // The line to mark is one without which even the first failing test fails.
  const step = partial.find(({ distances }) => distances.get(search.tried[0] as Tried) === 0);
  if (!step || start.changes.length > 0) return fix;
  return { ...fix, cause: { ...fix.cause, location: { file, line: firstLineOf(start.draft, step.candidate) } } };
}
