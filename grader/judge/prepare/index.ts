export { hashProblem } from './hash.ts';
export { plainFile } from './plain-file.ts';
export { prepareProblem } from './prepare.ts';
export { sourceFor } from './python.ts';
