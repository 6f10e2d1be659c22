import { defineValidator } from 'hanoi-grader/sdk';
import { readPosition } from './read-position.ts';

export default defineValidator(({ input }) => {
  readPosition(input);
});
