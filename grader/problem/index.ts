export { loadProblems } from './collection.ts';
export { generatorAt } from './config/programs.ts';
export { type LoadOptions, loadProblem } from './load.ts';
export { locateProblem } from './locate.ts';
