import type { Cause } from '../core/explanation.ts';
import type { Grade } from '../core/grade.ts';

/** A cause below this is listed among the diagnostics, and is never the explanation. */
export const minConfidence = 0.6;
/** A crash on a few of the failing tests is below this, and does not name what a fix mends. */
const minNaming = 0.66;
/** A check, and the kinds of fix that show its advice to be untrue. */
const contradictions: readonly (readonly [check: RegExp, proof: RegExp])[] = [
  // More than the spacing is wrong.
  [/^output-.*spac/, /^fix-several$/],
  // A whole number is meant.
  [/^integer-division$/, /^(?!fix-(division|type|rounding)$)/],
  // The return is there, with the wrong value.
  [/^return-missing$/, /^fix-result$/],
];

/** The causes, likeliest first, with one for each code and line, and for each variable that has no value. */
export function rankCauses(causes: readonly Cause[] = []): Cause[] {
  const seen = new Set<string>();
  return causes
    .toSorted((a, b) => b.confidence - a.confidence)
    .filter((cause) => seen.size < seen.add(keyOf(cause)).size);
}

function keyOf({ code, location, params }: Cause): string {
  const { subject } = (params ?? {}) as { subject?: string };
  const isUnset = subject && /^(no-start-value|maybe-no-value)$/.test(code);
  return `${location?.file} ${isUnset ? subject : `${code} ${location?.line}`}`;
}

/** The cause that explains a failure, if any is sure enough, and the others. */
export function chooseCause({ causes, computed }: Pick<Grade, 'causes' | 'computed'>): {
  chosen?: Cause;
  others: Cause[];
} {
  const [best, ...others] = rankCauses(causes);
  if (!best) return { others };
  if (best.confidence < minConfidence || ['AC', 'JE'].includes(computed.verdict)) return { others: [best, ...others] };
  // A fix, a sanitizer or a trace proves the line, and a check that found the same line can name the mistake.
  const all = [best, ...others];
  for (const proof of isDoubtful(best) ? all.filter(isDoubtful) : [best].filter(provesLine)) {
    const onLine = all.filter((each) => each !== proof && isOnLineOf(proof, each));
    const named =
      onLine.find((each) => namesMistake(each, proof)) ??
      onLine.find(({ code }) => code === 'loop-endless' && !isDoubtful(proof));
    if (!named) continue;
    const rest = all.filter((each) => each !== named && !isDoubtful(each));
    return { chosen: { ...named, fixes: proof.fixes }, others: rest.map((each) => ({ ...each, fixes: undefined })) };
  }
  return isDoubtful(best) ? { others: all } : { chosen: best, others };
}

function isDoubtful({ code }: Cause): boolean {
  return code === 'doubtful-fix';
}

function provesLine({ code, fixes }: Cause): boolean {
  return !!fixes || code === 'fault-in-failing-test' || code === 'loop-endless';
}

function isOnLineOf(proof: Cause, { location }: Cause): boolean {
  const places = [proof.location, ...(proof.fixes ?? [])];
  return (
    location?.line !== undefined &&
    places.some((place) => place?.line === location.line && place?.file === location.file)
  );
}

function namesMistake(check: Cause, proof: Cause): boolean {
  return (
    !provesLine(check) &&
    !/^(time|memory)-goes-here$/.test(check.code) &&
    check.confidence >= minNaming &&
    !contradictions.some(([ofCheck, ofProof]) => ofCheck.test(check.code) && ofProof.test(proof.code))
  );
}
