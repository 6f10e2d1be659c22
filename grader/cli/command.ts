import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';

export const exitCodes = { ok: 0, rejected: 1, badInput: 2, judgeFailed: 3, interrupted: 130 } as const;

export interface CommandSpec<Options> {
  /** As yargs spells it: `check <problem> <input> <output> [answer]`. */
  readonly usage: string;
  readonly summary: string;
  /** Declares the arguments, the flags and at least one example. */
  options(parser: Argv): Argv<Options>;
  /**
   * Returns the exit code, or throws an `InputError`. It imports its work with `await import()`, so that no command
   * pays for loading another. `signal` aborts on Ctrl-C, with the name of the system's signal as its reason.
   */
  run(args: ArgumentsCamelCase<Options>, signal: AbortSignal): Promise<number>;
}

export type Command = (signal: AbortSignal) => CommandModule;

export function defineCommand<Options>(spec: CommandSpec<Options>): Command {
  return (signal) => ({
    command: spec.usage,
    describe: spec.summary,
    builder: (parser) => spec.options(parser) as Argv,
    handler: async (args) => {
      process.exitCode = await spec.run(args as ArgumentsCamelCase<Options>, signal);
    },
  });
}
