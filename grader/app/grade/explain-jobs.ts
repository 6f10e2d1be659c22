import { setMaxListeners } from 'node:events';
import type { Explained, StoredProgram } from '../../class/store/index.ts';
import type { Job, JobResult } from '../../core/job.ts';
import type { Problem } from '../../core/problem.ts';
import type { Services } from '../../core/services.ts';
import { diagnostic, hasCode, word } from '../../messages/index.ts';
import { score } from '../../scoring/index.ts';
import { forEachAtOnce } from '../../util/each.ts';
import { digestOf } from '../../util/file-ref.ts';
import { groupBy } from '../../util/group-by.ts';
import { hashJson } from '../../util/hash.ts';
import { causesKeyOf } from './check-class.ts';
import type { ClassJob, JudgingOptions, Outcome } from './judge-jobs.ts';

export interface ExplainingOptions extends Omit<JudgingOptions, 'onProgress'> {
  readonly problems: readonly Problem[];
  readonly services: Services;
  readonly explain?: boolean;
  onExplainProgress?(done: number, total: number): void;
}

export interface JudgedProgram {
  readonly job: ClassJob;
  readonly outcome: Outcome;
  readonly stored: Pick<StoredProgram, 'penalties'>;
}

/** Raise it when a stored search is no longer to be trusted, or a new one would find much more. */
const explainingVersion = 7;

/**
 * With `explain`, searches for the causes that the store lacks, and stores each the moment it is ready. With or
 * without, it gives what the store then holds.
 */
export async function explainJobs(
  programs: readonly JudgedProgram[],
  options: ExplainingOptions,
): Promise<Map<Job, Pick<StoredProgram, 'causes' | 'explained'>>> {
  const keys = new Map<Job, string>();
  for (const problem of options.problems) {
    const common = hashJson([explainingVersion, causesKeyOf(problem)]);
    for (const { job, outcome } of programs) {
      if (job.problem === problem) keys.set(job, hashJson([common, outcome.record]));
    }
  }
  if (options.explain) await searchLacking(programs, keys, options);
  return new Map(
    [...keys].flatMap(([job, key]) => {
      const causes = options.store.read('explained', key)?.causes;
      return causes ? [[job, { causes, explained: key }] as const] : [];
    }),
  );
}

async function searchLacking(
  programs: readonly JudgedProgram[],
  keys: ReadonlyMap<Job, string>,
  { problems, services, store, runner, force, signal, onExplainProgress }: ExplainingOptions,
): Promise<void> {
  const { prepareRequests } = await import('../../explain/deep/request.ts');
  const pending: { job: Job; record: string; key: string; inputs: string }[] = [];
  for (const problem of problems) {
    const own = programs.flatMap((program) => {
      const observations = program.job.problem === problem && store.read('observations', program.outcome.record);
      return observations ? { ...program, verdict: score(program.job.rules, observations).verdict } : [];
    });
    const models = own.filter(({ verdict, stored }) => verdict === 'AC' && !stored.penalties?.length);
    const requestFor = await prepareRequests(
      problem,
      services,
      models.map(({ job }) => job.source),
    );
    for (const [key, [first]] of groupBy(own, ({ job }) => [keys.get(job) ?? ''])) {
      if (!first || first.verdict === 'CE' || first.verdict === 'JE') continue;
      const { source, strictLimits, label } = first.job;
      const explain = first.verdict === 'AC' ? { samples: [], accepted: [] } : requestFor(source);
      const inputs = digestOf(explain);
      const job = {
        problem: { judging: problem.judging, scoring: problem.scoring },
        source,
        strictLimits,
        label,
        explain,
      };
      if (force || !isCurrent(store.read('explained', key), inputs))
        pending.push({ job, record: first.outcome.record, key, inputs });
    }
  }
  let done = 0;
  if (signal) setMaxListeners(0, signal);
  onExplainProgress?.(done, pending.length);
  await forEachAtOnce(pending, runner.capacity, async ({ job, record, key, inputs }) => {
    const observations = store.read('observations', record);
    const result = await runner.run(job, { known: observations && { key: record, observations }, signal });
    store.write('explained', key, { inputs, causes: causesIn(result) });
    onExplainProgress?.(++done, pending.length);
  });
}

/** A search that found a fix is kept. One that found none is repeated when the nearest accepted programs change. */
function isCurrent(stored: Explained | undefined, inputs: string): boolean {
  if (!stored || stored.causes.some((cause) => hasCode(cause, 'explain-failed'))) return false;
  return stored.inputs === inputs || stored.causes.some(({ fixes }) => fixes?.length);
}

function causesIn({ causes, observations: { build } }: JobResult): Explained['causes'] {
  if (causes && build.outcome === 'built') return causes;
  return [
    { ...diagnostic('explain-failed', { message: build.cause ? word(build.cause) : 'no reply' }), confidence: 0 },
  ];
}
