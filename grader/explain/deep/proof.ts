// What a change must stand before it is called a fix.
import type { ScoredTest } from '../../core/grade.ts';
import type { SourceSet } from '../../core/source.ts';
import { isSearch, unitOf } from '../evidence.ts';
import { prints } from '../nodes.ts';
import { buildAlone } from './builds.ts';
import { applyEdits, type Candidate, type Draft, isNative } from './draft.ts';
import { type Case, type Lab, passed, passesAll, ranAway, runChecked, type Tried } from './lab.ts';
import type { Trial } from './trials.ts';

export interface Proving {
  readonly lab: Lab;
  /** Quick tests for dismissing candidates. The first is the quickest that fails. */
  readonly tried: readonly Tried[];
  /** Every test that a fix must pass. */
  readonly all: readonly Case[];
  /** A verdict of the submission changes with how it is built. */
  readonly isUnstable: boolean;
  /** Where the sanitizers stop the submission, on any test. */
  readonly faultLines: readonly (number | undefined)[];
}

const maxPaddingTests = 4;

/** Builds and judges the changed program as a submission would be. */
export async function prove(proving: Proving, draft: Draft, candidate: Candidate): Promise<boolean> {
  const { lab, all } = proving;
  const program = await buildAlone(lab, draft, candidate);
  return (
    !!program &&
    (await passesAll(all as Case[], async (test) => passed({ run: await lab.run(program, test) }))) &&
    !(await passesByLuck(proving, draft, candidate))
  );
}

/** A change can pass by reading memory that is not its own, or by moving things so that a bad access does no harm. */
async function passesByLuck(
  { lab, tried, isUnstable, faultLines }: Proving,
  draft: Draft,
  { edits }: Candidate,
): Promise<boolean> {
  const [failed] = tried;
  if (!failed || ranAway(failed) || !isNative(draft.grammar)) return false;
  const faultIn = async (source: SourceSet): Promise<ScoredTest['fault']> => {
    const program = await lab.build(source, { debug: true });
    return program && runChecked(lab, program, failed);
  };
  const changed = lab.withText(draft.file, applyEdits(draft.text, edits));
  const fault = await faultIn(changed);
  if (!fault) return false;
  // Only a fault that the program had before, and that does no visible harm, may stay.
  if (failed.run.verdict === 'RE' || fault.category.code === 'fault-overflow') return true;
  const line = fault.cause.location?.line;
  if (!faultLines.includes(line) && line !== (await faultIn(lab.job.source))?.cause.location?.line) return true;
  // Where the result depends on the build, a change may only move things in memory. A change to a print cannot.
  return isUnstable && !edits.every(({ start, end }) => prints.test(draft.text.slice(start, end)));
}

/** Where extra output is ignored, a change can pass by printing more or other words, even on tests that were right. */
export async function isPadded({ lab, tried }: Proving, trial: Trial): Promise<boolean> {
  const right = tried.filter((own) => passed(own) && isSearch(unitOf(lab.job.problem.judging, own.test.name)));
  const original = right.length > 0 && (await lab.build(lab.job.source));
  const { program, change } = (original && (await trial.build())) || {};
  if (!original || !program) return false;
  const wordsOf = (text: string): string[] => text.match(/\p{L}+/gu) ?? [];
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  for (const { test } of right.slice(0, maxPaddingTests)) {
    const before = await lab.outputOf(original, test);
    const now = await lab.outputOf(program, test, { change });
    if ([/\p{L}+/gu, /\d+/g].some((kind) => count(now, kind) > count(before, kind))) return true;
    if (wordsOf(now).some((word) => !wordsOf(before).includes(word))) return true;
  }
  return false;
}
