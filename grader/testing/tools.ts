import { existsSync } from 'node:fs';
import path from 'node:path';

export function findTool(name) {
  return process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));
}

/** For `test.skipIf`. In CI nothing is skipped, so a missing tool fails the test. */
export function lacks(...tools) {
  return !process.env.CI && tools.some((tool) => findTool(tool) === undefined);
}
