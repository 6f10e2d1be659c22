import path from 'node:path';
import { onTestFinished } from 'vitest';
import { openJudge } from '../../judge/index.ts';
import { loadProblem } from '../../problem/index.ts';
import { startGrader } from '../../testing/background.ts';
import { makeFolder } from '../../testing/files.ts';
import { openQueueRunner } from '../index.ts';
import { readTiming } from '../timing.ts';

/** Quick to take over, and patient with a busy machine. */
export const quickEnv = { GRADER_QUEUE_LEASE: '1s', GRADER_QUEUE_WAIT: '120s' };

export const sumFiles = { 'grader.yaml': 'limits: { time: 30s }', 'tests/1.in': '1 2\n', 'tests/1.ans': '3\n' };

/** A solution that takes a while, but no CPU. */
export const slowSum = (seconds, comment = '') => `#!/bin/sh\n# ${comment}\nsleep ${seconds}\necho 3\n`;

/** A real worker process with a temporary folder of its own, once it is ready. */
export async function startWorker(url, name, { jobs = 1, env = {} } = {}) {
  const temporary = makeFolder();
  const worker = startGrader(['worker', '--name', name, '--jobs', `${jobs}`, '--allow-unsandboxed'], {
    cwd: temporary,
    env: { ...quickEnv, GRADER_QUEUE_URL: url, TMPDIR: temporary, ...env },
  });
  await worker.says(/ is ready /);
  return { ...worker, temporary };
}

export async function openRunner(url, env = {}) {
  const warnings = [];
  const timing = readTiming({ ...quickEnv, ...env });
  const runner = await openQueueRunner({ url, name: makeFolder(), timing, warn: (text) => warnings.push(text) });
  onTestFinished(runner.close);
  return { runner, warned: () => warnings.join('\n') };
}

/** A problem, a local judge, and `jobOf(file name, text)`, which makes a job on that problem. */
export async function prepare(files = sumFiles) {
  const judge = await openJudge({ jobs: 1 });
  onTestFinished(judge.close);
  const problem = await judge.prepare(await loadProblem(makeFolder(files)));
  const jobOf = (name, content) => {
    const source = typeof content === 'string' ? path.join(makeFolder({ [name]: content }), name) : makeFolder(content);
    return { problem, submission: { submitter: name, submitterId: name, source: { path: source } } };
  };
  return { judge, problem, jobOf };
}

/** What Redis holds beside the roster and BullMQ's short-lived timer. */
export async function keysLeft({ client }) {
  return (await client.keys('*')).filter((key) => !/^grader:(workers|worker:.*|.*:stalled-check)$/.test(key));
}
