export { hashProblem } from './hash.ts';
export { type PrepareOptions, prepareProblem } from './prepare.ts';
export type { Preparer } from './preparer.ts';
export { sourceFor } from './python.ts';
