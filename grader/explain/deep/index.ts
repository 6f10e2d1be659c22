// What `--explain` does: it runs a submission again in other ways, within a budget, to learn why it fails.
import type { Cause } from '../../core/explanation.ts';
import type { ExplainRequest, Job } from '../../core/job.ts';
import type { Limits } from '../../core/limits.ts';
import type { Observations } from '../../core/observation.ts';
import type { Services } from '../../core/services.ts';
import type { SourceSet } from '../../core/source.ts';
import { isUnitName, languageById } from '../../languages/names.ts';
import { diagnostic } from '../../messages/index.ts';
import { rulesOf, score } from '../../scoring/index.ts';
import { readStart } from '../../util/data.ts';
import { messageOf } from '../../util/errors.ts';
import { borrow } from './borrow.ts';
import { makeVariants, type Variant } from './cross-check.ts';
import { type Candidate, type Draft, isNative, readDraft } from './draft.ts';
import { tryOtherEnding } from './input-end.ts';
import { BudgetSpent, type Lab, openLab, passed, ranAway, type Tried } from './lab.ts';
import { findMissingMessage } from './missing-message.ts';
import { changeBranches } from './mutations/branches.ts';
import { changeCharacters } from './mutations/characters.ts';
import { changeConstants } from './mutations/constants.ts';
import { changeDeclarations } from './mutations/declarations.ts';
import { changeExpressions } from './mutations/expressions.ts';
import { finishLastItem } from './mutations/last-item.ts';
import { changePython } from './mutations/python.ts';
import { repeatSlips } from './mutations/repeated.ts';
import { changeRounding } from './mutations/rounding.ts';
import { changeSigns } from './mutations/signs.ts';
import { changeStatements } from './mutations/statements.ts';
import { changeTexts } from './mutations/text.ts';
import { buildOtherwise, sanitize } from './other-builds.ts';
import { findWrongPrints } from './printed-by.ts';
import { quickLimits, quickTests } from './quick-tests.ts';
import { openScreen } from './screen.ts';
import { searchFix } from './search.ts';
import { findSmallestInput } from './smallest-input.ts';
import { explainTime, findUnreached, traceTests } from './trace.ts';
import { measureUsualness } from './usualness.ts';

const maxFiles = 3;
/** The kinds of change that can mend a result that depends on what is in memory. */
const ofMemory = /^fix-(unset|reset|terminator|return|format)$/;
/** And those that can, if the sanitizers have seen a bad access. */
const ofRange = /^fix-(size|bound|comparison)$/;

/** CPU time for one submission. C++ compiles slowly, and Java starts slowly. */
function budgetOf(language: string): number {
  return language === 'cpp' || language === 'java' ? 30_000 : 10_000;
}

/** It rejects only when aborted. A failure of ours is the cause `explain-failed`. */
export async function investigate(
  services: Services,
  job: Job,
  observations: Observations,
  signal?: AbortSignal,
): Promise<Cause[]> {
  const { problem, source, explain } = job;
  const { verdict, tests: runs } = score(rulesOf(problem), observations);
  const tried = problem.judging.tests.flatMap((test, index): Tried[] => {
    const run = runs[index];
    return run && run.verdict !== 'SKIP' && run.verdict !== 'JE' ? [{ test, run }] : [];
  });
  if (!explain || verdict === 'CE' || tried.length === 0 || problem.judging.task === 'output-only') return [];
  const budgetMs = budgetOf(source.language);
  const causes: Cause[] = [];
  try {
    await using lab = openLab(services, job, budgetMs, signal);
    for await (const cause of examine(lab, explain, tried, signal)) causes.push(cause);
  } catch (error) {
    signal?.throwIfAborted();
    const note =
      error instanceof BudgetSpent
        ? diagnostic('explain-budget-spent', { budgetMs })
        : diagnostic('explain-failed', { message: messageOf(error) });
    causes.push({ ...note, confidence: 0 });
  }
  return causes;
}

/** The cheapest steps come first, so that little is lost when the budget ends. */
async function* examine(
  lab: Lab,
  request: ExplainRequest,
  marked: readonly Tried[],
  signal?: AbortSignal,
): AsyncGenerator<Cause> {
  const { source, problem } = lab.job;
  const fails = !marked.every(passed);
  const drafts = fails || isNative(source.language) ? await draftsOf(source) : [];
  const quick = fails ? quickTests(marked) : marked.toSorted((a, b) => a.run.cpuMs - b.run.cpuMs);
  const affordable = quick.filter((each, index) => index === 0 || each.run.cpuMs < 200);
  const faults = await sanitize(lab, affordable);
  yield* faults;
  const { causes, flags, hidesFailure, isSteady } = await buildOtherwise(lab, drafts, affordable.slice(0, 24));
  yield* causes;
  if (!fails) return;
  if (isSteady && marked.every(({ run }) => /^(AC|WA)$/.test(run.verdict)))
    yield { ...diagnostic('start-values-ruled-out'), confidence: 0 };
  const isUnstable = causes.length > 0;
  if (!isUnstable) yield* await tryOtherEnding(lab, drafts, affordable);

  const wrongPrints: Cause[] = [];
  for (const draft of drafts)
    wrongPrints.push(...(await findWrongPrints(lab, draft, marked, budgetOf(source.language) / 10)));
  yield* wrongPrints;

  // An input that is too large for a slow program tells nothing, and each try costs the whole time limit.
  const isOnlySlow = marked.every((each) => passed(each) || each.run.verdict === 'TLE');
  const smallest = isOnlySlow
    ? undefined
    : await findSmallestInput(lab, request, marked, budgetOf(source.language) / 5, signal);
  if (smallest?.cause) yield smallest.cause;
  const extra = smallest ? [smallest.tried] : [];
  const tried = quickTests([...extra, ...marked]);
  const accepted = (await Promise.all(request.accepted.map(draftsOf))).flat();
  const answers = problem.judging.tests.flatMap(({ name, answer }) =>
    answer && request.samples.includes(name) ? readStart(answer, 2000).toString() : [],
  );
  const usualnessIn = measureUsualness(accepted);
  const candidatesFor = async (draft: Draft): Promise<Candidate[]> => {
    const own = [
      changeTexts(draft, answers, accepted),
      changeConstants(draft, accepted),
      changeDeclarations(draft),
      changeExpressions(draft),
      changeRounding(draft),
      changeSigns(draft),
      changeStatements(draft),
      changeBranches(draft),
      changeCharacters(draft),
      finishLastItem(draft),
      changePython(draft),
    ];
    const candidates = own.flatMap((each) => [...each]);
    if (hidesFailure)
      return candidates.filter(({ code }) => ofMemory.test(code) || (faults.length > 0 && ofRange.test(code)));
    candidates.push(...repeatSlips(draft, candidates));
    for (const [rank, other] of drafts.includes(draft) ? accepted.entries() : []) {
      candidates.push(...(await borrow(draft, other, rank, lab.charge)));
    }
    lab.charge(candidates.length / 5);
    const usualnessOf = usualnessIn(draft);
    return candidates.map((candidate) => ({ ...candidate, usualness: usualnessOf(candidate.edits) }));
  };
  const isLight = tried[0] && (ranAway(tried[0]) || tried[0].run.cpuMs < 20);
  const all = [...extra.map(({ test }) => test), ...problem.judging.tests];
  let made: Promise<Variant[]> | undefined;
  const variants = (): Promise<Variant[]> => {
    const limitsFor = (own: Tried): Partial<Limits> => quickLimits({ lab, tried }, own);
    made ??= makeVariants(lab, request, tried, limitsFor, budgetOf(source.language) / 6);
    return made;
  };
  // Where most failing tests end with a wrong answer, the slow ones are the lesser trouble.
  const isSeldomSlow = marked.filter(({ run }) => run.verdict === 'WA').length > marked.filter(ranAway).length;
  for (const draft of drafts) {
    const traces = await traceTests(lab, draft, isOnlySlow ? [...tried.slice(0, 1), ...marked.filter(passed)] : tried);
    for (const cause of explainTime(draft, traces)) yield isSeldomSlow ? { ...cause, confidence: 0.55 } : cause;
    yield* findUnreached(draft, traces, marked);
    const level = isNative(source.language) && isLight ? ['-O0'] : [];
    const found = await searchFix({
      screen: await openScreen(lab, draft, tried),
      lab,
      draft,
      tried,
      all,
      isUnstable,
      faultLines: faults.map(({ location }) => location?.line),
      traces,
      flags: [...level, ...flags],
      candidatesFor,
      variants,
    });
    if (found.some(({ fixes }) => fixes?.length)) return yield* found;
    // That one file has no fix says nothing of the others.
    if (drafts.length === 1) yield* [...found, ...findMissingMessage(draft, accepted, traces, wrongPrints)];
    // It rejects if the search ended for lack of budget.
    lab.charge(0);
  }
}

async function draftsOf({ language, entry, files }: SourceSet): Promise<Draft[]> {
  const units = Object.entries(files).filter(([name]) => name === entry || isUnitName(name, languageById(language)));
  const first = units.sort(([a], [b]) => Number(b === entry) - Number(a === entry)).slice(0, maxFiles);
  return (await Promise.all(first.map(([name, file]) => readDraft(language, name, file)))).flatMap(
    (draft) => draft ?? [],
  );
}
