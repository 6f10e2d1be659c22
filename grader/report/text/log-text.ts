import { printableLine } from '../../support/text.ts';

/** One line of someone else's text that neither a terminal nor a CI runner will take for a command. */
export function logText(text: string): string {
  return printableLine(text)
    .replaceAll('##[', '## [')
    .replace(/^(\s*):(?=:)/, '$1\\:');
}
