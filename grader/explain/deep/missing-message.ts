// A program cannot give an answer whose words it does not hold. Accepted programs tell which words are a fixed message.
// A program that solves another task lacks them too, so this is listed, and is never the explanation.
import type { Cause } from '../../core/explanation.ts';
import { diagnostic } from '../../messages/index.ts';
import { readStart } from '../../util/data.ts';
import { prints } from '../nodes.ts';
import { type Draft, isString } from './draft.ts';
import type { Tried } from './lab.ts';
import { wordsOf } from './mutations/text.ts';
import type { Trace } from './trace.ts';

const maxBytes = 4096;
const printsGap = /^[\w.:]+\W*(\\n|(std::)?endl)?\W*$/;
const wordsIn = ({ nodes }: Draft): Set<string> =>
  new Set(
    nodes
      .filter((node) => isString(node) || node.type === 'preproc_arg')
      .flatMap(({ text }) => wordsOf(text.toLowerCase())),
  );

/** It names the print that went wrong in a test that wants such a message. Where that is not known, it names the last. */
export function findMissingMessage(
  draft: Draft,
  accepted: readonly Draft[],
  traces: readonly Trace[],
  wrongPrints: readonly Cause[],
): Cause[] {
  const own = [...wordsIn(draft)].join('');
  const theirs = accepted.map(wordsIn);
  const isMessage = (word: string): boolean => 2 * theirs.filter((each) => each.has(word)).length > theirs.length;
  const lacksWord = ({ test, run }: Tried): boolean => {
    const known = `${own} ${readStart(test.input, maxBytes)} ${run.output}`.toLowerCase();
    return wordsOf(run.answer?.toLowerCase() ?? '').some((word) => !known.includes(word) && isMessage(word));
  };
  const lacking = traces.find((each) => each.run.verdict === 'WA' && lacksWord(each));
  if (!lacking) return [];
  const last = draft.nodes.findLast(
    ({ type, text, line }) =>
      type === 'expression_statement' && prints.test(text) && !printsGap.test(text) && lacking.counts.has(line),
  );
  const line = (wrongPrints.find(({ tests }) => tests?.includes(lacking.test.name))?.location ?? last)?.line;
  return line
    ? [{ ...diagnostic('message-missing', undefined, { file: draft.file, line }), confidence: 0.56, fixes: [] }]
    : [];
}
