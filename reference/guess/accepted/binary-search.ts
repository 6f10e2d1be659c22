import { createInterface } from 'node:readline';

let low = 1;
let high = 0;
let middle = 0;

createInterface({ input: process.stdin }).on('line', (line) => {
  if (line === 'correct') process.exit(0);
  if (line === 'higher') low = middle + 1;
  else if (line === 'lower') high = middle - 1;
  else high = Number(line);
  middle = Math.floor((low + high) / 2);
  console.log(String(middle));
});
