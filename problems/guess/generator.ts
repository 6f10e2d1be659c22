import { defineGenerator } from 'hanoi-grader/sdk';

export default defineGenerator((random) => {
  const n = random.int(1, random.pick([30, 1000, 1e9]));
  return `${n} ${random.int(1, n)}\n`;
});
