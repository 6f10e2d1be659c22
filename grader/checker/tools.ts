import type { Toolchain } from '../model/program.ts';
import type { Sandbox } from '../model/run.ts';

/** What it takes to build and run a problem's own programs. */
export interface Tools {
  readonly sandbox: Sandbox;
  readonly toolchain: Toolchain;
}
