// A disc that is off its target moves once, and the smaller ones then follow as a tower: 2^(size - 1) moves in all.
import { readFileSync } from 'node:fs';

const [, ...pegs] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
let count = 0n;
let target = 3;
let firstMove = '';
for (const peg of pegs.reverse()) {
  count *= 2n;
  if (peg === target) continue;
  count += 1n;
  firstMove = `${peg} ${target}`;
  target = 6 - peg - target;
}
console.log(count === 0n ? '0' : `${count}\n${firstMove}`);
