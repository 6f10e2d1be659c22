import type { CheckCase, Checker, CheckOutcome } from '../model/check.ts';

/** An author's checker, which says when its failure was to run out of time. */
export interface TimedChecker extends Checker {
  check(test: CheckCase, signal?: AbortSignal): Promise<CheckOutcome & { readonly hung?: boolean }>;
}

const maxHangsInARow = 3;

/**
 * Every hang costs a whole deadline, so a checker that keeps hanging is given up on. But one odd submission can hang a
 * checker that serves all the others, so it is first tried on the test's own answer.
 */
export function giveUpOnHangs(checker: TimedChecker): Checker {
  let hangs = 0;
  let lastWords: string | undefined;
  return {
    async check(test, signal) {
      if (lastWords !== undefined) {
        return { verdict: 'JE', message: `not checked, after ${maxHangsInARow} hangs in a row: ${lastWords}` };
      }
      const { hung, ...outcome } = await checker.check(test, signal);
      hangs = hung ? hangs + 1 : 0;
      if (hangs !== maxHangsInARow) return outcome;
      const isBroken = !test.answer || (await checker.check({ ...test, output: test.answer }, signal)).hung;
      if (isBroken && hangs >= maxHangsInARow) lastWords = outcome.message;
      hangs = 0;
      return outcome;
    },
    close: () => checker.close(),
  };
}
