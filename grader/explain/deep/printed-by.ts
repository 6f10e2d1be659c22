// Finds the statement that printed the first wrong character of an output. The program is run with a mark in its
// output before and after each statement that prints.
import type { Cause } from '../../core/explanation.ts';
import { endOf, type SyntaxNode } from '../../languages/syntax/tree.ts';
import { diagnostic } from '../../messages/index.ts';
import { readAll, sizeOf } from '../../util/data.ts';
import { groupBy } from '../../util/group-by.ts';
import { isExact, unitOf } from '../evidence.ts';
import { prints } from '../nodes.ts';
import { separators, trailingSpace } from '../output/readings.ts';
import { applyEdits, type Draft, type Edit, insert } from './draft.ts';
import type { Lab, Tried } from './lab.ts';

const maxTests = 20;
const maxAnswerBytes = 4096;
/** Before a statement, with its line, and after it, with none. */
const mark = /@grader(\d*);/;

/** One cause for each line, with the tests on which it prints the first wrong character. Its runs take about `shareMs`. */
export async function findWrongPrints(
  lab: Lab,
  draft: Draft,
  tried: readonly Tried[],
  shareMs: number,
): Promise<Cause[]> {
  const { judging } = lab.job.problem;
  const wrong = tried.flatMap(({ test, run }) => {
    const isCompared = isExact(unitOf(judging, test.name));
    const isShort = !!test.answer && sizeOf(test.answer) <= maxAnswerBytes;
    return run.verdict === 'WA' && isCompared && isShort ? { test, answer: test.answer } : [];
  });
  if (judging.task !== 'batch' || wrong.length === 0) return [];
  const statements = draft.nodes.filter(({ type, text }) => type === 'expression_statement' && prints.test(text));
  const edits = statements.flatMap((statement) => markStatement(draft, statement));
  const program = edits.length > 0 && (await lab.build(lab.withText(draft.file, applyEdits(draft.text, edits))));
  if (!program) return [];
  const found: { name: string; line: number }[] = [];
  const stopAtMs = lab.spentMs + shareMs;
  for (const { test, answer } of wrong.slice(0, maxTests)) {
    if (lab.spentMs > stopAtMs) break;
    const output = await lab.outputOf(program, test);
    const isSpaceCompared = /^(exact|bytes)$/.test(unitOf(judging, test.name) ?? '');
    const { line, character = '' } = findFirstWrong(output, readAll(answer).toString(), isSpaceCompared) ?? {};
    // A sign that the statement does not itself write was put into the text somewhere else.
    const isPassedOn =
      separators.test(character) &&
      !draft.nodes.some((node) => node.line === line && /^["']/.test(node.text) && node.text.includes(character));
    if (line && !isPassedOn) found.push({ name: test.name, line });
  }
  return [...groupBy(found, ({ line }) => [line]).values()]
    .sort((a, b) => b.length - a.length)
    .map((group) => ({
      ...diagnostic('wrong-output-here', undefined, { file: draft.file, line: group[0]?.line }),
      confidence: 0.45,
      tests: group.map(({ name }) => name),
    }));
}

/** The marks go through the statement's own stream, so that buffers keep them in order. */
function markStatement({ grammar }: Draft, statement: SyntaxNode): Edit[] {
  const stream = /^(std::)?cout/.exec(statement.text)?.[0];
  const print = (line: number | ''): string => {
    const text = `"@grader${line};"`;
    if (grammar === 'python') return `print(end=${text})`;
    return stream ? `${stream} << ${text};` : `${grammar === 'java' ? 'System.out.print' : 'printf'}(${text});`;
  };
  const [before, after] =
    grammar === 'python'
      ? [`${print(statement.line)}; `, `; ${print('')}`]
      : [`{${print(statement.line)}`, `${print('')}}`];
  return [insert(statement.offset, before), insert(endOf(statement), after)];
}

/** Where something is missing, it is the line that printed the character before the gap. */
export function findFirstWrong(
  marked: string,
  wanted: string,
  isSpaceCompared = false,
): { line?: number; character?: string } | undefined {
  const open: number[] = [];
  const lines: (number | undefined)[] = [];
  let got = '';
  for (const [index, piece] of marked.split(mark).entries()) {
    if (index % 2 === 0) {
      got += piece;
      while (lines.length < got.length) lines.push(open.at(-1));
    } else if (piece) open.push(Number(piece));
    else open.pop();
  }
  const isGap = (character?: string): boolean => !character?.trim();
  const pastGap = (text: string, from: number): number => {
    let at = from;
    while (at < text.length && isGap(text[at])) at++;
    return at;
  };
  for (let [at, other] = [pastGap(got, 0), pastGap(wanted, 0)]; at < got.length || other < wanted.length; ) {
    const [next, nextWanted] = [pastGap(got, at), pastGap(wanted, other)];
    if (isGap(got[at]) && isGap(wanted[other]) && next < got.length) [at, other] = [next, nextWanted];
    if (got[at] === wanted[other]) [at, other] = [at + 1, other + 1];
    else if (next === got.length && nextWanted === wanted.length) break;
    else {
      const resumes = got[next] === wanted[nextWanted];
      const isMissing = isGap(got[at]) ? !resumes : isGap(wanted[other]) && resumes;
      return isMissing ? { line: lines[at - 1] } : { line: lines[at], character: got[at] };
    }
  }
  const trailing = isSpaceCompared && wanted.search(trailingSpace) < 0 ? got.search(trailingSpace) : -1;
  return trailing < 0 ? undefined : { line: lines[trailing] };
}
