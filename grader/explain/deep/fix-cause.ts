// What a proved fix says of the mistake, and which line it marks.
import type { Cause } from '../../core/explanation.ts';
import { endOf } from '../../languages/syntax/tree.ts';
import type { Part } from '../../messages/catalogue/explain-deep.ts';
import { isBlock, isLoop, prints } from '../nodes.ts';
import { type Candidate, costOf, type Draft, type Edit, lineAt, toLineFixes } from './draft.ts';
import { linesOf } from './ranking.ts';

/** An edit that only adds or removes a brace follows from another, and so may one that only removes code. */
function withSubstanceFirst({ text }: Draft, { edits }: Candidate): Edit[] {
  const isBare = (code: string): number => Number(/^[\s{}]*$/.test(code));
  const order = ({ start, end, text: added }: Edit): number => isBare(added) + isBare(text.slice(start, end) + added);
  return edits.toSorted((a, b) => order(a) - order(b));
}

/** What a borrowed change is about, as far as the tree shows it. Our own changes have a code that says so. */
export function partOf(draft: Draft, change: Candidate): Part | undefined {
  if (change.code !== 'fix-from-accepted') return undefined;
  const [{ start, end, text }] = withSubstanceFirst(draft, change) as [Edit];
  const around = draft.nodes.filter((node) => node.offset <= start && end <= endOf(node));
  const inner = around.findLast((node) => node.offset < start && end < endOf(node));
  if (start === end && inner && (isBlock(inner) || inner.type === 'module')) {
    if (/^[\s{}]*$/.test(text)) return undefined;
    return /^[\s{}]*(if|else|elif)\b/.test(text) ? 'case' : 'step';
  }
  const owner = around.findLast(({ type }) => /_statement$|^block$/.test(type));
  if (/[;{}\n]/.test(text) || !owner) return undefined;
  if (isLoop(owner)) return 'loop';
  if (around.some(({ field }) => field === 'condition')) return 'condition';
  return prints.test(owner.text) ? 'print' : undefined;
}

/** A shift by one is common, but it also makes up for many other mistakes. */
function costOfMarking(change: Candidate): number {
  return costOf(change) + (/^fix-(bound|comparison|value)$/.test(change.code) ? 1.5 : 0);
}

export function causeOf(original: Draft, draft: Draft, changes: readonly Candidate[]): Cause {
  const last = changes.at(-1) as Candidate;
  const fixes = toLineFixes(original, linesOf(original, draft, last) ?? new Map());
  // A change's first edit is at the mistake. Of several changes, the likeliest is marked.
  const edits = last.borrowed ? withSubstanceFirst(draft, last) : last.edits;
  const own = edits.map(({ start }) => lineAt(draft.text, start));
  const isLastLikeliest = changes.every((each) => each === last || costOfMarking(each) > costOfMarking(last));
  const main = fixes.find(({ line }) => (isLastLikeliest ? line === own[0] : !own.includes(line))) ?? fixes[0];
  return {
    code: changes.every(({ code }) => code === last.code) ? last.code : 'fix-several',
    params: { lines: fixes.map(({ line }) => line), part: changes.length === 1 ? partOf(draft, last) : undefined },
    location: { file: original.file, line: main?.line },
    confidence: 0.95,
    fixes,
    ...(changes.some(({ borrowed }) => borrowed) && { borrowed: true }),
  };
}
