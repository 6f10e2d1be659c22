export { openQueueRunner, type QueueRunner, type QueueRunnerOptions } from './coordinator/runner.ts';
export { serveQueue, type WorkerEvent, type WorkerOptions } from './worker/serve.ts';
