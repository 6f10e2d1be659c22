import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'hanoi-grader/sdk': fileURLToPath(new URL('grader/sdk/index.ts', import.meta.url)) } },
  test: {
    include: ['{grader,problems}/**/*.test.ts'],
    globalSetup: 'grader/testing/global-setup.ts',
    setupFiles: 'grader/testing/setup.ts',
    // Tests compile and run real programs, often on a busy machine. Nothing is timed by these.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});
