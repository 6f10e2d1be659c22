#!/usr/bin/env node
import yargs from 'yargs';
import { buildInfo } from '../support/build-info.ts';
import { codeOf, InputError, JudgeError, messageOf } from '../support/errors.ts';
import { exitCodes } from './command.ts';
import { commands } from './commands/index.ts';
import { fail } from './messages.ts';

const interruption = new AbortController();

for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(name, () => {
    if (interruption.signal.aborted) process.exit(exitCodes.interrupted);
    interruption.abort(name);
  });
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

main().catch((error: unknown) => {
  if (interruption.signal.aborted) process.exit(exitCodes.interrupted);
  const foreseen = error instanceof InputError || error instanceof JudgeError;
  fail(foreseen || !(error instanceof Error) ? messageOf(error) : (error.stack ?? error.message));
  process.exitCode = error instanceof InputError ? exitCodes.badInput : exitCodes.judgeFailed;
});

async function main(): Promise<void> {
  await yargs(process.argv.slice(2))
    .scriptName('grader')
    .locale('en')
    .version(buildInfo().version)
    .command(commands.map((command) => command(interruption.signal)))
    .demandCommand(1)
    .strict()
    .fail((message, error) => {
      if (error && error.name !== 'YError') throw error;
      throw new InputError('command line', message, 'Run "grader --help" to see the commands.');
    })
    .parseAsync();
}
