// Sorts candidates by the quick tests: those that pass them all, those that are a step towards that, and the rest.
import { tokensOf } from '../output/readings.ts';
import type { Variant } from './cross-check.ts';
import { distanceOn } from './distance.ts';
import { type Candidate, costOf, type Draft, lineAt } from './draft.ts';
import { passesAll, type Tried } from './lab.ts';
import type { Proving } from './proof.ts';
import { quickLimits } from './quick-tests.ts';
import { rank } from './ranking.ts';
import type { Trace } from './trace.ts';
import { openTrials, type Trial, type TrialSetup } from './trials.ts';

export interface Search extends Proving, TrialSetup {
  readonly draft: Draft;
  readonly traces: readonly Trace[];
  candidatesFor(draft: Draft): Promise<Candidate[]>;
  /** Made when they are first needed. */
  variants(): Promise<readonly Variant[]>;
}

/** A program to try candidates on. */
export interface Start {
  readonly draft: Draft;
  /** The changes that it already has. */
  readonly changes: readonly Candidate[];
  /** Of its output from each quick test's answer. */
  readonly distances: ReadonlyMap<Tried, number>;
}

/** A change that brings the first failing test nearer to its answer, and takes no test farther. */
export interface Step extends Pick<Start, 'distances'> {
  readonly candidate: Candidate;
  /** From 0 to 1: how much of the failing tests' distance is left. */
  readonly rest: number;
  /** With it, no test's output has fewer tokens than its answer. */
  readonly printsEnough: boolean;
}

const firstBatch = 120;
const maxBatch = 400;
/** What is left of a crash once it has become a wrong answer. */
const restOfCrash = 0.8;

/** The candidates that pass every quick test. Those that only help are added to `steps`. */
export async function* findPassing(
  search: Search,
  { draft, distances: old }: Start,
  candidates: readonly Candidate[],
  steps: Step[],
): AsyncGenerator<Trial> {
  const distanceAt = (own: Tried): number => old.get(own) ?? 0;
  const failing = search.tried.filter(distanceAt);
  const [first] = failing;
  if (!first) return;
  const others = [...search.tried.filter((own) => !distanceAt(own)), ...failing.slice(1)];
  const waiting = rank(search, draft, candidates, first);
  for (let size = firstBatch; waiting.length > 0; size = Math.min(maxBatch, size * 2)) {
    for (const trial of await openTrials(search, draft, waiting.splice(0, size), first.test)) {
      const distances = new Map<Tried, number>();
      let printsEnough = true;
      const gainOn = async (own: Tried): Promise<number> => {
        const outcome = await trial.run(own.test, quickLimits(search, own));
        const distance = distanceOn(search.lab, own, outcome);
        printsEnough &&=
          outcome.isPassed || tokensOf(outcome.output ?? '').length >= (tokensOf(own.run.answer ?? '').length || 1);
        distances.set(own, distance);
        return distanceAt(own) - distance || 0;
      };
      if ((await gainOn(first)) <= 0) continue;
      await trial.prepare(others.map(({ test }) => test));
      if (!(await passesAll(others, async (own) => (await gainOn(own)) >= 0))) continue;
      const rest = failing.reduce((sum, own) => sum + restOf(distances.get(own) ?? 0, distanceAt(own)), 0);
      if (rest === 0) yield trial;
      else steps.push({ candidate: trial.candidate, distances, printsEnough, rest: rest / failing.length });
    }
  }
}

function restOf(now: number, before: number): number {
  if (Number.isFinite(before) || now === 0) return now / before;
  return Number.isFinite(now) ? restOfCrash : 1;
}

export const byPromise = (a: Step, b: Step): number =>
  a.rest - b.rest + (costOf(a.candidate) - costOf(b.candidate)) / 8;

/** The most promising step of each line. */
export function bestOfEachLine({ draft }: Start, steps: readonly Step[]): Step[] {
  const isFirst = oncePerLine(draft);
  return steps
    .filter(({ candidate }) => !candidate.edits.some(({ text }) => text.includes('\n')))
    .sort(byPromise)
    .filter(({ candidate }) => isFirst(candidate));
}

/** A filter that keeps the first candidate of each line. */
export function oncePerLine(draft: Draft): (candidate: Candidate) => boolean {
  const lines = new Set<number>();
  return (candidate) => lines.size < lines.add(firstLineOf(draft, candidate)).size;
}

export function firstLineOf({ text }: Draft, { edits }: Candidate): number {
  return lineAt(text, edits[0]?.start ?? 0);
}

/** One of the problem's own, and not a generated input. */
export function mendsTest({ lab }: Search, { distances }: Step): boolean {
  const isOwn = (test: Tried['test']): boolean => lab.job.problem.judging.tests.some((each) => each === test);
  return [...distances].some(([{ test, run }, distance]) => distance === 0 && run.verdict !== 'AC' && isOwn(test));
}
