import path from 'node:path';
import { afterAll } from 'vitest';
import { openSandbox } from '../../sandbox/index.ts';
import { makeFolder } from '../../testing/files.ts';
import { createToolchain } from '../../toolchain/index.ts';

/** A real sandbox and toolchain, closed after the test file. */
export async function openTools() {
  const sandbox = await openSandbox({ jobs: 2 });
  afterAll(() => sandbox.close());
  return { sandbox, toolchain: createToolchain(sandbox) };
}

export function sourceOf(name, code) {
  return { path: path.join(makeFolder({ [name]: code }), name) };
}
