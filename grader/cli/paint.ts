import chalk, { type ChalkInstance } from 'chalk';
import type { TestResult } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';
import { clip, printable, printableLine } from '../support/text.ts';

const colours: Readonly<Record<Verdict, 'green' | 'red' | 'yellow' | 'magenta' | 'cyan' | 'gray'>> = {
  AC: 'green',
  PC: 'cyan',
  WA: 'red',
  TLE: 'yellow',
  MLE: 'yellow',
  OLE: 'yellow',
  RE: 'red',
  CE: 'red',
  SKIP: 'gray',
  MISSING: 'gray',
  JE: 'magenta',
};

const maxBlockLines = 10;

/** `text` in the verdict's colour. */
export function paintVerdict(verdict: Verdict, text: string = verdict, ink: ChalkInstance = chalk): string {
  return ink.bold[colours[verdict]](text);
}

export function terminalWidth(): number {
  return Math.max(40, process.stdout.columns || 80);
}

/** A test's verdict and message, then whatever explains them, as lines. */
export function describeTest(test: Omit<TestResult, 'cpuMs' | 'wallMs' | 'memoryKiB' | 'name'>): string[] {
  const reason = test.reason ? ` (${test.reason})` : '';
  const spoken = test.dialogue?.flatMap(({ from, text }) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => `${from === 'program' ? 'program:' : 'judge:  '} ${line}`),
  );
  return [
    paintVerdict(test.verdict, test.verdict + reason) + (test.message ? `: ${printableLine(test.message)}` : ''),
    ...(test.detail ? ['', ...indented(test.detail)] : []),
    ...(test.debug
      ? ['', chalk.bold(`  ${printableLine(test.debug.summary)}`), ...indented(test.debug.trace ?? '', '    ')]
      : []),
    ...block('input', test.input, 'start'),
    ...block('dialogue', spoken?.join('\n'), 'end'),
    ...(test.detail ? [] : [...block('output', test.output, 'start'), ...block('answer', test.answer, 'start')]),
    ...block('stderr', test.debug?.trace ? undefined : test.stderr, 'end'),
    ...(test.hints?.length ? ['', ...test.hints.flatMap(describeHint)] : []),
  ];
}

export function describeHint(hint: string): string[] {
  return wrap(printableLine(hint), terminalWidth() - 8).map(
    (line, index) => `  ${index === 0 ? chalk.cyan('hint:') : '     '} ${line}`,
  );
}

export function indented(text: string, margin = '  '): string[] {
  return text.trim() === ''
    ? []
    : printable(text)
        .trimEnd()
        .split('\n')
        .map((line) => (margin + line).trimEnd());
}

/** Breaks at spaces only. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function block(label: string, text: string | undefined, keep: 'start' | 'end'): string[] {
  const lines = indented(text ?? '', '    ').map((line) => clip(line, keep === 'start' ? terminalWidth() : 300));
  if (lines.length === 0) return [];
  const cut = lines.length > maxBlockLines ? ['    …'] : [];
  const kept = keep === 'start' ? [...lines.slice(0, maxBlockLines), ...cut] : [...cut, ...lines.slice(-maxBlockLines)];
  return ['', chalk.dim(`  ${label}:`), ...kept];
}
