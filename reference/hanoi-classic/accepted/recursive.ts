import { readFileSync } from 'node:fs';

function moveTower(size: number, from: number, to: number): string {
  if (size === 0) return '';
  const spare = 6 - from - to;
  return `${moveTower(size - 1, from, spare)}${from} ${to}\n${moveTower(size - 1, spare, to)}`;
}

console.log(`${moveTower(Number(readFileSync(0, 'utf8')), 1, 3)}0`);
