import type { Advice } from './classic-solver.ts';
import { afterMove, allMoves, legalMoves, type Position, sizeOf } from './rules.ts';
import {
  arrangementOf,
  noTowerCosts,
  pairOn,
  solveLevel,
  stackOn,
  type TowerCosts,
  towersOf,
} from './two-colour-level.ts';

/** Both go by the number of sizes, and grow as they are needed. */
const shiftCosts: TowerCosts[] = [noTowerCosts];
const goalCosts: TowerCosts[] = [noTowerCosts];

/**
 * The fewest moves that separate the colours, from any legal position. Some size is the largest to move; after its
 * last move the smaller discs stand in one tower, and the rest is the way from the goal to that tower, backwards.
 */
export function twoColourDistance(position: Position): number {
  const n = position.flat().length / 2;
  const pairs = Array.from({ length: n }, (_, index) =>
    arrangementOf(position.map((discs) => discs.filter((disc) => sizeOf(disc) === index + 1))),
  );
  const goals = allMoves.map(({ from, to }) => ({ white: from, black: to, pair: arrangementOf(pairOn(from, to)) }));
  if (goals.some((goal) => pairs.every((pair) => pair === goal.pair))) return 0;

  let fewest = Number.POSITIVE_INFINITY;
  let smaller = noTowerCosts;
  for (const [below, start] of pairs.entries()) {
    const level = solveLevel(start, smaller, shiftsOf(below));
    smaller = towersOf(level);
    for (const { white, black, pair } of goals) {
      if (pairs.slice(below + 1).some((larger) => larger !== pair)) continue;
      for (const [index, peg] of [white, black, 6 - white - black].entries()) {
        fewest = Math.min(fewest, meet(level[pair]?.[peg - 1] as Int32Array, fromGoal(below)[index] as Int32Array));
      }
    }
  }
  return fewest;
}

/** Several moves may start a shortest way; this gives the first of them. */
export function adviseTwoColour(position: Position): Advice {
  const distance = twoColourDistance(position);
  const move = legalMoves(position).find((next) => twoColourDistance(afterMove(position, next)) < distance);
  return move ? { distance: BigInt(distance), move } : { distance: BigInt(distance) };
}

/** The cost of each tower from the one on peg 1 with white on top throughout. */
function shiftsOf(sizes: number): TowerCosts {
  return costsFrom(stackOn(1, false), shiftCosts, sizes);
}

/** The cost of each tower from the goal with white on peg 1 and black on peg 2. */
function fromGoal(sizes: number): TowerCosts {
  return costsFrom(pairOn(1, 2), goalCosts, sizes);
}

/** From the position in which every size lies as `pair` does. */
function costsFrom(pair: Position, known: TowerCosts[], sizes: number): TowerCosts {
  known[sizes] ??= towersOf(solveLevel(arrangementOf(pair), costsFrom(pair, known, sizes - 1), shiftsOf(sizes - 1)));
  return known[sizes];
}

function meet(there: Int32Array, back: Int32Array): number {
  return there.reduce((best, cost, order) => Math.min(best, cost + (back[order] as number)), Number.POSITIVE_INFINITY);
}
