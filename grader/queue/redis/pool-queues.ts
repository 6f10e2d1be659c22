import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { jobIdOf, type Task } from '../protocol.ts';
import { keyPrefix } from './connect.ts';

/** The pools' BullMQ queues, as a coordinator uses them. */
export class PoolQueues {
  readonly #redis: Redis;
  readonly #queues = new Map<string, Queue<Task>>();

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Does nothing if the task is there already. */
  async add(pool: string, task: Task): Promise<void> {
    await this.#of(pool).add('judge', task, { jobId: jobIdOf(task), removeOnComplete: true, removeOnFail: true });
  }

  async has(pool: string, task: Task): Promise<boolean> {
    return (await this.#redis.exists(this.#of(pool).toKey(jobIdOf(task)))) === 1;
  }

  /** False while a worker holds the task. */
  async remove(pool: string, task: Task): Promise<boolean> {
    return (await this.#of(pool).remove(jobIdOf(task))) === 1;
  }

  async tidy(): Promise<void> {
    await Promise.all([...this.#queues.keys()].map((pool) => tidyPool(this.#redis, pool)));
  }

  #of(pool: string): Queue<Task> {
    const known = this.#queues.get(pool);
    if (known) return known;
    const queue = new Queue<Task>(pool, {
      connection: this.#redis,
      prefix: keyPrefix,
      skipMetasUpdate: true,
      skipVersionCheck: true,
    });
    // These are the shared connection's errors, which its owner reports.
    queue.on('error', () => {});
    this.#queues.set(pool, queue);
    return queue;
  }
}

/** Drops BullMQ's book-keeping for a queue that holds no job. Unlike `obliterate`, it is safe beside other runs. */
export async function tidyPool(redis: Redis, pool: string): Promise<void> {
  const keys = ['wait', 'active', 'events', 'id', 'meta', 'marker', 'stalled'].map(
    (key) => `${keyPrefix}:${pool}:${key}`,
  );
  const script = `if redis.call('EXISTS', KEYS[1], KEYS[2]) == 0 then redis.call('UNLINK', unpack(KEYS)) end`;
  await redis.eval(script, keys.length, ...keys);
}
