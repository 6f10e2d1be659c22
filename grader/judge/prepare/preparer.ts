import type { Job } from '../../model/job.ts';
import type { Toolchain } from '../../model/program.ts';
import type { Result } from '../../model/result.ts';
import type { Sandbox } from '../../model/run.ts';

/** What preparing a problem needs of the judge. */
export interface Preparer {
  readonly sandbox: Sandbox;
  readonly toolchain: Toolchain;
  run(job: Job, options?: { readonly signal?: AbortSignal; readonly failFast?: boolean }): Promise<Result>;
}
