// One run's keys. All of them lapse an hour after their coordinator was last heard of.
//   state  a hash: `open`, then `reply:POOL:TASK`, and `takers:TASK` for the workers that began a task and never replied
//   files  a hash: `HASH:INDEX` is a piece of the file with that content
//   bell   a list, on which a worker names the task that it has replied to
import type { Redis } from 'ioredis';
import type { Reply, Task } from '../protocol.ts';
import { keyPrefix } from './connect.ts';

/** Every piece of a file has this size but the last, which is shorter and may be empty. */
export const pieceBytes = 1 << 20;

const keepMs = 3600_000;

/** The coordinator's side. */
export class RunSpace {
  readonly #redis: Redis;
  readonly #keys: Keys;

  constructor(redis: Redis, run: string) {
    this.#redis = redis;
    this.#keys = keysOf(run);
  }

  async keepOpen(): Promise<void> {
    const { state, files } = this.#keys;
    await this.#redis.eval(
      `redis.call('HSET', KEYS[1], 'open', 1)
       for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ARGV[1]) end`,
      2,
      state,
      files,
      keepMs,
    );
  }

  async putPiece(hash: string, index: number, piece: Buffer): Promise<void> {
    const { files } = this.#keys;
    await Promise.all([this.#redis.hset(files, `${hash}:${index}`, piece), this.#redis.pexpire(files, keepMs)]);
  }

  async dropFile(hash: string, bytes: number): Promise<void> {
    const fields = Array.from({ length: Math.floor(bytes / pieceBytes) + 1 }, (_, index) => `${hash}:${index}`);
    await this.#redis.hdel(this.#keys.files, ...fields);
  }

  /** The id of a task that has a reply, or null after the wait. It blocks `listener`. */
  async awaitBell(listener: Redis, waitMs: number): Promise<string | null> {
    return (await listener.blpop(this.#keys.bell, waitMs / 1000))?.[1] ?? null;
  }

  async takeReply(pool: string, task: Task): Promise<Reply | undefined> {
    const field = replyField(pool, task);
    const reply = await this.#redis.hget(this.#keys.state, field);
    if (reply === null) return undefined;
    await this.#redis.hdel(this.#keys.state, field);
    return JSON.parse(reply) as Reply;
  }

  async remove(): Promise<void> {
    await this.#redis.unlink(...Object.values(this.#keys));
  }
}

/** The workers that began this task and never replied. Undefined if its run is over or it has its reply. */
export async function readTakers(redis: Redis, pool: string, task: Task): Promise<string[] | undefined> {
  const [open, reply, takers] = await redis.hmget(
    keysOf(task.run).state,
    'open',
    replyField(pool, task),
    takersField(task),
  );
  return open === null || reply !== null ? undefined : (takers?.split(' ') ?? []);
}

export async function writeTakers(redis: Redis, task: Task, takers: readonly string[]): Promise<void> {
  const script = `if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) end`;
  await redis.eval(script, 1, keysOf(task.run).state, takersField(task), takers.join(' '));
}

export function getPiece(redis: Redis, run: string, hash: string, index: number): Promise<Buffer | null> {
  return redis.hgetBuffer(keysOf(run).files, `${hash}:${index}`);
}

/** The first reply counts, and a run that is over gets none. */
export async function postReply(redis: Redis, pool: string, task: Task, reply: Reply): Promise<void> {
  const { state, bell } = keysOf(task.run);
  await redis.eval(
    `if redis.call('EXISTS', KEYS[1]) == 0 then return end
     redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
     redis.call('HDEL', KEYS[1], ARGV[3])
     redis.call('RPUSH', KEYS[2], ARGV[4])
     redis.call('PEXPIRE', KEYS[2], ARGV[5])`,
    2,
    state,
    bell,
    replyField(pool, task),
    JSON.stringify(reply),
    takersField(task),
    task.id,
    keepMs,
  );
}

type Keys = Readonly<Record<'state' | 'files' | 'bell', string>>;

function keysOf(run: string): Keys {
  const base = `${keyPrefix}:run:${run}`;
  return { state: `${base}:state`, files: `${base}:files`, bell: `${base}:bell` };
}

function replyField(pool: string, task: Task): string {
  return `reply:${pool}:${task.id}`;
}

function takersField(task: Task): string {
  return `takers:${task.id}`;
}
