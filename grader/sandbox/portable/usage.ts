import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';

export interface Sample {
  readonly cpuMs: number;
  readonly memoryKiB: number;
  readonly asleep: boolean;
}

/** How a platform lets us look at a running process. */
export interface Gauge {
  readonly intervalMs: number;
  /** Undefined once the process has gone, or where the platform has no means. */
  read(pid: number): Promise<Sample | undefined>;
}

export function gaugeFor(platform: string): Gauge {
  if (platform === 'linux') return { intervalMs: 2, read: async (pid) => readProc(pid) };
  if (platform === 'win32') return { intervalMs: 10, read: async () => undefined };
  return { intervalMs: 20, read: readPs };
}

export function portableGaps(platform: string): string[] {
  const stack = 'The stack limit is not enforced, and a stack overflow is not told from other crashes.';
  if (platform === 'win32') return [stack, 'Memory is neither measured nor limited, and time is wall-clock time.'];
  return [
    stack,
    'Time and memory are sampled, of the first process alone: figures are approximate and short peaks are missed.',
  ];
}

/** Reads a line of `ps -o time=,rss=,state=`, whose time is `[[dd-]hh:]mm:ss[.cc]`. */
export function parsePs(line: string): Sample | undefined {
  const [, days = '0', time, rss, state] = /^\s*(?:(\d+)-)?([\d:.]+)\s+(\d+)\s+(\S)/.exec(line) ?? [];
  if (time === undefined) return undefined;
  const seconds = time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0) + Number(days) * 86_400;
  return { cpuMs: Math.round(seconds * 1000), memoryKiB: Number(rss), asleep: state !== 'R' && state !== 'U' };
}

async function readPs(pid: number): Promise<Sample | undefined> {
  const { stdout } = await execa('/bin/ps', ['-o', 'time=,rss=,state=', '-p', String(pid)], {
    reject: false,
    env: { LC_ALL: 'C' },
  });
  return parsePs(stdout ?? '');
}

function readProc(pid: number): Sample | undefined {
  try {
    const statOf = (file: string): string[] =>
      readFileSync(`/proc/${pid}/${file}`, 'latin1')
        .replace(/^.*\) /s, '')
        .split(' ');
    const ticks = statOf('stat')
      .slice(11, 15)
      .reduce((sum, field) => sum + Number(field), 0);
    const peak = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1];
    const states = readdirSync(`/proc/${pid}/task`).map((thread) => statOf(`task/${thread}/stat`)[0]);
    return {
      cpuMs: ticks * 10,
      memoryKiB: Number(peak ?? 0),
      asleep: states.every((state) => state === 'S' || state === 'T'),
    };
  } catch {
    return undefined;
  }
}
