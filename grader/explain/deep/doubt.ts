// Passing every test does not show that a change is at the mistake: it may only make up for one elsewhere. These signs
// tell the two apart, though not surely. Their weights were fitted to model-labelled fixes of students' programs.
import type { Cause } from '../../core/explanation.ts';
import { type Candidate, costOf, isClassic } from './draft.ts';

/** Changes with which every test has passed. */
export interface Fix {
  readonly cause: Cause;
  readonly changes: readonly Candidate[];
  /** How many variants fail with it. */
  readonly left: number;
  /** How many of those are not disputed. */
  readonly surelyLeft: number;
  /** How many variants failed without it. */
  readonly before: number;
  /** From 0 to 1: the share of the passing tests that take another path with it. */
  readonly disturbed: number;
  /** With it, no test runs some line that was run before. */
  readonly leavesUnused: boolean;
  /** All the tests and variants that failed have one answer, such as "NO", which a senseless change gives as well. */
  readonly isThin: boolean;
}

/** A fix elsewhere that costs this much more casts no doubt. */
export const maxRivalMargin = 2.5;
const maxRarityOfSafePart = 2.2;
const maxDoubt = 0.75;
/** A classic mistake is likely in itself, so it takes more to doubt its fix. */
const maxDoubtOfClassic = 2;
/** Of a right fix. It stands in where there is no accepted program to compare with. */
const typicalUsualness = 0.2;

const sumOf = ({ changes }: Fix, measure: (change: Candidate) => number): number =>
  changes.reduce((sum, change) => sum + measure(change), 0);

const isBypass = ({ leavesUnused, cause }: Fix): boolean => leavesUnused && cause.code !== 'fix-extra-statement';

/** Of two fixes, the one that costs less is the likelier. */
export function costOfFix(fix: Fix): number {
  const share = fix.left / (fix.before || 1);
  return sumOf(fix, costOf) + fix.disturbed + (isBypass(fix) ? 2 : 0) + (fix.left > 0 ? 1 + 4 * share : 0);
}

/** `rival` is the likeliest fix on other lines. */
function doubtOfFix(fix: Fix, rival?: Fix): number {
  const closeness = rival ? Math.max(0, 1 - (costOfFix(rival) - costOfFix(fix)) / maxRivalMargin) : 0;
  const usualness = sumOf(fix, (change) => change.usualness ?? typicalUsualness) / fix.changes.length;
  // A program that always says "NO" passes the "NO" tests by chance, so a right fix changes their paths too.
  const disturbance = fix.isThin ? 0.3 + 0.4 * fix.disturbed : fix.disturbed;
  const rest = fix.surelyLeft > 0 ? 0.3 + (0.7 * fix.surelyLeft) / (fix.before || 1) : 0;
  // There are so many pairs of rarer changes that one of them may fit by chance.
  const isLongShot = fix.changes.length > 1 && fix.changes.every(({ rarity }) => rarity > maxRarityOfSafePart);
  return 1.5 * closeness + disturbance + rest + 0.9 * Number(isLongShot) - 1.2 * usualness;
}

export function isDoubtful(fix: Fix, rival?: Fix): boolean {
  return doubtOfFix(fix, rival) > (isClassic(fix.changes) ? maxDoubtOfClassic : maxDoubt);
}
