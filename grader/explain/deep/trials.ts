// Runs candidates on tests as cheaply as the language allows: many in one process, or else many in one build.
import type { ScoredTest } from '../../core/grade.ts';
import type { Limits } from '../../core/limits.ts';
import type { Program } from '../../core/program.ts';
import { buildAlone, buildTogether } from './builds.ts';
import type { Candidate, Draft } from './draft.ts';
import { canSwitch } from './instrument.ts';
import type { Case, Lab, Outcome } from './lab.ts';
import type { Screen, Screened } from './screen.ts';

export interface Trial {
  readonly candidate: Candidate;
  /** Says which tests may be run next, where it is cheaper to run them at once. */
  prepare(tests: readonly Case[]): Promise<void>;
  run(test: Case, limits: Partial<Limits>): Promise<Outcome>;
  /** Undefined if the candidate does not compile. `change` picks it in a shared build. */
  build(): Promise<{ program: Program; change?: number } | undefined>;
}

export interface TrialSetup {
  readonly lab: Lab;
  /** For the builds that candidates share. */
  readonly flags: readonly string[];
  readonly screen: Screen;
}

/** One trial for each candidate. `first` is the test that each is run on first. */
export async function openTrials(
  { lab, flags, screen }: TrialSetup,
  draft: Draft,
  batch: readonly Candidate[],
  first: Case,
): Promise<Trial[]> {
  const atFirst = await screen(draft, batch, [first]);
  let together: ReturnType<typeof buildTogether> | undefined;
  const buildOf = async (candidate: Candidate): ReturnType<Trial['build']> => {
    const canShare = (each: Candidate): boolean => canSwitch(draft, each);
    together ??= buildTogether(lab, draft, batch.filter(canShare), flags);
    const shared = await together;
    const change = shared?.numbers.get(candidate);
    if (shared && canShare(candidate)) return change ? { program: shared.program, change } : undefined;
    const program = await buildAlone(lab, draft, candidate, flags);
    return program && { program };
  };
  return batch.map((candidate): Trial => {
    const known: Screened[] = [atFirst];
    let built: ReturnType<Trial['build']> | undefined;
    const build = (): ReturnType<Trial['build']> => {
      built ??= buildOf(candidate);
      return built;
    };
    return {
      candidate,
      build,
      async prepare(tests) {
        known.push(await screen(draft, [candidate], tests));
      },
      async run(test, limits) {
        const screened = known.map((each) => each(candidate, test)).find(Boolean);
        if (screened) return screened;
        const { program, change } = (await build()) ?? {};
        return program ? outcomeOf(await lab.run(program, test, { limits, change })) : { isPassed: false };
      },
    };
  });
}

export function outcomeOf({ verdict, spelled, output }: ScoredTest): Outcome {
  return { isPassed: verdict === 'AC', output: verdict === 'WA' ? (spelled?.output ?? output) : undefined };
}
