import type { Puzzle } from './rules.ts';

/**
 * The fewest moves of the two-colour puzzle, from N = 1. The larger ones take too long to work out at each check:
 * `npm run hanoi-minimum` recomputes them all with the exact solver, and fails if one differs.
 */
export const twoColourMinimum: readonly number[] = [
  0, 3, 10, 29, 67, 147, 310, 640, 1301, 2626, 5279, 10588, 21209, 42454, 84947, 169936,
];

export function fewestMoves({ kind, n }: Puzzle): number {
  const fewest = kind === 'classic' ? 2 ** n - 1 : twoColourMinimum[n - 1];
  if (fewest === undefined) throw new RangeError(`the fewest moves are not known for N = ${n}`);
  return fewest;
}
