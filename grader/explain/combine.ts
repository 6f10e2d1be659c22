// Joins what the checks that always run suspect with what the runs of `--explain` have shown.
import type { Cause } from '../core/explanation.ts';
import type { Grade } from '../core/grade.ts';
import type { Code } from '../messages/index.ts';
import { borneOut } from './checks/index.ts';
import { minConfidence } from './choose.ts';

/** Mistakes that lie in the statement that prints. Wrong words may be written elsewhere, and are found by their text. */
const ofForm =
  /^(output-(lacks-space|spacing|trailing-space|extra|sign-extra)|number-spelling|leading-zeros-missing|list-printed|object-printed)$/;
const ofUnsetMemory = /^(no-start-value|maybe-no-value|string-not-ended|garbage-number)$/;
/** Where one of these is the cause, a common change mostly mends a test. Otherwise it is a symptom, or is harmless. */
const ofSmallFix: ReadonlySet<string> = new Set<Code>([
  'first-value-missing',
  'first-value-extra',
  'last-value-missing',
  'last-value-extra',
  'stops-early',
  'goes-on-too-long',
  'order-reversed',
  'order-wrong',
  'garbage-bytes',
  'garbage-number',
  'index-outside',
  'local-without-value',
  'fault-in-failing-test',
  'loop-past-end',
  'result-never-changed',
  'result-dropped',
  'changed-while-looping',
  'input-is-text',
  'stray-semicolon',
  'string-not-ended',
  'divides-by-zero',
  'item-not-found',
  'loop-runs-once',
  'no-start-value',
  'maybe-no-value',
  'not-reset',
  'swap-loses-value',
  'result-type',
  'number-spelling',
  'size-not-known',
  'sign-wrong',
  'not-a-number',
  'function-returns-nothing',
  'exit-code-set',
  'integer-division',
  'format-mismatch',
  'never-ends',
]);
/** A reading of spaces or signs that is less sure than this fits only some of the failing tests. */
const fitsAllTests = 0.8;

function needsSmallFix({ code, confidence, location }: Cause): boolean {
  if (code === 'recursion-too-deep') return !location;
  // Where the output bears out a variable or string with no value, it is a mistake whatever else is wrong.
  if (ofUnsetMemory.test(code) && confidence >= borneOut) return false;
  return ofSmallFix.has(code) || (/^output-(lacks-space|spacing|sign-)/.test(code) && confidence < fitsAllTests);
}

/** For each kind of finding, whether it shows that a suspected flaw is not why the tests fail. */
const rulesOut: Readonly<Record<string, (finding: Cause, flaw: Cause) => boolean>> = {
  // A text may be missing just because its line does not run, so a reading of a test's output stands.
  'lines-not-run': ({ location, params }, flaw) =>
    !flaw.tests &&
    location?.file === flaw.location?.file &&
    (params as { lines: number[] }).lines.includes(flaw.location?.line ?? 0),
  'no-common-fix': ({ location, params }, flaw) =>
    needsSmallFix(flaw) &&
    (!flaw.location || flaw.location.file === location?.file) &&
    !(params as { lines: number[] }).lines.includes(flaw.location?.line ?? 0),
  'start-values-ruled-out': (_, { code }) => ofUnsetMemory.test(code),
};

export function withCauses(grade: Grade, causes: readonly Cause[] = []): Grade {
  return causes.length === 0
    ? grade
    : { ...grade, causes: settleExamples(placeReadings(doubtRuledOut([...(grade.causes ?? []), ...causes]))) };
}

/** If one change to a reading's line mends every test, the other tests do not go wrong in another way. */
function settleExamples(causes: readonly Cause[]): Cause[] {
  const fix = causes.find(({ code, fixes }) => code === 'fix-text' && fixes?.length === 1);
  return causes.map(({ example, ...cause }) => {
    if (!example) return cause;
    const isMended = !!fix && cause.location?.line === fix.location?.line;
    return {
      ...cause,
      example: isMended ? { ...example, params: { ...example.params, othersDiffer: false } } : example,
    };
  });
}

/** A flaw that is ruled out is still listed, with the finding, and is never the explanation. */
function doubtRuledOut(causes: readonly Cause[]): Cause[] {
  const excludes = (finding: Cause, flaw: Cause): boolean =>
    !flaw.fixes && flaw.confidence >= minConfidence && !!rulesOut[finding.code]?.(finding, flaw);
  return causes.flatMap((cause) => {
    if (cause.code in rulesOut) return causes.some((each) => excludes(cause, each)) ? cause : [];
    return causes.some((each) => excludes(each, cause)) ? { ...cause, confidence: 0.5 } : cause;
  });
}

/** A reading of the output's form only guesses its line. Where a run has shown which line it is, that one counts. */
function placeReadings(causes: readonly Cause[]): Cause[] {
  const prints = causes.filter(({ code }) => code === 'wrong-output-here');
  const placed = causes
    .filter((cause) => !prints.includes(cause))
    .map((cause) => {
      const print = ofForm.test(cause.code) && prints.find(({ tests }) => tests?.includes(cause.tests?.[0] ?? ''));
      return print ? { ...cause, location: print.location } : cause;
    });
  const hasLine = placed.some(({ confidence, location }) => confidence >= minConfidence && location);
  return hasLine ? placed : [...placed, ...prints.slice(0, 1)];
}
