// Changes to the text that a program prints. New words come only from answers that are no secret, or accepted programs.
import { diffArrays, diffChars, diffWords } from 'diff';
import { endOf, type SyntaxNode } from '../../../languages/syntax/tree.ts';
import { type Candidate, type Draft, type Edit, isString } from '../draft.ts';
import { conversionPattern } from './declarations.ts';
import { change } from './expressions.ts';

const number = /-?\d+(?:\.\d+)?/;
const pieces = new RegExp(`${conversionPattern.source}|\\{[^{}]*\\}|${number.source}|\\p{L}+|\\\\.|[^]`, 'gu');
const isHole = (piece: string): boolean => /^(%.|\{.*\})/.test(piece);
const maxWordings = 3;

/** The words of a string as the source writes it, without its escapes and the places for values. */
export const wordsOf = (text: string): string[] => (text.match(pieces) ?? []).filter((piece) => /^\p{L}/u.test(piece));

export function changeTexts(draft: Draft, answers: readonly string[], accepted: readonly Draft[]): Candidate[] {
  // A print of nothing is better removed.
  const empties = ({ start, end, text }: Edit): boolean =>
    /^(\\n| )*$/.test(text) &&
    wordsOf(draft.text.slice(start, end)).length > 0 &&
    /\b(printf?|puts)\s*\(\s*["']$/.test(draft.text.slice(Math.max(0, start - 20), start));
  return [...rewrite(draft, answers, accepted)].filter(({ edits }) => !edits.some(empties));
}

function* rewrite(draft: Draft, answers: readonly string[], accepted: readonly Draft[]): Generator<Candidate> {
  const lines = [...new Set(answers.flatMap((answer) => answer.split('\n')))]
    .filter((line) => line.trim() !== '' && line.length < 200)
    .slice(0, 20);
  const theirs = [...new Set(accepted.flatMap(printedStrings).map(contentOf))];
  const strings = printedStrings(draft);
  const phraseOf = (text: string): string => wordsOf(text).join(' ');
  const messages = new Set([...lines, ...theirs].map(phraseOf));
  // To put one right message in the place of another changes the program's logic, and not its wording.
  const reword = (node: SyntaxNode, text: string, rarity: number): Candidate => {
    const [old, wanted] = [phraseOf(contentOf(node)), phraseOf(text)];
    const isLogic = old !== '' && wanted !== '' && old !== wanted && messages.has(old);
    return change(isLogic ? 'fix-message' : 'fix-text', isLogic ? rarity + 2 : rarity, withContent(node, text));
  };
  for (const node of strings) {
    const text = contentOf(node);
    const [, body = '', ending = ''] = /^(.*?)((?:\\n)*)$/s.exec(text) ?? [];
    const spacings = [`${text} `, `${text}\\n`, body, `${body} `, text.trim(), text.replace(/^(\\n)+/, '')];
    for (const other of spacings) yield change('fix-text', 1.6, withContent(node, other));
    const capitalised = text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
    const bare = text.match(pieces)?.filter(isHole).join(' ') ?? '';
    for (const other of [
      text.toUpperCase(),
      text.toLowerCase(),
      capitalised,
      body.replace(/[.!]$/, '') + ending,
      bare + ending,
    ]) {
      if (holesOf(other) === holesOf(text)) yield change('fix-text', 1.8, withContent(node, other));
    }
    const wordings = lines.flatMap((line) => wordingsOf(body, line));
    for (const [index, other] of nearest(body, wordings).entries()) {
      yield reword(node, other + ending, 1.1 + index);
      if (index === 0) yield* rewordAlike(strings, body, other);
    }
    const fitting = theirs.filter((other) => holesOf(other).length === holesOf(text).length);
    for (const [index, other] of nearest(text, fitting).entries()) {
      yield { ...reword(node, other, 1.9 + index), borrowed: true };
    }
    for (const other of strings.filter((each) => each.offset > node.offset).slice(0, 2)) {
      if (holesOf(other.text) !== holesOf(text)) continue;
      yield change('fix-condition', 4.6, withContent(node, contentOf(other)), withContent(other, text));
    }
  }
  // The same slip in every string that has it.
  for (const mend of [
    (text: string) => `${text} `,
    (text: string) => `${text}\\n`,
    (text: string) => text.replaceAll('/n', '\\n'),
  ]) {
    yield change('fix-text', 2, ...strings.map((node) => withContent(node, mend(contentOf(node)))));
  }
}

/** Messages that differ only in a word or a letter mostly share their mistake. */
function* rewordAlike(strings: readonly SyntaxNode[], old: string, reworded: string): Generator<Candidate> {
  const parts = diffWords(old, reworded);
  const last = parts.findLastIndex(({ added, removed }) => added || removed);
  const restLength = parts.slice(last + 1).reduce((sum, { value }) => sum + value.trimStart().length, 0);
  const oldStart = old.slice(0, old.length - restLength);
  const newStart = reworded.slice(0, reworded.length - restLength);
  const alike = oldStart.trim() ? strings.filter((node) => contentOf(node).startsWith(oldStart)) : [];
  const edits = alike.map((node) => withContent(node, newStart + contentOf(node).slice(oldStart.length)));
  if (edits.length > 1) yield { ...change('fix-text', 1.2, ...edits), isRepeated: true };
}

function printedStrings({ nodes }: Draft): SyntaxNode[] {
  const isOther = ({ parent }: SyntaxNode): boolean =>
    /^(preproc_include|expression_statement)$/.test(parent?.type ?? '') || /^scanf\b/.test(parent?.parent?.text ?? '');
  return nodes.filter(
    (node) => isString(node) && !node.text.includes('\n') && node.text.length < 200 && !isOther(node),
  );
}

function contentOf({ text }: SyntaxNode): string {
  return text.slice(text.search(/["']/) + 1, -1);
}

function withContent(node: SyntaxNode, text: string): Edit {
  return { start: endOf(node) - 1 - contentOf(node).length, end: endOf(node) - 1, text };
}

/** One letter for each place where a value is filled in. */
function holesOf(text: string): string {
  return (text.match(pieces) ?? [])
    .filter(isHole)
    .map((hole) => hole.at(-1))
    .join('');
}

/** Strings that would print this line, or a part of it between numbers. None brings in a number of the answer. */
function wordingsOf(text: string, line: string): string[] {
  const escaped = (plain: string): string => plain.replace(/["'\\]/g, '\\$&');
  if (holesOf(text) === '') return [...line.split(number).filter(Boolean).map(escaped), ...fill(text, escaped(line))];
  return fill(text, escaped(line));
}

function fill(text: string, line: string): string[] {
  const [own, wanted] = [text.match(pieces) ?? [], line.match(pieces) ?? []] as [string[], string[]];
  const comparator = (a: string, b: string): boolean => a === b || (isHole(a) && number.test(b));
  let [result, at] = ['', 0];
  for (const { added, removed, value } of diffArrays(own, wanted, { comparator })) {
    if (added ? value.some((piece) => number.test(piece)) : removed && value.some(isHole)) return [];
    for (const piece of value) {
      const old = added ? piece : (own[at++] ?? '');
      const digits = piece.split('.')[1]?.length;
      if (!removed) result += /^%.*f$/.test(old) && digits ? `%.${digits}f` : old;
    }
  }
  return [result];
}

function nearest(text: string, others: readonly string[]): string[] {
  const likeness = (other: string): number => {
    const parts = diffChars(text, other, { ignoreCase: true });
    const common = parts.reduce((sum, { added, removed, count }) => sum + (added || removed ? 0 : count), 0);
    return common / (text.length + other.length);
  };
  const ranked = [...new Set(others)]
    .filter((other) => other !== text)
    .map((other) => [other, likeness(other)] as const);
  return ranked
    .sort((a, b) => b[1] - a[1])
    .slice(0, maxWordings)
    .map(([other]) => other);
}
