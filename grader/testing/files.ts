import { chmodSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** A new folder holding these files, removed after the test run. A file that starts with `#!` is made executable. */
export function makeFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(process.env.GRADER_TEST_ROOT, 'case-')));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
    if (typeof content === 'string' && content.startsWith('#!')) chmodSync(file, 0o755);
  }
}
