import { JudgeError } from '../../support/errors.ts';
import type { Language } from '../language.ts';
import { Rejection } from '../rejection.ts';
import { buildByScripts } from '../scripts/build-and-run.ts';
import { findInterpreter, scriptTools } from '../scripts/interpreter.ts';
import { chooseEntry } from '../sources/entry.ts';

export const script: Language = {
  id: 'script',
  title: 'Script',
  allowance: { timeMs: 500, memoryKiB: 32 * 1024 },
  sample: { name: 'sample.sh', text: '#!/bin/sh\necho ok\n' },
  locate: async () => scriptTools,
  async build(shop) {
    if (shop.scripts && shop.files.some(({ name }) => name === 'build' || name === 'run')) {
      // It may call any tool of this machine, so its failure is not one to remember.
      return buildByScripts(shop).catch((error: unknown) => {
        throw error instanceof Rejection && /: (command )?not found$/m.test(error.log)
          ? new JudgeError(`a build script needs a program that is not installed (${error.message})`)
          : error;
      });
    }
    const { name, bytes } = chooseEntry(shop, /^#!/);
    const { command, readable, env } = await findInterpreter(bytes);
    return { entry: name, interpreter: command, readable, env };
  },
};
