import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Tests share one new cache, never the user's own, unless GRADER_TEST_CACHE_DIR names one to keep between runs. */
export default function setup() {
  const root = mkdtempSync(path.join(tmpdir(), 'grader-tests-'));
  process.env.GRADER_CACHE_DIR = process.env.GRADER_TEST_CACHE_DIR ?? path.join(root, 'cache');
  process.env.GRADER_TEST_ROOT = root;
  return () => rm(root, { recursive: true, force: true });
}
