import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { grader } from './cli.ts';

/** Starts the built command and leaves it running until the test ends. `log()` is all that it has printed so far. */
export function startGrader(args, options = {}) {
  const child = grader(args, { forceKillAfterDelay: false, ...options });
  let log = '';
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const exit = child.finally(() => (ended = true));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exit;
  });
  return {
    exit,
    pid: child.pid,
    log: () => log,
    kill: (signal) => {
      child.kill(signal);
      return exit;
    },
    /** The match, once the command has printed one. */
    says: (pattern) =>
      until(() => {
        const match = pattern.exec(log);
        if (!match && ended) throw new Error(`grader ended without printing ${pattern}:\n${log}`);
        return match;
      }),
  };
}

/** The first truthy value of `probe`. The limit is only there to end a test that has already failed. */
export async function until(probe, limitMs = 120_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(20)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`never came true: ${probe}`);
}
