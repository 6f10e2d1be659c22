import type { BuildOptions, BuildOutcome, Toolchain } from '../../model/program.ts';
import type { Source } from '../../model/source.ts';

interface Dialect {
  readonly standard: string;
  /** What the compiler says of a program that may have been written for it. */
  readonly symptom: RegExp;
}

const outdated = new RegExp(
  [
    "reference to '\\w+' is ambiguous",
    "call of overloaded '(gcd|lcm|clamp|sample|apply|size|data|lerp|midpoint)\\(",
    "'(requires|concept|co_await|co_return|co_yield|char8_t)'",
    "'gets' was not declared",
    'dynamic exception specifications',
    "operand of type 'bool'",
    'must be invocable as const',
    "no match for 'operator>>'.*char\\*",
    "'(numeric_limits|u?int\\d+_t)' (is not a member|was not declared|does not name|has not been declared)",
  ].join('|'),
);

const dialects: readonly Dialect[] = [
  { standard: 'gnu++23', symptom: /only available with '-std=c\+\+2[3b]|has no member named 'contains'/ },
  { standard: 'gnu++17', symptom: outdated },
  { standard: 'gnu++14', symptom: outdated },
  { standard: 'gnu++11', symptom: outdated },
];

/** Older standard libraries brought these in with any other header. */
const onceImplied = ['-include', 'limits', '-include', 'cstdint'];

/**
 * A published package does not say which C++ its judge spoke, and a global called `data` or `size` stopped compiling
 * in 2017. Where the errors are of that kind, other standards are tried. If none will do, the first rejection stands.
 */
export async function buildInAnyDialect(
  toolchain: Toolchain,
  source: Source,
  options: BuildOptions,
): Promise<BuildOutcome> {
  const first = await toolchain.build(source, options);
  const stated = options.flags?.cpp ?? [];
  if (first.kind === 'built' || first.identity.language !== 'cpp') return first;
  if (stated.some((flag) => flag.startsWith('-std='))) return first;
  let { log } = first;
  for (const { standard, symptom } of dialects) {
    if (!symptom.test(log)) continue;
    const flags = { ...options.flags, cpp: [...stated, `-std=${standard}`, ...onceImplied] };
    const built = await toolchain.build(source, { ...options, flags });
    if (built.kind === 'built') return { ...built, log: `Built with -std=${standard}.\n${built.log}` };
    log = built.log;
  }
  return first;
}
