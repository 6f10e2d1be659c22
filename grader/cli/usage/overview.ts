import type { CommandModule } from 'yargs';
import { nameOf } from './outline.ts';

/** The text of `grader --help`, for 80 columns. */
export function overviewOf(commands: readonly CommandModule[]): string {
  return `Judge programs against tests, in a sandbox: one solution or a whole class.

Usage: grader <command> [arguments] [flags]

Commands:
${commands.map((command) => row(nameOf(command), String(command.describe))).join('\n')}

Examples:
  grader run sol.cpp                 Judge it on the tests in this folder
  grader run hanoi sol.cpp --watch   On a named problem, again on every save
  grader grade problems class.zip    Marks and feedback for a class
  grader new problems/sum            Start a problem of your own

Exit codes:
  0    Accepted, graded, sound, or nothing found
  1    Not accepted, below --min-score, unsound, or a failing input found
  2    The command line, a problem or an archive is wrong
  3    The judge failed (JE), so some result is missing
  130  Interrupted

More: grader <command> --help, grader --version
`;
}

function row(name: string, summary: string): string {
  const lines = summary.match(/\S.{0,65}(?= |$)|\S+/g) ?? [];
  return `  ${name.padEnd(12)}${lines.join(`\n${' '.repeat(14)}`)}`;
}
