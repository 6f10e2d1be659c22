import { readFileSync, statSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { Execution, Judge } from '../../judge/index.ts';
import { plainChunks } from '../../judge/prepare/plain-file.ts';
import type { Data } from '../../model/data.ts';
import type { Job } from '../../model/job.ts';
import type { Result } from '../../model/result.ts';
import { readAll, textData } from '../../support/data.ts';
import { InputError } from '../../support/errors.ts';
import { printable } from '../../support/text.ts';
import { formatSize } from '../../support/units.ts';
import type { Format } from '../options.ts';
import { describeTest } from '../paint.ts';
import { requireReadable } from '../submission.ts';
import { describeProblem, describeSubmission } from './heading.ts';
import { printPieces } from './printer.ts';
import { type Judged, publish } from './publish.ts';
import { explainResult, formatUsage } from './rows.ts';

const maxInputKiB = 256 * 1024;

/** `--input`: standard output carries the program's output and nothing else, so that it can be piped or saved. */
export async function runOnInput(
  judge: Judge,
  jobs: readonly Job[],
  file: string,
  format: Format,
  signal: AbortSignal,
): Promise<Result[]> {
  const input = readInput(file);
  const judged: Judged[] = [];
  for (const job of jobs) {
    const { result, output } = await runOnce(judge, job, input, signal);
    if (format !== 'terminal') {
      const tests = result.tests.map((test) => ({ ...test, output: output && readAll(output).toString() }));
      judged.push({ submission: job.submission, result: { ...result, tests } });
      continue;
    }
    tell([
      ...(judged.length === 0 ? describeProblem(job.problem, judge.isolation) : []),
      describeSubmission(result),
      '',
    ]);
    const bytes = output ? readAll(output) : Buffer.alloc(0);
    await printPieces([process.stdout.isTTY ? printable(bytes.toString()).replace(/[^\n]$/, '$&\n') : bytes]);
    tell(describeRun(result));
    judged.push({ submission: job.submission, result });
  }
  if (jobs[0] && format !== 'terminal') await publish(jobs[0].problem, judged, format);
  return judged.map(({ result }) => result);
}

async function runOnce(
  judge: Judge,
  job: Job,
  input: Data,
  signal: AbortSignal,
): Promise<{ result: Result; output?: Data }> {
  const trial = await judge.open(job, signal);
  if (!('judge' in trial)) return { result: trial };
  const name = 'input';
  const { test, output }: Execution = job.problem.interactor
    ? { test: await trial.judge({ name, input }) }
    : await trial.execute(input);
  const failed = test.verdict !== 'AC' && test.verdict !== 'JE';
  const debug = job.debug && failed ? await trial.findFault({ name, input }, test) : undefined;
  const message = test.message || (test.verdict === 'AC' ? 'ran within the limits; the output was not checked' : '');
  const score = test.verdict === 'JE' ? null : 0;
  return {
    result: { ...trial.heading, verdict: test.verdict, score, maxScore: 0, tests: [{ ...test, message, debug }] },
    output,
  };
}

function describeRun(result: Result): string[] {
  const [test] = result.tests;
  if (!test) return explainResult(result);
  const { time, memory } = formatUsage(test);
  const [head = '', ...rest] = describeTest({ ...test, input: undefined, output: undefined });
  return [
    '',
    `${test.verdict === 'AC' && !test.dialogue ? `OK: ${test.message}` : head} (${time}, ${memory})`,
    ...rest,
  ];
}

/** Read as a test is: line ends and a byte-order mark make no difference. */
function readInput(file: string): Data {
  requireReadable(file, 'Give --input the path of a file that holds one input.');
  const stats = statSync(file);
  if (stats.isDirectory() || stats.isCharacterDevice() || stats.size > maxInputKiB * 1024) {
    if (file === '/dev/null') return textData('');
    throw new InputError(
      file,
      `is not a file of at most ${formatSize(maxInputKiB)}`,
      'Give --input a file that holds one input.',
    );
  }
  const bytes = readFileSync(file);
  return { kind: 'bytes', bytes: Buffer.concat([...plainChunks(() => [bytes])]) };
}

function tell(lines: readonly string[]): void {
  const text = `${lines.join('\n')}\n`;
  process.stderr.write(process.stderr.isTTY ? text : stripVTControlCharacters(text));
}
