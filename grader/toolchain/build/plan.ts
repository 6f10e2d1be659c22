import type { BuildIdentity, BuildOptions } from '../../model/program.ts';
import type { Source } from '../../model/source.ts';
import { buildInfo } from '../../support/build-info.ts';
import { hashBytes, hashJson } from '../../support/hash.ts';
import type { Installation } from '../discovery/tool.ts';
import type { Language, Order } from '../language.ts';
import { languages } from '../languages/index.ts';
import { Rejection } from '../rejection.ts';
import { chooseLanguage } from '../sources/detect.ts';
import { forLanguage, gatherFiles } from '../sources/gather.ts';
import { listSource } from '../sources/list.ts';

/** All that a build depends on. The files are read once, so what is hashed is what is compiled. */
export interface Plan {
  readonly language: Language;
  readonly tool: Installation;
  readonly order: Order;
  /** Why it is refused without compiling. */
  readonly refusal?: string;
  readonly identity: BuildIdentity;
  /** The name of its entry in the cache. Unlike the identity, it holds this machine's paths and no author's name. */
  readonly entryKey: string;
}

export async function planBuild(source: Source, options: BuildOptions): Promise<Plan> {
  const { onlineJudge = false, scripts = false, debug = false } = options;
  const listing = listSource(source, scripts);
  const language = languages[chooseLanguage(source, listing, scripts)];
  const flags = forLanguage(options.flags, language.id) ?? [];
  const order = { files: [], entryPoint: source.entryPoint, flags, onlineJudge, scripts, debug };
  try {
    const whole = { ...order, files: gatherFiles(source, listing, language, options) };
    return planOrder(language, await language.locate(whole), whole);
  } catch (error) {
    if (error instanceof Rejection) return planOrder(language, await language.locate(), order, error.message);
    throw error;
  }
}

export function planOrder(language: Language, tool: Installation, order: Order, refusal?: string): Plan {
  const files = order.files.map(({ name, role, provided, bytes }) => [name, role, provided, hashBytes(bytes)]);
  const content = hashJson([buildInfo().judgingCode, language.id, tool.signature, { ...order, files }, refusal]);
  const key = hashJson([content, order.files.map((file) => file.ownName)]);
  const identity = { language: language.id, toolchain: tool.version, key };
  const entryKey = hashJson([content, tool.executable, tool.readable, tool.traits, process.platform, process.arch]);
  return { language, tool, order, refusal, identity, entryKey: entryKey.slice(0, 32) };
}
