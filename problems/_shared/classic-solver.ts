import { type Disc, discOf, type Move, type Position, sizeOf } from './rules.ts';

export interface Advice {
  /** The fewest moves that solve the puzzle from here. */
  readonly distance: bigint;
  /** The first of them, unless there are none. */
  readonly move?: Move;
}

/**
 * A disc that is not on its target moves there once, with all the smaller ones on the third peg, and those then
 * follow as a tower: 2^(size − 1) moves in all. The smallest such disc is the first to move.
 */
export function adviseClassic(position: Position): Advice {
  const places = placesOf(position);
  let target = 3;
  let distance = 0n;
  let move: Move | undefined;
  for (let size = places.length; size >= 1; size--) {
    const from = places[size - 1] as number;
    if (from === target) continue;
    distance += 1n << BigInt(size - 1);
    move = { from, to: target };
    target = 6 - from - target;
  }
  return move ? { distance, move } : { distance };
}

/** The position after the first `count` moves of the shortest solution. Each bit of the count places one disc. */
export function positionAfter(n: number, count: bigint): Position {
  const places: number[] = [];
  let [from, spare, to] = [1, 2, 3];
  for (let size = n; size >= 1; size--) {
    const hasMoved = ((count >> BigInt(size - 1)) & 1n) === 1n;
    places[size - 1] = hasMoved ? to : from;
    [from, spare, to] = hasMoved ? [spare, from, to] : [from, to, spare];
  }
  return positionOf(places);
}

/** `places` holds each disc's peg, the smallest disc first. */
export function positionOf(places: readonly number[]): Position {
  const position: Disc[][] = [[], [], []];
  for (const [index, peg] of places.entries()) position[peg - 1]?.unshift(discOf(index + 1));
  return position;
}

function placesOf(position: Position): number[] {
  const places: number[] = [];
  for (const [index, discs] of position.entries()) for (const disc of discs) places[sizeOf(disc) - 1] = index + 1;
  return places;
}
