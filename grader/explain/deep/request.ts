// Gathers what a search needs beyond the submission. It runs nothing, so it suits a queue's coordinator.
import type { ExplainRequest } from '../../core/job.ts';
import type { Problem } from '../../core/problem.ts';
import type { Services } from '../../core/services.ts';
import type { SourceSet } from '../../core/source.ts';
import { needsAnswer } from '../../problem/index.ts';
import { resolveProgram } from '../../programs/index.ts';
import { resolveSource } from '../../source/index.ts';
import { readStart } from '../../util/data.ts';
import { digestOf } from '../../util/file-ref.ts';
import { decodeText } from '../../util/text.ts';
import { validatorsOf } from '../stress/validity.ts';

const maxCompared = 300;
const maxSent = 12;

/** `accepted` are the class's own. The problem's solutions join them, and each source is given the nearest few. */
export async function prepareRequests(
  problem: Problem,
  services: Services,
  accepted: readonly SourceSet[] = [],
): Promise<(source: SourceSet) => ExplainRequest> {
  const { authoring, display, judging } = problem;
  const specs = authoring.solutions.flatMap(({ kind, source, unsupported }) =>
    kind === 'accepted' && !unsupported ? source : [],
  );
  // A solution or generator that cannot be read is for `verify` to report.
  const resolved = await Promise.allSettled(
    [...(authoring.modelSolution ? [authoring.modelSolution] : []), ...specs].map((spec) =>
      resolveSource(spec, { build: judging.build }),
    ),
  );
  const solutions = resolved.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  const distinct = new Map(
    [...solutions, ...accepted].map((source) => [digestOf(Object.values(source.files)), source]),
  );
  const pool = [...distinct.values()].slice(0, maxCompared).map((source) => ({ source, shingles: shinglesOf(source) }));
  const samples = display.feedback === 'full' ? judging.tests.map(({ name }) => name) : display.samples;
  const stress = await stressOf(problem, services).catch(() => undefined);
  return (source) => {
    const own = shinglesOf(source);
    const near = pool
      .filter((each) => each.source.language === source.language)
      .map((each) => {
        const common = [...each.shingles].filter((shingle) => own.has(shingle)).length;
        return { ...each, likeness: common / (own.size + each.shingles.size - common) };
      })
      .sort((a, b) => b.likeness - a.likeness);
    const model = solutions.find(({ language }) => language === source.language);
    return { samples, stress, model, accepted: near.slice(0, maxSent).map((each) => each.source) };
  };
}

async function stressOf(problem: Problem, services: Services): Promise<ExplainRequest['stress']> {
  const { generator, modelSolution } = problem.authoring;
  const { task, checker, tests, build } = problem.judging;
  const wantsAnswer = task !== 'interactive' && (needsAnswer(checker) || tests.some(({ answer }) => answer));
  if (!generator || (wantsAnswer && !modelSolution && needsAnswer(checker))) return undefined;
  const validators = [];
  for (const { spec, args } of validatorsOf(problem)) {
    if (spec.kind !== 'checktestdata') validators.push({ spec: await resolveProgram(spec, services), args });
  }
  const reference =
    wantsAnswer && modelSolution ? { source: await resolveSource(modelSolution, { build }) } : undefined;
  return { generator: await resolveProgram(generator, services), validators, reference };
}

/** Runs of four tokens, in which all words but a few keywords are alike. */
function shinglesOf({ files }: SourceSet): Set<string> {
  const text = Object.values(files)
    .map((file) => decodeText(readStart(file, 32 * 1024)))
    .join('\n');
  const tokens = (text.replace(/\/\*[\s\S]*?\*\/|(\/\/|#).*/g, '').match(/\w+|\S/g) ?? []).map((token) =>
    /^(\W|\d+|if|else|for|while|return|break|print\w*|scanf)$/.test(token) ? token : 'name',
  );
  return new Set(tokens.map((_, index) => tokens.slice(index, index + 4).join(' ')));
}
