import { legendN } from '../rules.ts';
import { groupDigits } from '../wording.ts';

export const legendMoves = 2n ** BigInt(legendN) - 1n;
export const secondsInDay = 86_400n;
/** Of 365¼ days. */
export const secondsInYear = 31_557_600n;

const units = [
  ['year', secondsInYear],
  ['day', secondsInDay],
  ['hour', 3600n],
  ['minute', 60n],
  ['second', 1n],
] as const;

/** Reads `1,000,000`, `1 000 000`, `1e18`, `2^40` or `2^40 - 1`. Undefined unless it is from 0 to 2^64 − 1. */
export function parseMoveCount(text: string): bigint | undefined {
  const plain = text.replace(/(?<=\d)[,_'’](?=\d{3}(?!\d))|\s/g, '').replace('−', '-');
  const [, digits, power, exponent, offset = '0'] =
    /^(\d{1,30})(?:(e|\^|\*\*)(\d{1,2}))?([+-]\d{1,30})?$/i.exec(plain) ?? [];
  if (digits === undefined) return undefined;
  const raised = BigInt(exponent ?? 1);
  const count = (/e/i.test(power ?? '') ? BigInt(digits) * 10n ** raised : BigInt(digits) ** raised) + BigInt(offset);
  return count >= 0n && count <= legendMoves ? count : undefined;
}

/** As in "1 year, 2 days, 5 seconds". */
export function describeDuration(seconds: bigint): string {
  let rest = seconds;
  const parts = units.flatMap(([name, length]) => {
    const count = rest / length;
    rest %= length;
    return count === 0n ? [] : [`${groupDigits(count)} ${name}${count === 1n ? '' : 's'}`];
  });
  return parts.join(', ') || '0 seconds';
}
