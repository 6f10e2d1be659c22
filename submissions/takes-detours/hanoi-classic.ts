import { readFileSync } from 'node:fs';

const n = Number(readFileSync(0, 'utf8'));
const lines: string[] = [];

// A tower always goes one peg to the right, from peg 3 round to peg 1.
function shift(from: number): void {
  const name = (peg: number): number => ((from - 1 + (n % 2 ? 2 * peg : peg)) % 3) + 1;
  for (let step = 1; step < 2 ** n; step++) {
    lines.push(`${name(step & (step - 1))} ${name((step | (step - 1)) + 1)}`);
  }
}

shift(1);
shift(2);
console.log(`${lines.join('\n')}\n0`);
