export type { Result, ResultSet, TestResult } from './model/result.ts';
export { InputError } from './support/errors.ts';
