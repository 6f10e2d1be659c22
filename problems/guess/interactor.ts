import { accept, defineInteractor, reject } from 'hanoi-grader/sdk';

const maxGuesses = 30;

export default defineInteractor(({ input, output, send }) => {
  const n = input.int();
  const secret = input.int();
  send(n);
  for (let count = 1; count <= maxGuesses; count++) {
    const guess = output.int(1, n);
    if (guess === secret) {
      send('correct');
      return accept(`found ${secret} with guess ${count}`);
    }
    if (count < maxGuesses) send(secret > guess ? 'higher' : 'lower');
  }
  return reject(`${maxGuesses} guesses, and none was ${secret}`);
});
