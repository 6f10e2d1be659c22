import { chalkStderr } from 'chalk';
import { printable } from '../support/text.ts';

/** These go to standard error, which leaves standard output to the chosen format. */
export function note(text: string): void {
  process.stderr.write(`${indent(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${chalkStderr.yellow('warning:')} ${indent(text)}\n`);
}

export function fail(text: string): void {
  process.stderr.write(`${chalkStderr.red('error:')} ${indent(text)}\n`);
}

function indent(text: string): string {
  return printable(text).replaceAll('\n', '\n  ');
}
