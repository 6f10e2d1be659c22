// `npm run hanoi-minimum` recomputes the fewest moves of the two-colour puzzle; `-- 12` stops at N = 12.
import { twoColourMinimum } from './minimum.ts';
import { maxN, startOf } from './rules.ts';
import { twoColourDistance } from './two-colour-solver.ts';
import { groupDigits } from './wording.ts';

const lastN = Number(process.argv[2] ?? maxN);
if (!Number.isInteger(lastN) || lastN < 1 || lastN > maxN) {
  console.error(`"${process.argv[2]}" is not a last N. Give a whole number from 1 to ${maxN}.`);
  process.exit(2);
}

console.log(' N  fewest moves  seconds');
for (let n = 1; n <= lastN; n++) {
  const start = performance.now();
  const fewest = twoColourDistance(startOf({ kind: 'two-colour', n }));
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const stored = twoColourMinimum[n - 1];
  const remark = fewest === stored ? '' : `  but minimum.ts says ${stored}`;
  console.log(`${String(n).padStart(2)}  ${groupDigits(fewest).padStart(12)}  ${seconds.padStart(7)}${remark}`);
  if (remark) process.exitCode = 1;
}
