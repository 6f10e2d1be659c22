import { buildInAnyDialect } from '../checker/index.ts';
import type { Job } from '../model/job.ts';
import type { BuildOptions, BuildOutcome, Toolchain } from '../model/program.ts';
import { sourceFor } from './prepare/python.ts';

/** Builds a submission as its problem's own judge would have. */
export function buildSubmission(toolchain: Toolchain, job: Job, options: BuildOptions): Promise<BuildOutcome> {
  const source = sourceFor(job.problem, job.submission.source);
  return job.problem.anyDialect ? buildInAnyDialect(toolchain, source, options) : toolchain.build(source, options);
}
