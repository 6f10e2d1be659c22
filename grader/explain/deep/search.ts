// Tries candidates for a fix, the likeliest first. Most are dismissed by one run. One that passes the quick tests is
// built and judged as a submission would be, and only that counts as proof.
import type { Cause } from '../../core/explanation.ts';
import { squeeze } from '../output/readings.ts';
import { confirm, trim } from './confirm.ts';
import { distanceOn } from './distance.ts';
import { costOfFix, type Fix, isDoubtful, maxRivalMargin } from './doubt.ts';
import { applyEdits, type Candidate, costOf, isClassic, lineAt, maxFixLines, withText } from './draft.ts';
import { BudgetSpent } from './lab.ts';
import { removesPrint } from './mutations/statements.ts';
import { openReview } from './partial.ts';
import { bestOfEachLine, findPassing, firstLineOf, type Search, type Start, type Step } from './steps.ts';

/** A search under way. */
interface Running extends Search {
  best?: Fix;
  /** The other fixes that were proved. */
  readonly rivals: Fix[];
  /** Changes to the submission itself that pass the quick tests, and are no fix. */
  readonly refused: Candidate[];
  /** What is known short of a fix, once the common changes have been tried. */
  findings: readonly Cause[];
}

/** A change is combined with another only if one of them is this common, or wrong programs begin to pass by chance. */
const maxCombinedRarity = 3;
const maxStarts = 4;
const maxRivals = 3;
const ofValues = /^fix-(value|start-value|character|constant|variable|formula|operator|digit|bound)$/;

/** The fix, or else what is known short of one. The end of the budget only ends the search. */
export async function searchFix(given: Search): Promise<readonly Cause[]> {
  const search: Running = { ...given, findings: [], refused: [], rivals: [] };
  const distances = new Map(search.tried.map((own) => [own, distanceOn(search.lab, own)]));
  const start = { draft: search.draft, changes: [], distances };
  try {
    const candidates = await search.candidatesFor(search.draft);
    await tryRounds(search, start, candidates);
    await findRivals(search, start, candidates);
    await preferRemoval(search, start, candidates);
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
  }
  const { best } = search;
  if (!best) return search.findings;
  const [rival] = search.rivals.filter((each) => isApart(each, best)).sort((a, b) => costOfFix(a) - costOfFix(b));
  if (!isDoubtful(best, rival)) return [best.cause];
  const isClose = rival && costOfFix(rival) < costOfFix(best) + maxRivalMargin;
  return (isClose ? [best, rival] : [best]).map(({ cause }) => ({ ...cause, code: 'doubtful-fix' }));
}

const linesOf = ({ cause }: Fix): number[] => (cause.fixes ?? []).map(({ line }) => line);
const isApart = (a: Fix, b: Fix): boolean => !linesOf(a).some((line) => linesOf(b).includes(line));
const isCommon = (change: Candidate): boolean => Math.min(change.rarity, costOf(change)) <= maxCombinedRarity;

/**
 * A fix that leaves many variants failing may only make up for the mistake, so the search goes on for one that mends all.
 * But a classic that leaves few is likelier than a long shot that leaves none.
 */
const isSettled = ({ best }: Running): boolean =>
  !!best && (best.left === 0 || (isClassic(best.changes) && 10 * best.left <= best.before));

async function tryRounds(search: Running, start: Start, candidates: readonly Candidate[]): Promise<void> {
  const { tried } = search;
  const steps: Step[] = [];
  await tryAll(search, start, candidates.filter(isCommon), steps);
  // Wrong printing or reading in several places is common, so it does not wait for the long shots. So is a mistake in
  // each of the functions that snippets test.
  const early = steps.filter(
    ({ candidate }) =>
      tried.some(({ test }) => test.snippet) ||
      /^fix-(text|format|end-of-input)$/.test(candidate.code) ||
      removesPrint(search.draft, candidate),
  );
  const taken = bestOfEachLine(start, early).slice(0, 1);
  for (const step of taken) await tryOnTop(search, start, step);
  const common = [...steps];
  const review = openReview(search);
  if (!search.best) search.findings = await review(common, steps, search.refused);
  const rare = candidates.filter((each) => !isCommon(each));
  if (!isSettled(search)) await tryAll(search, start, rare, steps);
  if (!search.best) search.findings = await review(common, steps, search.refused);
  for (const step of bestOfEachLine(start, steps).slice(0, maxStarts))
    if (!taken.includes(step)) await tryOnTop(search, start, step);
}

/** Applies a step, and looks for a second or third line. */
async function tryOnTop(search: Running, base: Start, { candidate, distances }: Step): Promise<void> {
  if (search.best || base.changes.length + 1 >= maxFixLines) return;
  const draft = await withText(base.draft, applyEdits(base.draft.text, candidate.edits));
  if (!draft) return;
  const start = { draft, changes: [...base.changes, candidate], distances };
  const further: Step[] = [];
  const mayCombine = (each: Candidate): boolean => isCommon(each) || isCommon(candidate);
  await tryAll(search, start, (await search.candidatesFor(draft)).filter(mayCombine), further);
  const [next] = bestOfEachLine(
    start,
    further.filter((each) => isCommon(each.candidate)),
  );
  if (next) await tryOnTop(search, start, next);
}

async function tryAll(search: Running, start: Start, candidates: readonly Candidate[], steps: Step[]): Promise<void> {
  for await (const trial of findPassing(search, start, candidates, steps)) {
    const fix = await confirm(search, start, trial, search.best ? 0 : Number.POSITIVE_INFINITY);
    if (!fix && start.changes.length === 0) search.refused.push(trial.candidate);
    if (!fix) continue;
    if (search.best) search.rivals.push(search.best);
    search.best = fix;
    search.best = await trim(search, start, fix);
    if (isSettled(search)) return;
  }
}

/** Looks for fixes on other lines. One of them may be the likelier, or so nearly as likely that neither is sure. */
async function findRivals(search: Running, start: Start, candidates: readonly Candidate[]): Promise<void> {
  const { best, draft } = search;
  if (!best) return;
  const taken = new Set(linesOf(best));
  const isElsewhere = ({ edits }: Candidate): boolean =>
    !edits.some((edit) => taken.has(lineAt(draft.text, edit.start)));
  const fixed = squeeze(applyEdits(draft.text, best.changes[0]?.edits ?? []));
  const changed = squeeze((best.cause.fixes ?? []).map(({ after }) => after).join(''));
  // Setting a variable later to the start value that the fix gives it mends the same mistake.
  const isSameStart = ({ code, edits }: Candidate): boolean =>
    code === 'fix-reset' &&
    edits.some(({ text }) => /\w/.test(text) && changed.includes(squeeze(text).replace(/;$/, '')));
  const near = candidates.filter(
    (each) =>
      costOf(each) < costOfFix(best) + maxRivalMargin &&
      !(each.borrowed && each.edits.length > 1) &&
      isElsewhere(each) &&
      !isSameStart(each) &&
      squeeze(applyEdits(draft.text, each.edits)) !== fixed,
  );
  for await (const trial of findPassing(search, start, near, [])) {
    const fix = isElsewhere(trial.candidate) && (await confirm(search, start, trial, best.left));
    if (!fix) continue;
    keep(search, fix);
    for (const line of linesOf(fix)) taken.add(line);
    if (search.rivals.length >= maxRivals) return;
  }
}

function keep(search: Running, fix: Fix): void {
  const [best, other] = [search.best ?? [], fix].flat().sort((a, b) => costOfFix(a) - costOfFix(b));
  search.best = best;
  if (other) search.rivals.push(other);
}

/** A change of a value or a name may pass only because the statement then does nothing. */
async function preferRemoval(search: Running, start: Start, candidates: readonly Candidate[]): Promise<void> {
  const { best, draft } = search;
  const [only, other] = best?.cause.fixes ?? [];
  if (!best || !only || other || !ofValues.test(best.cause.code)) return;
  const removals = candidates.filter(
    (each) => each.code === 'fix-extra-statement' && each.edits.length === 1 && firstLineOf(draft, each) === only.line,
  );
  for await (const trial of findPassing(search, start, removals, []))
    search.best = (await confirm(search, start, trial, best.left)) ?? search.best;
}
