// Settles the pairs of discs from the largest down. A disc can move only when every smaller one is
// on the third peg, so they are gathered there first.
import { readFileSync, writeFileSync } from 'node:fs';

type Colour = 'white' | 'black';

interface Pair {
  white: number;
  black: number;
  /** It is on top whenever the two share a peg. */
  movedLast: Colour;
  smaller?: Pair;
}

const home = { white: 1, black: 2 };
const other = { white: 'black', black: 'white' } as const;
const spare = 3;
const lines = [1, 2, 3].flatMap((from) => [1, 2, 3].map((to) => `${from} ${to}\n`));
const moves: string[] = [];

function moveDisc(pair: Pair, colour: Colour, to: number): void {
  const from = pair[colour];
  if (from === to) return;
  gather(pair.smaller, 6 - from - to);
  moves.push(lines[3 * from + to - 4]);
  pair[colour] = to;
  pair.movedLast = colour;
}

/** Brings this pair and all smaller ones to one peg. */
function gather(pair: Pair | undefined, to: number): void {
  if (!pair) return;
  const upper = pair.movedLast;
  moveDisc(pair, upper, to);
  moveDisc(pair, other[upper], to);
  gather(pair.smaller, to);
}

function settle(pair: Pair | undefined): void {
  if (!pair) return;
  const upper = pair.movedLast;
  const lower = other[upper];
  moveDisc(pair, upper, pair[lower] === home[upper] ? spare : home[upper]);
  moveDisc(pair, lower, home[lower]);
  moveDisc(pair, upper, home[upper]);
  settle(pair.smaller);
}

const n = Number(readFileSync('hanoi.in', 'utf8'));
let largest: Pair | undefined;
for (let size = 1; size <= n; size++) {
  const white = 1 + ((n - size) % 2);
  largest = { white, black: 3 - white, movedLast: 'white', smaller: largest };
}
settle(largest);
writeFileSync('hanoi.out', `${moves.join('')}0\n`);
