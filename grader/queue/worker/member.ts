import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Toolchain } from '../../model/program.ts';
import type { Sandbox } from '../../model/run.ts';
import { JudgeError } from '../../support/errors.ts';
import { extensionsOf, languageIds } from '../../support/languages.ts';
import { makeScratchFolder, removeFolder } from '../../support/scratch.ts';
import { type Member, ownBuild } from '../protocol.ts';

/** What this worker tells coordinators of itself. It is found once: a new compiler needs a restart. */
export async function describeSelf(
  name: string,
  { sandbox, toolchain }: { sandbox: Sandbox; toolchain: Toolchain },
): Promise<Member> {
  const toolchains = await findToolchains(toolchain);
  const { isolation, jobs } = sandbox;
  return { id: randomUUID(), name, build: ownBuild(), isolation, toolchains, slots: jobs, loopMs: timeLoop() };
}

async function findToolchains(toolchain: Toolchain): Promise<Record<string, string>> {
  const folder = makeScratchFolder('probe');
  const found = await Promise.all(
    languageIds.map(async (language) => {
      const file = path.join(folder, `probe${extensionsOf[language][0]}`);
      writeFileSync(file, language === 'script' ? '#!/bin/sh\n' : '\n');
      try {
        return [[language, (await toolchain.identify({ path: file, language })).toolchain]];
      } catch (error) {
        if (error instanceof JudgeError) return [];
        throw error;
      }
    }),
  );
  removeFolder(folder);
  return Object.fromEntries(found.flat());
}

/** CPU time, as the limits are, and the best of several rounds: load on the machine should not count as slowness. */
function timeLoop(): number {
  let state = 1;
  const rounds = Array.from({ length: 6 }, () => {
    const start = process.cpuUsage();
    state = stir(state);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.max(Math.min(...rounds), 1);
}

function stir(seed: number): number {
  let state = seed;
  for (let step = 0; step < 8_000_000; step++) state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) ^ step;
  return state;
}
