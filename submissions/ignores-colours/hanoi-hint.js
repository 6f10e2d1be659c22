const [n, ...pegs] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

let moves = 0;
let goal = 3;
let hint = '';
for (let i = n - 1; i >= 0; i--) {
  if (pegs[i] !== goal) {
    moves += 2 ** i;
    hint = `${pegs[i]} ${goal}`;
    goal = 6 - pegs[i] - goal;
  }
}
console.log(moves);
if (moves > 0) console.log(hint);
