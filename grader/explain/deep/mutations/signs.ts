// A minus sign too many, or a difference whose sign should not count.
import type { SyntaxNode } from '../../../languages/syntax/tree.ts';
import { unwrap } from '../../checks/tree.ts';
import { type Candidate, type Draft, type Edit, isNative, replace } from '../draft.ts';
import { change, isBinary, isNumber } from './expressions.ts';

const isDifference = (node: SyntaxNode): boolean => isBinary(node) && node.children[1]?.text === '-';

export function* changeSigns({ grammar, nodes, text }: Draft): Generator<Candidate> {
  const name = isNative(grammar) && /\b(float|double)\b/.test(text) ? 'fabs' : grammar === 'java' ? 'Math.abs' : 'abs';
  const absolute = (side: SyntaxNode): Edit => replace(side, `${name}(${unwrap(side).text})`);
  for (const node of nodes) {
    const [first, second, third] = node.children;
    if (node.type.startsWith('unary_') && first?.text === '-' && second && !isNumber(second))
      yield change('fix-sign', 2.4, replace(first, ''));
    if (!isBinary(node) || !first || !third || !/^([<>]=?|[=!]=)$/.test(second?.text ?? '')) continue;
    const sides = [first, third].filter((side) => isDifference(unwrap(side)) && !/[-+]\s*\d+\W*$/.test(side.text));
    if (sides.length > 0) yield change('fix-distance', 2.6, ...sides.map(absolute));
  }
}
