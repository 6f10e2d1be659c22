// Candidates from an accepted program: its tokens are aligned with the submission's, its names are changed to the
// submission's, and the differences are offered one at a time, then in twos and threes.
import { diffArrays } from 'diff';
import { endOf, type SyntaxNode, walk } from '../../languages/syntax/tree.ts';
import { groupBy } from '../../util/group-by.ts';
import { isBlock } from '../nodes.ts';
import { borrowExpressions } from './borrow-expressions.ts';
import { applyEdits, type Candidate, type Draft, type Edit, isString, lineAt, maxFixLines, withText } from './draft.ts';
import { canSwitch } from './instrument.ts';
import { namesOf, variablesAt, variablesOf } from './mutations/variables.ts';

interface Token extends Edit {
  readonly line: number;
  /** A variable or function that the program itself declares. */
  readonly isName: boolean;
  readonly isSpaced: boolean;
}

/** Tokens of the submission, and those of the accepted program that stand in their place. */
interface Difference {
  readonly at: number;
  readonly removed: readonly Token[];
  readonly added: readonly Token[];
}

const maxTokens = 2000;
/** The farther programs give only single expressions. */
const maxAligned = 6;
const maxAddedTokens = 45;
/** Differences are combined only where there are few, as the combinations are many. */
const maxToCombine = [0, 40, 14, 8];

/** `rank` is 0 for the nearest accepted program. `charge` is told of each parse. */
export async function borrow(
  draft: Draft,
  other: Draft,
  rank: number,
  charge: (ms: number) => void,
): Promise<Candidate[]> {
  const [own, theirs] = [tokensOf(draft), tokensOf(other)];
  if (own.length + theirs.length > 2 * maxTokens) return [];
  const names = matchNames(own, theirs);
  const renamed = theirs.map((token) => (token.isName ? { ...token, text: names.get(token.text) ?? '?' } : token));
  const aligned = rank < maxAligned ? align(own, renamed, ({ text }) => text).differences : [];
  const differences = aligned.map((each) => placed(each, own));
  // A piece is the shortest run of differences that is sound by itself, such as an opening brace with its closing one.
  const pieces: Difference[][] = [];
  for (let first = 0; first < differences.length; first++) {
    for (let last = first; last < Math.min(first + 5, differences.length); last++) {
      const piece = differences.slice(first, last + 1);
      if (!isSmall(piece) || !piece.every((each) => usesKnownNames(draft, each))) break;
      if (!isBalanced(piece) || !isBalancedInLines(draft, piece) || piece.some((each) => isSplice(draft, each)))
        continue;
      charge(draft.nodes.length / 300);
      const changed = await withText(
        draft,
        applyEdits(
          draft.text,
          piece.flatMap((each) => editsOf(draft, each)),
        ),
      );
      if (!changed || errorsIn(changed) > errorsIn(draft) || declaredIn(changed) !== declaredIn(draft)) continue;
      pieces.push(piece);
      if (differences[last + 1]?.removed[0]?.line !== piece[0]?.removed[0]?.line) break;
    }
  }
  const candidates: Candidate[] = [];
  const combine = (chosen: Difference[], count: number): void => {
    if (count > 0) {
      const rarity = 3.2 + rank / 5 + count / 2 + chosen.flatMap(({ added }) => added).length / 40;
      const candidate = {
        code: 'fix-from-accepted',
        rarity,
        edits: chosen.flatMap((each) => editsOf(draft, each)),
        borrowed: true,
      } as const;
      // Each of the many combinations would otherwise take a build of its own.
      if (count === 1 || rank === 0 || canSwitch(draft, candidate)) candidates.push(candidate);
    }
    if (count > 0 && pieces.length > (maxToCombine[count + 1] ?? 0)) return;
    for (const piece of pieces) {
      const isLater = (piece[0]?.at ?? 0) > (chosen.at(-1)?.at ?? -1);
      if (isLater && isSmall([...chosen, ...piece])) combine([...chosen, ...piece], count + 1);
    }
  };
  combine([], 0);
  return [...candidates, ...borrowExpressions(draft, other, rank, names)];
}

function errorsIn({ nodes }: Draft): number {
  return nodes.filter(({ type, text, children }) => type === 'ERROR' || (text === '' && children.length === 0)).length;
}

/** A piece that loses a declaration cannot compile. GCC reports that once for each name, which spoils a shared build. */
function declaredIn(draft: Draft): string {
  return draft.grammar === 'python'
    ? ''
    : String(
        variablesOf(draft)
          .map(({ name }) => name.text)
          .sort(),
      );
}

function tokensOf(draft: Draft): Token[] {
  const { text, root, grammar } = draft;
  const names = namesOf(draft);
  const isWhole = (node: SyntaxNode): boolean =>
    isString(node) || /^char\w*_literal$|comment$|^preproc_(include|def)$/.test(node.type);
  const tokens: Token[] = [];
  for (const node of walk(root, (each) => !isWhole(each))) {
    if (
      (node.children.length > 0 && !isWhole(node)) ||
      /comment$|^preproc_(include|def)$/.test(node.type) ||
      !node.text.trim()
    )
      continue;
    const { line, offset } = node;
    const gap = text.slice(tokens.at(-1)?.end ?? 0, offset);
    if (grammar === 'python' && (gap.includes('\n') || tokens.length === 0)) {
      // The start of a line is a token, which stands for the depth of the line.
      let depth = 0;
      for (let above = node.parent; above; above = above.parent) if (isBlock(above)) depth++;
      const start = offset - (gap.split('\n').at(-1)?.length ?? 0);
      tokens.push({ start, end: offset, text: `\n${'    '.repeat(depth)}`, line, isName: false, isSpaced: false });
    }
    const isName = node.type === 'identifier' && names.has(node.text);
    const isSpaced = gap !== '' && tokens.at(-1)?.end !== offset;
    tokens.push({ start: offset, end: endOf(node), text: node.text, line, isName, isSpaced });
  }
  return tokens;
}

function align(
  own: Token[],
  theirs: Token[],
  keyOf: (token: Token) => string,
): { pairs: Token[][]; differences: Difference[] } {
  const pairs: Token[][] = [];
  const differences: { at: number; removed: Token[]; added: Token[] }[] = [];
  let [mine, other, isOpen] = [0, 0, false];
  for (const { added, removed, count } of diffArrays(own.map(keyOf), theirs.map(keyOf), { maxEditLength: 400 }) ?? []) {
    if (!added && !removed) {
      for (let step = 0; step < count; step++) pairs.push([own[mine++], theirs[other++]] as Token[]);
    } else {
      const at = removed || theirs[other]?.text.startsWith('\n') ? own[mine]?.start : undefined;
      if (!isOpen) differences.push({ at: at ?? own[mine - 1]?.end ?? 0, removed: [], added: [] });
      const open = differences.at(-1);
      if (added) open?.added.push(...theirs.slice(other, other + count));
      else open?.removed.push(...own.slice(mine, mine + count));
      if (added) other += count;
      else mine += count;
    }
    isOpen = added || removed;
  }
  return { pairs, differences };
}

/** A heading or a closing brace that is added between statements changes what the next one does, so it joins that one. */
function placed(difference: Difference, own: readonly Token[]): Difference {
  const { at, removed, added } = difference;
  const index = own.findIndex(({ start }) => start >= at);
  const isBetween = removed.length === 0 && /^[;{}]$/.test(own[index - 1]?.text ?? '');
  const isOpening = /^([{)]|else)$/.test(added.at(-1)?.text ?? '') || added.every(({ text }) => text === '}');
  const next = own[index];
  return isBetween && isOpening && next && next.text !== '}' ? { ...difference, at: next.start } : difference;
}

/** For each of their names, the name of ours that it is most often aligned with. */
function matchNames(own: Token[], theirs: Token[]): Map<string, string> {
  const votes = new Map<string, number>();
  for (const [mine, other] of align(own, theirs, ({ text, isName }) => (isName ? 'name' : text)).pairs) {
    const pair = `${mine?.text} ${other?.text}`;
    if (mine?.isName) votes.set(pair, (votes.get(pair) ?? 0) + 1);
  }
  const names = new Map<string, string>();
  for (const [pair] of [...votes].sort((a, b) => b[1] - a[1])) {
    const [mine = '', other = ''] = pair.split(' ');
    if (!names.has(other) && ![...names.values()].includes(mine)) names.set(other, mine);
  }
  return names;
}

function usesKnownNames(draft: Draft, { at, added }: Difference): boolean {
  const variables = new Set(variablesOf(draft).map(({ name }) => name.text));
  const visible = new Set(variablesAt(draft, at).map(({ name }) => name.text));
  return added.every(({ isName, text }) => !isName || (text !== '?' && (visible.has(text) || !variables.has(text))));
}

function isSmall(differences: readonly Difference[]): boolean {
  const linesOf = (tokens: Token[]): number =>
    new Set(tokens.filter(({ text }) => !/^[{}]$/.test(text)).map(({ line }) => line)).size;
  const [removed, added] = [differences.flatMap((each) => each.removed), differences.flatMap((each) => each.added)];
  return linesOf(removed) <= maxFixLines && linesOf(added) <= maxFixLines && added.length <= maxAddedTokens;
}

/** Half a statement, put at the end of a line. It would join the next line, and pass only by chance. */
function isSplice({ text }: Draft, { at, removed, added }: Difference): boolean {
  return removed.length === 0 && text[at - 1] === ';' && /^(=|return)$/.test(added.at(-1)?.text ?? '');
}

function isBalanced(differences: readonly Difference[], pairs = ['()', '[]', '{}']): boolean {
  const count = (tokens: readonly Token[], bracket?: string): number =>
    tokens.filter(({ text }) => text === bracket).length;
  const net = (bracket?: string): number =>
    differences.reduce((sum, { added, removed }) => sum + count(added, bracket) - count(removed, bracket), 0);
  return pairs.every(([open, close]) => net(open) === net(close));
}

/** A round bracket that is opened on one line and closed on another joins two statements by chance. */
function isBalancedInLines({ text }: Draft, differences: readonly Difference[]): boolean {
  const lines = groupBy(differences, ({ at, removed }) => [lineAt(text, removed[0]?.start ?? at)]);
  return [...lines.values()].every((onLine) => isBalanced(onLine, ['()']));
}

/** One edit for each line that loses tokens. */
function editsOf({ text: source }: Draft, { at, removed, added }: Difference): Edit[] {
  const code = added.map(({ text, isSpaced }, index) => (isSpaced && index > 0 ? ` ${text}` : text)).join('');
  // Words must not run together, and a statement is set off from its neighbours.
  const gap = (left = '', right = ''): string =>
    /^(\w\w|[;{}]\S|\)[\w{]|[-+]{2})$/.test(left.slice(-1) + right.slice(0, 1)) ? ' ' : '';
  const between = (start: number, end: number): Edit => {
    const text = code
      ? gap(source[start - 1], code) + code + gap(code, source[end])
      : gap(source[start - 1], source[end]);
    return { start, end, text };
  };
  if (removed.length === 0)
    return [code.startsWith('\n') ? { start: at, end: at, text: `${code}\n` } : between(at, at)];
  return [...new Set(removed.map(({ line }) => line))].map((line, index) => {
    const onLine = removed.filter((token) => token.line === line);
    const [start, end] = [onLine[0]?.start ?? at, onLine.at(-1)?.end ?? at];
    return index > 0 ? { start, end, text: '' } : between(start, end);
  });
}
