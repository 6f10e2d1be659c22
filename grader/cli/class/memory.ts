import { setFlagsFromString } from 'node:v8';

const largeClass = 200;

/** Results are streamed, so little is live; but V8 lets the heap grow fourfold between collections unless told not to. */
export function boundMemory(submitters: number): void {
  if (submitters > largeClass) setFlagsFromString('--heap-growing-percent=50');
}
