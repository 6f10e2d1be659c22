import { logLimits } from '../build/log.ts';
import type { Installation } from '../discovery/tool.ts';
import type { Order } from '../language.ts';

export type Dialect = 'c' | 'c++';

export interface Target {
  readonly platform: string;
  readonly tool: Pick<Installation, 'version' | 'traits'>;
}

type Settings = Pick<Order, 'flags' | 'onlineJudge' | 'debug'>;

/** Where the stack is fixed at link time, and no limit can be set on it later. */
const linkedStackBytes = 256 * 1024 ** 2;

/** All that decides how a source is compiled, and so whether a precompiled header fits it. */
export function compileFlags(dialect: Dialect, target: Target, { flags, onlineJudge, debug }: Settings): string[] {
  const gnu = target.tool.traits.includes('gnu');
  const major = Number(/ (\d+)/.exec(target.tool.version)?.[1]);
  return [
    '-O2',
    `-std=${standardOf(dialect, gnu, major)}`,
    '-pipe',
    '-Wreturn-type',
    ...(gnu && dialect === 'c' ? ['-Wmain'] : []),
    // GCC would put a trap where it foresees a division by zero or a null pointer, and the cause would be lost.
    ...(gnu && major >= 5 ? ['-fno-isolate-erroneous-paths-dereference'] : []),
    '-fdiagnostics-color=never',
    gnu ? `-fmax-errors=${logLimits.errors}` : `-ferror-limit=${logLimits.errors}`,
    ...(onlineJudge ? ['-DONLINE_JUDGE'] : []),
    ...flags.filter((flag) => !isLibrary(flag)),
    ...(debug ? debugFlags(dialect, target) : []),
  ].filter((flag) => flag !== '-static');
}

/** These follow the sources. `-static` is ours to give, whatever the problem says: not every build can have it. */
export function linkFlags(target: Target, { flags, debug }: Settings): string[] {
  const { platform } = target;
  return [
    ...(canLinkStatically(target, debug) ? ['-static'] : []),
    ...(debug || platform === 'darwin' ? [] : ['-s']),
    ...(platform === 'win32' ? [`-Wl,--stack,${linkedStackBytes}`] : []),
    ...(platform === 'darwin' ? [`-Wl,-stack_size,0x${linkedStackBytes.toString(16)}`] : []),
    ...flags.filter(isLibrary),
    ...(platform === 'linux' ? ['-lm', '-lpthread'] : ['-lm']),
  ];
}

/** Lets global variables pass 2 GB. It makes slower code, so it is used only when linking fails without it. */
export function largeDataFlags({ tool }: Target): string[] {
  return tool.traits.includes('x86-64') ? ['-mcmodel=medium'] : ['-mcmodel=large', '-fno-pic', '-no-pie'];
}

function canLinkStatically({ platform, tool }: Target, debug: boolean): boolean {
  return platform === 'win32' || (platform !== 'darwin' && !debug && tool.traits.includes('static'));
}

/** Code::Blocks 20.03 comes with GCC 8, and older ones with GCC 5. */
function standardOf(dialect: Dialect, gnu: boolean, major: number): string {
  if (dialect === 'c') return gnu && major < 8 ? 'gnu11' : 'gnu17';
  if (major >= 10) return 'gnu++20';
  return gnu && major < 5 ? 'gnu++11' : 'gnu++17';
}

function debugFlags(dialect: Dialect, { platform }: Target): string[] {
  // MinGW has no sanitizers.
  const sanitizers = platform === 'win32' ? [] : ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
  const checks = dialect === 'c++' ? ['-D_GLIBCXX_ASSERTIONS'] : [];
  return ['-O0', '-g', '-fno-omit-frame-pointer', ...sanitizers, ...checks];
}

function isLibrary(flag: string): boolean {
  return /^-(l.|Wl,)/.test(flag);
}
