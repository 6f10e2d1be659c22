import type { Report, ReportFormat } from '../../model/report.ts';
import { fillGradebook, type Gradebook, renderFeedback, renderReport } from '../../report/index.ts';
import type { Store, StoredRun } from '../../store/index.ts';
import { asReport } from './as-report.ts';

const documents: Readonly<Record<string, ReportFormat>> = {
  'results.json': 'json',
  'grades.csv': 'csv',
  'junit.xml': 'junit',
  'report.html': 'html',
};

export const gradebookName = 'gradebook.csv';

/** Everything that we write directly under a results folder. */
export const outputNames: readonly string[] = [...Object.keys(documents), gradebookName, 'feedback', 'store'];

export interface Published {
  readonly report: Report;
  /** Present when a gradebook was filled. */
  readonly gradebook?: { readonly filled: number; readonly warnings: readonly string[] };
}

/** Writes the files for people. The run is recorded last, so that a grader killed before then still sees what moved. */
export async function publish(store: Store, run: StoredRun, gradebook?: Gradebook): Promise<Published> {
  const report = asReport({ run, storeOf: () => store });
  for (const [name, format] of Object.entries(documents)) store.writeOutput(name, await renderReport(format, report));
  store.writePages(
    run.rows.map(({ submitterId }) => submitterId),
    await renderFeedback(report),
  );
  const filled = gradebook && (await fillGradebook(gradebook, report));
  if (filled) store.writeOutput(gradebookName, filled.bytes);
  store.finish(run);
  return { report, gradebook: filled };
}
