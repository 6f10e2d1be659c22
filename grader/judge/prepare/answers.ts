import { existsSync } from 'node:fs';
import path from 'node:path';
import type { PreparedProblem, Test } from '../../model/problem.ts';
import type { Program } from '../../model/program.ts';
import type { RunOutcome, RunRequest } from '../../model/run.ts';
import type { Source } from '../../model/source.ts';
import { writeAtomically } from '../../support/atomic-write.ts';
import { cacheFolder } from '../../support/cache.ts';
import { fileData, readChunks } from '../../support/data.ts';
import { InputError } from '../../support/errors.ts';
import { displayPath } from '../../support/paths.ts';
import { clip } from '../../support/text.ts';
import { forEachAtOnce } from './each.ts';
import { hashContents } from './hash.ts';
import { plainChunks } from './plain-file.ts';
import type { Preparer } from './preparer.ts';
import { sourceFor } from './python.ts';

const gibibyteKiB = 1024 ** 2;

/** The answer files of these tests, written by the model solution. It is not held to the problem's own limits. */
export async function writeAnswers(
  tests: readonly Test[],
  problem: PreparedProblem,
  judge: Preparer,
  signal: AbortSignal | undefined,
): Promise<Map<Test, string>> {
  const { modelSolution, flags, includes, io } = problem;
  if (!modelSolution) throw new InputError(displayPath(problem.folder), 'has no model solution', 'Add the answers.');
  const folder = cacheFolder('tests');
  const model = hashContents({ modelSolution, flags, includes, io });
  const fileOf = ({ inputPath, programArgs, files }: Test): string =>
    path.join(folder, `${hashContents({ model, inputPath, programArgs, files })}.ans`);
  const answers = new Map(tests.map((test) => [test, fileOf(test)]));
  const lacking = [...answers].filter(([, file]) => !existsSync(file));
  if (lacking.length === 0) return answers;

  const program = await buildModel(modelSolution, problem, judge, signal);
  await forEachAtOnce(lacking, judge.sandbox.jobs, async ([test, file]) => {
    const outcome = await judge.sandbox.run(requestFor(program, test, problem, judge), { signal });
    try {
      const output = io.output === undefined ? outcome.stdout : outcome.outputFile;
      const fault = faultOf(outcome);
      if (fault !== undefined || output === undefined || output === 'irregular') {
        const cause = `the model solution ${fault ?? `did not write ${io.output}`} on test ${test.name}`;
        throw new InputError(displayPath(modelSolution.path), cause, 'Correct it, or add the answer as a file.');
      }
      writeAtomically(
        file,
        plainChunks(() => readChunks(output)),
      );
    } finally {
      judge.sandbox.release(outcome);
    }
  });
  return answers;
}

async function buildModel(
  source: Source,
  problem: PreparedProblem,
  { toolchain }: Preparer,
  signal: AbortSignal | undefined,
): Promise<Program> {
  const { flags, includes, io } = problem;
  const onlineJudge = io.input === undefined && io.output === undefined;
  const built = await toolchain.build(sourceFor(problem, source), { flags, includes, onlineJudge, signal });
  if (built.kind === 'built') return built.program;
  const cause = `the model solution does not compile: ${built.message}`;
  throw new InputError(displayPath(source.path), cause, 'Correct it and run the command again.');
}

function requestFor(
  program: Program,
  test: Test,
  { limits, io }: PreparedProblem,
  { toolchain }: Preparer,
): RunRequest {
  const memoryKiB = Math.max(2 * limits.memoryKiB, gibibyteKiB);
  const timeMs = Math.max(10 * limits.timeMs, 30_000);
  const outputKiB = Math.max(limits.outputKiB, gibibyteKiB / 4);
  const allowance = toolchain.allowance(program.language);
  const stackKiB = Math.max(limits.stackKiB, gibibyteKiB / 4);
  const launch = toolchain.launch(program, { timeMs, memoryKiB, stackKiB, outputKiB }, allowance);
  return {
    command: [...launch.command, ...(test.programArgs ?? [])],
    env: launch.env,
    readable: launch.readable,
    files: [...(test.files ?? []), ...(io.input === undefined ? [] : [{ name: io.input, path: test.inputPath }])],
    ...(io.input === undefined ? { stdin: fileData(test.inputPath) } : {}),
    outputFile: io.output,
    limits: {
      cpuMs: timeMs,
      idleMs: 10_000,
      memoryKiB: memoryKiB + allowance.memoryKiB,
      stackKiB: launch.stackKiB,
      outputKiB,
      files: 100,
      processes: 16,
    },
  };
}

function faultOf({ breach, ending, stderr }: RunOutcome): string | undefined {
  if (breach) return `broke even a generous ${breach === 'cpu' ? 'time' : breach} limit`;
  const last = stderr.trim().split('\n').at(-1);
  const said = last ? ` (${clip(last, 200)})` : '';
  if (ending.kind === 'signal') return `was killed by ${ending.signal}${said}`;
  return ending.code === 0 ? undefined : `exited with code ${ending.code}${said}`;
}
