import { defineCommand } from '../command.ts';
import { formatOption, judgingOptions, last, limitOverrides, parseCount } from '../options.ts';

const file = { type: 'string', requiresArg: true, coerce: last } as const;

const count = (flag: string, min: number, max: number) =>
  ({
    type: 'string',
    requiresArg: true,
    coerce: (value: string | string[]): number => parseCount(flag, last(value), min, max),
  }) as const;

export const stressCommand = defineCommand({
  usage: 'stress <problem> <submission>',
  summary: 'Find a failing input and shrink it',
  options: (parser) =>
    parser
      .positional('problem', { type: 'string', demandOption: true, describe: 'A name, a folder or a zip' })
      .positional('submission', { type: 'string', demandOption: true, describe: 'The program to test' })
      .options({
        generator: { ...file, describe: "Writes the inputs, in place of the problem's" },
        reference: { ...file, describe: "Writes the answers, in place of the problem's model solution" },
        seed: { ...count('--seed', 0, Number.MAX_SAFE_INTEGER), describe: 'Repeats an earlier search' },
        runs: { ...count('--runs', 1, 1e9), default: '1000', defaultDescription: '1000', describe: 'Inputs to try' },
        size: {
          ...count('--size', 1, 1e9),
          default: '200',
          defaultDescription: '200',
          describe: 'Largest size asked of a generator that is not written with the SDK',
        },
        save: { type: 'string', coerce: last, describe: 'Save the failing case as a test, or in the folder named' },
        format: { ...formatOption, choices: ['terminal', 'json'] as const, default: 'terminal' as const },
        ...judgingOptions,
      })
      .example('grader stress hanoi-hint my.cpp', "Use the problem's generator")
      .example(
        'grader stress . my.cpp --generator gen.ts --reference brute.py',
        'Use your own, in a folder that needs no tests',
      ),
  run: async (args, signal) => {
    const { runStress } = await import('../stress/index.ts');
    return runStress({ ...args, limits: limitOverrides(args) }, signal);
  },
});
