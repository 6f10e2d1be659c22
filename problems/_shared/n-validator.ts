import { defineValidator } from 'hanoi-grader/sdk';
import { maxN } from './rules.ts';

export default defineValidator(({ input }) => {
  input.int(1, maxN);
});
