// How far an output is from its answer.
import { diffArrays } from 'diff';
import type { ScoredTest } from '../../core/grade.ts';
import { isSearch, unitOf } from '../evidence.ts';
import type { Lab, Outcome, Tried } from './lab.ts';
import { outcomeOf } from './trials.ts';

const maxTokens = 300;
const token = /-?\d+(?:\.\d+)?|\p{L}+|\S/gu;

/** Without an `outcome`, that of the submission as it was marked. */
export function distanceOn({ job }: Lab, { test, run }: Tried, outcome: Outcome = outcomeOf(run)): number {
  return distanceOf(outcome, run, unitOf(job.problem.judging, test.name));
}

/**
 * How many words, numbers and signs of an output are wrong, missing or extra: 0 only for one that passes, and infinite
 * for a run that did not finish. A value that is left out is as far off as one that is wrong. Wrong spacing
 * alone counts for less than 1. Where the comparer searches the output, only what is missing counts.
 */
export function distanceOf({ isPassed, output }: Outcome, { spelled, answer = '' }: ScoredTest, unit?: string): number {
  if (isPassed || output === undefined) return isPassed ? 0 : Number.POSITIVE_INFINITY;
  const texts = [output, spelled?.answer ?? answer];
  const [got = [], wanted = []] = texts.map((text) => (text.match(token) ?? []).slice(0, maxTokens));
  const shared = diffArrays(got, wanted).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  if (isSearch(unit)) return Math.max(1, wanted.length - shared);
  const wrong = Math.max(got.length, wanted.length) - shared;
  if (wrong > 0) return wrong;
  const [gaps = [], wantedGaps = []] = texts.map((text) => text.split(token, maxTokens));
  return 1 - 1 / Math.max(2, 1 + gaps.filter((gap, at) => gap !== wantedGaps[at]).length);
}
