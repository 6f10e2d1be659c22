// One file of a program as text and tree, and changes to it.
import type { FileRef } from '../../core/data.ts';
import type { LineFix } from '../../core/explanation.ts';
import { parse } from '../../languages/syntax/parse.ts';
import { endOf, type SyntaxNode, walk } from '../../languages/syntax/tree.ts';
import type { FixCode } from '../../messages/catalogue/explain-deep.ts';
import { readAll } from '../../util/data.ts';
import { decodeText } from '../../util/text.ts';

export type Grammar = 'c' | 'cpp' | 'java' | 'python';

export interface Draft {
  readonly file: string;
  readonly grammar: Grammar;
  /** With line feeds. */
  readonly text: string;
  readonly root: SyntaxNode;
  /** All of them, in source order. */
  readonly nodes: readonly SyntaxNode[];
}

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** A change that may be a fix. */
export interface Candidate {
  readonly code: FixCode;
  /** From about 0.5 for a classic mistake to 6 for a long shot. */
  readonly rarity: number;
  readonly edits: readonly Edit[];
  /** It holds code of another program. */
  readonly borrowed?: true;
  /** Its edits all mend the same slip, and each is sound by itself. */
  readonly isRepeated?: true;
  /** Above 0 if it makes the program read more like the accepted ones, and below if less. */
  readonly usualness?: number;
}

/** The lowest are the likeliest to be the fix, and are tried first. */
export const costOf = ({ rarity, usualness = 0 }: Candidate): number => rarity - 1.5 * usualness;

export const isClassic = (changes: readonly Candidate[]): boolean => changes.every(({ rarity }) => rarity <= 2);

export const maxFixLines = 3;
export const maxRepeatedLines = 6;
const maxLength = 32 * 1024;
const grammars: Readonly<Record<string, Grammar>> = {
  c: 'c',
  cpp: 'cpp',
  java: 'java',
  python: 'python',
  pypy: 'python',
};

/** Undefined for a language that is not searched, and for a very long file. */
export async function readDraft(language: string, file: string, ref: FileRef): Promise<Draft | undefined> {
  const grammar = grammars[language];
  const text = decodeText(readAll(ref)).replace(/\r{1,2}\n|\r/g, '\n');
  return grammar && text.length <= maxLength ? withText({ file, grammar }, text) : undefined;
}

export async function withText(
  { file, grammar }: Pick<Draft, 'file' | 'grammar'>,
  text: string,
): Promise<Draft | undefined> {
  const root = await parse({ grammar }, text);
  return root && { file, grammar, text, root, nodes: [...walk(root)] };
}

export const lastLineOf = (node: SyntaxNode): number => node.line + node.text.split('\n').length - 1;
export const replace = (node: SyntaxNode, text: string): Edit => ({ start: node.offset, end: endOf(node), text });
export const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;
export const isNative = (language: string): boolean => language === 'c' || language === 'cpp';
export const isString = ({ type }: SyntaxNode): boolean => type === 'string_literal' || type === 'string';

/** The edits must not overlap. `from` is where `text` begins in the file. */
export function applyEdits(text: string, edits: readonly Edit[], from = 0): string {
  let [result, done] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start - from) + edit.text;
    done = edit.end - from;
  }
  return result + text.slice(done);
}

/** The lines that the edits change, by number, with their new text. Undefined if an edit crosses a line's end. */
export function changedLines(text: string, edits: readonly Edit[]): Map<number, string> | undefined {
  if (edits.some(({ start, end }) => text.slice(start, end).includes('\n'))) return undefined;
  const startOf = ({ start }: Edit): number => (start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1);
  const lines = new Map<number, string>();
  for (const from of new Set(edits.map(startOf))) {
    const before = text.slice(from, `${text}\n`.indexOf('\n', from));
    const own = edits.filter((edit) => startOf(edit) === from);
    const after = applyEdits(before, own, from);
    if (after !== before) lines.set(lineAt(text, from), after);
  }
  return lines;
}

export function toLineFixes({ file, text }: Draft, lines: ReadonlyMap<number, string>): LineFix[] {
  const before = text.split('\n');
  return [...lines]
    .sort(([a], [b]) => a - b)
    .map(([line, after]) => ({ file, line, before: before[line - 1] ?? '', after: after.replace(/^\s*(\n|$)/, '') }));
}
