import { noAllowance } from '../model/limits.ts';
import type { Crash, Program, Toolchain } from '../model/program.ts';
import type { RunOutcome, Sandbox } from '../model/run.ts';
import { isLanguageId, type LanguageId } from '../support/languages.ts';
import { createBuilder } from './build/builder.ts';
import { restoreNames } from './build/names.ts';
import { planBuild } from './build/plan.ts';
import { openCache } from './cache/evict.ts';
import { addCrashHints } from './faults/hints.ts';
import type { Language } from './language.ts';
import { languages } from './languages/index.ts';
import { launchProgram } from './launch.ts';

export { type OwnRun, runRequestFor } from './launch.ts';
export { filesOfSource, languageOfSource } from './sources/describe.ts';

export function createToolchain(sandbox: Sandbox): Toolchain {
  openCache();
  const build = createBuilder(sandbox);
  return {
    identify: async (source, options = {}) => (await planBuild(source, options)).identity,
    build: async (source, options = {}) => build(await planBuild(source, options), options.signal),
    allowance: (language) => (isLanguageId(language) ? languages[language].allowance : noAllowance),
    launch: (program, limits, allowance) => launchProgram(languageOf(program), program, limits, allowance),
    tidy,
    explainCrash,
    failureHints: ({ hints, memoryHints = [] }, verdict) => (verdict === 'MLE' ? [...memoryHints, ...hints] : hints),
    findFault: (program, outcome) => languageOf(program).findFault?.(tidied(program, outcome), program),
  };
}

function languageOf(program: Program): Language {
  return languages[program.language as LanguageId];
}

function tidy(program: Program, text: string): string {
  if (text === '') return text;
  return restoreNames(languageOf(program).mapPositions?.(program, text) ?? text, program.folder, program.names);
}

function tidied(program: Program, outcome: RunOutcome): RunOutcome {
  return { ...outcome, stderr: tidy(program, outcome.stderr.replaceAll('\r\n', '\n')) };
}

function explainCrash(program: Program, outcome: RunOutcome): Crash | undefined {
  const language = languageOf(program);
  const { ending, stderr } = outcome;
  // A program that ended well may have printed what it liked.
  if (ending.kind === 'exit' && ending.code === 0 && !language.threadDeath?.test(stderr)) return undefined;
  const crash = language.explainCrash?.(tidied(program, outcome));
  return crash && addCrashHints(crash);
}
