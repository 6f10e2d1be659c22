import type { Job } from '../../model/job.ts';
import type { CheckerSpec, InteractorSpec } from '../../model/problem.ts';
import type { Source } from '../../model/source.ts';
import { languageOfFile } from '../../support/languages.ts';

/** What a worker must have to judge the job: the languages of the submission, the checker and the interactor. */
export function languagesOf({ problem, submission }: Job): string[] {
  const sources = [submission.source, ...sourcesOf(problem.checker), ...sourcesOf(problem.interactor)];
  return [...new Set(sources.flatMap((source) => languageOf(source) ?? []))].sort();
}

/** Undefined where the files do not tell. Any worker can then say what is wrong with them. */
export function languageOf(source: Source): string | undefined {
  try {
    return source.language ?? languageOfFile(source.path);
  } catch {
    return undefined;
  }
}

function sourcesOf(spec: CheckerSpec | InteractorSpec | undefined): Source[] {
  if (spec?.kind === 'all') return spec.checkers.flatMap(sourcesOf);
  return spec?.kind === 'program' ? [spec.source] : [];
}
