// A program with several mistakes may have no fix. One of the mistakes can still be shown, by a change that mends some
// failing tests and varied inputs, and harms none.
import type { Location } from '../../core/diagnostic.ts';
import type { Cause } from '../../core/explanation.ts';
import { diagnostic } from '../../messages/index.ts';
import { isExact, unitOf } from '../evidence.ts';
import { distanceOn } from './distance.ts';
import { type Candidate, changedLines, costOf, type Draft } from './draft.ts';
import { partOf } from './fix-cause.ts';
import type { Tried } from './lab.ts';
import { removesPrint } from './mutations/statements.ts';
import { isPadded } from './proof.ts';
import { quickLimits } from './quick-tests.ts';
import { byPromise, firstLineOf, mendsTest, oncePerLine, type Search, type Step } from './steps.ts';
import { openTrials } from './trials.ts';

/**
 * What is known short of a fix. `common` are those of the submission's own `steps` that are common changes. `refused`
 * pass the quick tests, and are no fix.
 */
export type Review = (
  common: readonly Step[],
  steps: readonly Step[],
  refused: readonly Candidate[],
) => Promise<Cause[]>;

/** Unlike another bound or number, these hardly mend a test by chance. */
const tellingKinds = /^fix-(end-of-input|separator|terminator|digit|division|equal-case|empty|list-item)$/;
/** Another change is worth a look if it makes one line read this much more like the accepted programs. */
const minUsualness = 0.3;
const maxLines = 3;
const minMendedVariants = 2;
/** Taking out a print must leave no more than this of what is wrong with the outputs. */
const maxRest = 0.5;

export function openReview(search: Search): Review {
  const { draft, isUnstable } = search;
  const known = new Map<Candidate, boolean>();
  return async (common, steps, refused) => {
    const mendingIn = (some: readonly Step[]): Candidate[] =>
      [...some.flatMap((step) => (mendsTest(search, step) ? step.candidate : [])), ...refused]
        // Taking out a statement also hides a crash that began elsewhere.
        .filter(({ code }) => code !== 'fix-extra-statement');
    const lines = [...new Set(mendingIn(common).map((each) => firstLineOf(draft, each)))];
    const finding = { ...diagnostic('no-common-fix', { lines }, { file: draft.file }), confidence: 0 };
    const likeliest = mendingIn(isUnstable ? [] : steps)
      .filter((each) => isPromising(draft, each))
      .sort((a, b) => costOf(a) - costOf(b))
      .filter(oncePerLine(draft))
      .slice(0, maxLines);
    for (const each of likeliest) known.set(each, known.get(each) ?? (await holdsOnVariants(search, each)));
    const holding = likeliest.filter((each) => known.get(each));
    const best = holding.find(({ code }) => tellingKinds.test(code)) ?? holding[0];
    const print = common.toSorted(byPromise).find((step) => removesSurplus(search, step));
    const at = (candidate: Candidate): Location => ({ file: draft.file, line: firstLineOf(draft, candidate) });
    const causes: Cause[] = [finding];
    if (print)
      causes.push({ ...diagnostic('print-not-wanted', undefined, at(print.candidate)), confidence: 0.7, fixes: [] });
    if (best) {
      const params = { lines: [at(best).line], isPartial: true, part: partOf(draft, best) };
      const confidence = tellingKinds.test(best.code) ? 0.83 : 0.57;
      causes.push({ code: best.code, params, location: at(best), confidence, fixes: [] });
    }
    return causes;
  };
}

function isPromising({ text }: Draft, { code, edits, usualness = 0 }: Candidate): boolean {
  return tellingKinds.test(code) || (usualness >= minUsualness && changedLines(text, edits)?.size === 1);
}

/** It mends some variants and spoils none. Without variants, a mended test has to do. */
async function holdsOnVariants(search: Search, candidate: Candidate): Promise<boolean> {
  const variants = await search.variants();
  const [first] = search.tried as [Tried];
  const [trial] = await openTrials(search, search.draft, [candidate], first.test);
  if (!trial || (await isPadded(search, trial))) return false;
  if (variants.length === 0) return (await trial.run(first.test, quickLimits(search, first))).isPassed;
  await trial.prepare(variants.map(({ test }) => test));
  let mended = 0;
  for (const { test, limits, isPassed: was } of variants) {
    const { isPassed } = await trial.run(test, limits);
    if (was && !isPassed) return false;
    if (!was && isPassed) mended++;
  }
  return mended >= minMendedVariants;
}

/** No quick test passes, and without the print each output is nearer to its answer and still long enough. */
function removesSurplus({ lab, draft, tried }: Search, { candidate, rest, printsEnough, distances }: Step): boolean {
  const isNearer = (own: Tried): boolean =>
    own.run.verdict === 'WA' &&
    isExact(unitOf(lab.job.problem.judging, own.test.name)) &&
    (distances.get(own) ?? 0) < distanceOn(lab, own);
  return removesPrint(draft, candidate) && tried.every(isNearer) && printsEnough && rest <= maxRest;
}
