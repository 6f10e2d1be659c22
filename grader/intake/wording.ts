import { clip } from '../support/text.ts';
import type { Student, Unused } from './types.ts';

const maxListed = 100;

/** As in "a, b and c", or "a, b and 7 more". */
export function listOf(items: readonly string[], max = 5): string {
  const shown = items.slice(0, max).map((item) => clip(item, 300));
  if (items.length > max) shown.push(`${items.length - max} more`);
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** One line for each reason. */
export function describeUnused(files: readonly Unused[]): string[] {
  const byReason = new Map<string, string[]>();
  for (const { file, reason } of files) {
    const names = byReason.get(reason) ?? [];
    names.push(file);
    byReason.set(reason, names);
  }
  return [...byReason].map(([reason, names]) => `Not graded: ${listOf(names, maxListed)} (${reason}).`);
}

/** What a student is told beside one problem. Files that are for no problem in particular go with the first. */
export function notesFor(student: Student, problem: string, index: number): string[] {
  const match = student.matches[index];
  const remark = match?.kind === 'found' && match.remark !== undefined ? [`${match.remark}.`] : [];
  const own = student.unused.filter((file) => (file.problem === undefined ? index === 0 : file.problem === problem));
  return [...remark, ...describeUnused(own)];
}

/** The name, and the id too where it tells two students of one name apart. */
export function labelOf({ submitter, submitterId }: Student, students: readonly Student[]): string {
  const isShared = students.some((other) => other.submitter === submitter && other.submitterId !== submitterId);
  return isShared ? `${submitter} (${submitterId})` : submitter;
}
