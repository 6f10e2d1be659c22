// Whether a change makes a program read more like the accepted ones. A change that mends the mistake mostly does, and one
// that only makes up for it mostly spoils a line that was written as the others write it.
import { endOf } from '../../languages/syntax/tree.ts';
import { applyEdits, type Draft, type Edit } from './draft.ts';
import { namesOf } from './mutations/variables.ts';

/** From about -2 to 2, and undefined with no accepted program. */
export type Usualness = (edits: readonly Edit[]) => number | undefined;

const runLengths = new Set([3, 5, 7, 9]);
const longestRun = Math.max(...runLengths);
/** All accepted programs together count for no more than this many. */
const maxWeight = 6;
/** This many characters hold the tokens that share a run with a change. */
const margin = 160;
const tokenPattern = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[-<>=!+*/]=|&&|\|\||\+\+|--|[^\s{}]/g;

/** It compares the runs of tokens that a change adds with those that it removes, by how many programs have each. */
export function measureUsualness(accepted: readonly Draft[]): (draft: Draft) => Usualness {
  const ids = new Map<string, number>();
  const holders = new Map<number, number>();
  for (const other of accepted) {
    for (const run of new Set(runsIn(codeOf(other), namesOf(other), ids)))
      holders.set(run, (holders.get(run) ?? 0) + 1);
  }
  const weight = Math.min(1, maxWeight / accepted.length);
  return (draft) => {
    const [code, names] = [codeOf(draft), namesOf(draft)];
    return (edits) => {
      if (accepted.length === 0 || edits.length === 0) return undefined;
      const from = code.lastIndexOf('\n', Math.min(...edits.map(({ start }) => start)) - margin) + 1;
      const to = code.indexOf('\n', Math.max(...edits.map(({ end }) => end)) + margin);
      const text = code.slice(from, to < 0 ? undefined : to);
      const gains = new Map<number, number>();
      for (const run of runsIn(text, names, ids)) gains.set(run, (gains.get(run) ?? 0) - 1);
      for (const run of runsIn(applyEdits(text, edits, from), names, ids)) gains.set(run, (gains.get(run) ?? 0) + 1);
      const meanSupport = (sign: number): number => {
        const runs = [...gains].filter(([, gain]) => Math.sign(gain) === sign);
        return runs.reduce((sum, [run]) => sum + Math.log1p((holders.get(run) ?? 0) * weight), 0) / (runs.length || 1);
      };
      return meanSupport(1) - meanSupport(-1);
    };
  };
}

/** The text with spaces in place of its comments. */
function codeOf({ text, nodes }: Draft): string {
  const comments = nodes.filter(({ type }) => type.endsWith('comment'));
  return applyEdits(
    text,
    comments.map((node) => ({ start: node.offset, end: endOf(node), text: ' '.repeat(node.text.length) })),
  );
}

/** A hash of each run. A program's own name counts only by how far back in the run it last stood. */
function runsIn(text: string, names: ReadonlySet<string>, ids: Map<string, number>): number[] {
  const tokens: string[] = text.match(tokenPattern) ?? [];
  const codes = tokens.map((token, at) => {
    if (names.has(token))
      return (
        -tokens
          .slice(Math.max(0, at - longestRun), at)
          .reverse()
          .indexOf(token) - 1
      );
    if (!ids.has(token)) ids.set(token, ids.size + 1);
    return ids.get(token) as number;
  });
  const runs: number[] = [];
  for (let first = 0; first < codes.length; first++) {
    let hash = 1;
    for (const [index, code] of codes.slice(first, first + longestRun).entries()) {
      hash = (Math.imul(hash, 1_000_003) + (-code > index ? 0 : code)) | 0;
      if (runLengths.has(index + 1)) runs.push(hash);
    }
  }
  return runs;
}
