import chalk from 'chalk';
import type { Result, TestResult } from '../../model/result.ts';
import { clip, printableLine } from '../../support/text.ts';
import { paintVerdict, terminalWidth } from '../paint.ts';
import { describeSubmission } from './heading.ts';
import { explainResult, formatScore, formatUsage } from './rows.ts';

const columnWidth = 14;

/** Several submissions in one table: a row a test, and a numbered column each. Columns that do not fit start a new band. */
export function describeComparison(results: readonly Result[], names: readonly string[]): string[] {
  const nameWidth = names.reduce((width, name) => Math.max(width, name.length), 'memory'.length);
  const perBand = Math.max(1, Math.floor((terminalWidth() - nameWidth - 2) / (columnWidth + 2)));
  const lines = results.map((result, index) => `${chalk.dim(`${index + 1}.`)} ${describeSubmission(result)}`);
  for (let start = 0; start < results.length; start += perBand) {
    const band = results.slice(start, start + perBand);
    const row = (label: string, cell: (result: Result, index: number) => string): string =>
      `  ${printableLine(label).padEnd(nameWidth)}  ${band.map(cell).join('  ')}`.trimEnd();
    lines.push(
      '',
      row('', (result, index) =>
        chalk.bold(clip(`${start + index + 1}. ${printableLine(result.submitter)}`, columnWidth).padEnd(columnWidth)),
      ),
    );
    for (const [index, name] of names.entries()) lines.push(row(name, (result) => describeCell(result.tests[index])));
    lines.push(row('memory', (result) => describePeak(result).padEnd(columnWidth)));
    lines.push(
      row('score', (result) =>
        paintVerdict(result.verdict, `${result.verdict.padEnd(3)} ${formatScore(result)}`.padEnd(columnWidth)),
      ),
    );
  }
  for (const result of results) {
    const why = explainResult(result, 1);
    if (why.length > 0) lines.push('', chalk.bold.underline(printableLine(result.submitter)), ...why.slice(1));
  }
  return lines;
}

function describeCell(test: TestResult | undefined): string {
  if (!test) return chalk.dim('-'.padEnd(columnWidth));
  const time = test.wallMs > 0 ? formatUsage(test).time : '';
  return `${paintVerdict(test.verdict, test.verdict.padEnd(4))}${time.padStart(8)}${test.borderline ? ' ~' : '  '}`;
}

function describePeak({ tests }: Result): string {
  const peak = tests.reduce<TestResult | undefined>(
    (most, test) => (test.memoryKiB > (most?.memoryKiB ?? 0) ? test : most),
    undefined,
  );
  return peak ? formatUsage(peak).memory.padStart(12) : '';
}
