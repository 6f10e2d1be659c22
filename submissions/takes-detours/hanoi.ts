import { readFileSync, writeFileSync } from 'node:fs';

const n = Number(readFileSync('hanoi.in', 'utf8'));
// White ends on peg 1 and black on peg 3, although black starts nearer to peg 2.
const goal = [1, 3];
const pairs = Array.from({ length: n + 1 }, (_, size) => ({ at: (n - size) % 2 ? [2, 1] : [1, 2], upper: 0 }));
const out = Buffer.alloc(4 * 400_000, '0 0\n');
let length = 0;

function move(size: number, colour: number, to: number): void {
  const from = pairs[size].at[colour];
  if (from === to) return;
  stack(size - 1, 6 - from - to);
  out[length] += from;
  out[length + 2] += to;
  length += 4;
  pairs[size].at[colour] = to;
  pairs[size].upper = colour;
}

function stack(size: number, to: number): void {
  for (; size > 0; size--) {
    const { upper } = pairs[size];
    move(size, upper, to);
    move(size, 1 - upper, to);
  }
}

for (let size = n; size > 0; size--) {
  const { at, upper } = pairs[size];
  move(size, upper, at[1 - upper] === goal[upper] ? 2 : goal[upper]);
  move(size, 1 - upper, goal[1 - upper]);
  move(size, upper, goal[upper]);
}
writeFileSync('hanoi.out', out.subarray(0, length + 1));
