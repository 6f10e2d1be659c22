// Piles everything on peg 3, then deals the pairs out again: the upper disc to peg 1, the lower to peg 2.
const fs = require('node:fs');

const n = Number(fs.readFileSync('hanoi.in', 'utf8'));
const pegs = Array.from({ length: n + 1 }, () => [1, 2]);
let text = '';

function move(size, which, to) {
  const from = pegs[size][which];
  if (from === to) return;
  pile(size - 1, 6 - from - to);
  text += `${from} ${to}\n`;
  pegs[size][which] = to;
}

function pile(size, to) {
  if (size === 0) return;
  move(size, 0, to);
  move(size, 1, to);
  pile(size - 1, to);
}

pile(n - 1, 3);
for (let size = n - 1; size >= 1; size--) {
  move(size, 0, 1);
  move(size, 1, 2);
}
fs.writeFileSync('hanoi.out', `${text}0\n`);
