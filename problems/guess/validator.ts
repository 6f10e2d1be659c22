import { defineValidator } from 'hanoi-grader/sdk';

// A test is N and the secret number. Only the interactor reads it.
export default defineValidator(({ input }) => {
  input.int(1, input.int(1, 1e9));
});
