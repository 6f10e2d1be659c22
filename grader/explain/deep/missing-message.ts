// A program cannot give an answer whose words it does not hold. Accepted programs tell which words are a fixed message.
import type { Cause } from '../../core/explanation.ts';
import { diagnostic } from '../../messages/index.ts';
import { readStart } from '../../util/data.ts';
import { type Draft, isString } from './draft.ts';
import type { Tried } from './lab.ts';
import { prints } from './mutations/statements.ts';
import type { Trace } from './trace.ts';

const maxBytes = 4096;
const printsGap = /^[\w.:]+\W*(\\n|(std::)?endl)?\W*$/;
const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\\.|%\w+/g, ' ')
    .match(/\p{L}{2,}/gu) ?? [];
const wordsIn = ({ nodes }: Draft): Set<string> => new Set(nodes.filter(isString).flatMap(({ text }) => wordsOf(text)));

/** It names the statement that prints last in a test that wants such a message. */
export function findMissingMessage(draft: Draft, accepted: readonly Draft[], traces: readonly Trace[]): Cause[] {
  const own = [...wordsIn(draft)].join('');
  const theirs = accepted.map(wordsIn);
  const lacksWord = ({ test, run }: Tried): boolean => {
    const given = `${readStart(test.input, maxBytes)} ${run.output}`.toLowerCase();
    return wordsOf(run.answer ?? '').some(
      (word) =>
        !own.includes(word) &&
        !given.includes(word) &&
        2 * theirs.filter((each) => each.has(word)).length > theirs.length,
    );
  };
  const lacking = traces.find((each) => each.run.verdict === 'WA' && lacksWord(each));
  const statements = draft.nodes.filter(
    ({ type, text }) => type === 'expression_statement' && prints.test(text) && !printsGap.test(text),
  );
  const line = statements.findLast((each) => lacking?.counts.has(each.line))?.line;
  if (line === undefined) return [];
  return [{ ...diagnostic('message-missing', undefined, { file: draft.file, line }), confidence: 0.65 }];
}
