import type { Redis } from 'ioredis';
import type { Member } from '../protocol.ts';
import { keyPrefix } from './connect.ts';

const rosterKey = `${keyPrefix}:workers`;

/** The entry lapses unless it is renewed. Only Redis's clock counts, so the machines' clocks need not agree. */
export async function enrol(redis: Redis, member: Member, leaseMs: number): Promise<void> {
  await Promise.all([
    redis.set(keyOf(member.id), JSON.stringify(member), 'PX', leaseMs),
    redis.sadd(rosterKey, member.id),
  ]);
}

export async function withdraw(redis: Redis, member: Member): Promise<void> {
  await Promise.all([redis.del(keyOf(member.id)), redis.srem(rosterKey, member.id)]);
}

/** The workers that are taking tasks. */
export async function readRoster(redis: Redis): Promise<Member[]> {
  const ids = (await redis.smembers(rosterKey)).sort();
  if (ids.length === 0) return [];
  const entries = await redis.mget(ids.map(keyOf));
  const lapsed = ids.filter((_, index) => entries[index] === null);
  if (lapsed.length > 0) await redis.srem(rosterKey, lapsed);
  return entries.flatMap((entry) => (entry === null ? [] : [JSON.parse(entry) as Member]));
}

function keyOf(id: string): string {
  return `${keyPrefix}:worker:${id}`;
}
