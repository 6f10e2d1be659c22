export { loadProblems } from './collection.ts';
export { type LoadOptions, loadProblem } from './load.ts';
export { locateProblem } from './locate.ts';
