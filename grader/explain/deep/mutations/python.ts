// Changes that only Python needs: list methods, copies and indentation.
import { ancestorOf, childAt, endOf, namedChildren, type SyntaxNode } from '../../../languages/syntax/tree.ts';
import { isFunction, isLoop } from '../../nodes.ts';
import { type Candidate, type Draft, type Edit, insert, lastLineOf, maxFixLines, replace } from '../draft.ts';
import { calleeOf, change } from './expressions.ts';
import { variablesOf } from './variables.ts';

const inPlace = /^(\w+)\.(sort|reverse|append|extend|insert|remove)$/;

export function* changePython(draft: Draft): Generator<Candidate> {
  for (const node of draft.grammar === 'python' ? draft.nodes : []) {
    const { type, parent, text } = node;
    if (!parent) continue;
    if (type === 'call') yield* changeCall(draft, node, parent);
    if (type === 'attribute' && node.field !== 'function' && !text.startsWith('self.')) {
      const [, open, , close] = parent.type === 'subscript' ? parent.children : [];
      if (open && close) yield change('fix-statement', 0.8, replace(open, '('), replace(close, ')'));
      else yield change('fix-statement', 1, insert(endOf(node), '()'));
    }
    const isAdded = node.field === 'right' && /^\+=?$/.test(parent.children[1]?.text ?? '');
    if (isAdded && /^(identifier|subscript|call)$/.test(type) && /\[\]/.test(draft.text))
      yield change('fix-list-item', 2, replace(node, `[${text}]`));
    if (node.field === 'right' && parent.type === 'for_statement' && type === 'identifier') {
      if (new RegExp(`\\b${text}\\.(remove|pop|append|insert)\\(`).test(parent.text))
        yield change('fix-copy', 1.5, replace(node, `list(${text})`));
      if (parent.text.includes(`${text}[${childAt(parent, 'left')?.text}`))
        yield change('fix-statement', 1.5, replace(node, `range(len(${text}))`));
    }
    const tested =
      node.field === 'condition' &&
      /^(\w+) *(?:==|is) *(?:\(\)|\[\]|""|'')(?: +(?:and|or) +(?:\1 *(?:==|is) *)?(?:\(\)|\[\]|""|''))*$/.exec(
        text,
      )?.[1];
    if (tested) yield change('fix-empty', 1, replace(node, `not ${tested}`));
    if (parent.type === 'return_statement' && /^(call|identifier)$/.test(type))
      for (const kind of ['list', 'tuple']) yield change('fix-type', 3.2, replace(node, `${kind}(${text})`));
    if (isFunction(node)) yield* startVariables(draft, node);
    if (/^(if|for|while)_statement$|^else_clause$/.test(type)) yield* changeDepth(draft, node);
  }
}

function* changeCall(draft: Draft, call: SyntaxNode, parent: SyntaxNode): Generator<Candidate> {
  const callee = calleeOf(call);
  const [, list] = inPlace.exec(callee) ?? [];
  // Such a method changes the list and gives None.
  if (list && parent.type === 'return_statement')
    yield change('fix-statement', 0.7, replace(parent, `${call.text}\n${indentOf(draft, parent)}return ${list}`));
  if (list && parent.type.endsWith('assignment')) yield change('fix-statement', 0.7, replace(parent, call.text));
  if (/^sorted$|\.sort$/.test(callee) && !call.text.includes('reverse')) {
    const comma = namedChildren(childAt(call, 'arguments')).length > 0 ? ', ' : '';
    yield change('fix-argument', 2, insert(endOf(call) - 1, `${comma}reverse=True`));
  }
  if (/^(map|filter|zip|reversed|range)$|\.(keys|values|items)$/.test(callee) && !/^for_/.test(parent.type))
    yield change('fix-type', 2, replace(call, `list(${call.text})`));
  if (/^(sorted|reversed|list|int|str)$/.test(callee) && parent.type === 'expression_statement') {
    const [first] = namedChildren(childAt(call, 'arguments'));
    if (first?.type === 'identifier') yield change('fix-result-dropped', 1, insert(call.offset, `${first.text} = `));
  }
  if (callee === 'len' && parent.type === 'for_statement')
    yield change('fix-statement', 0.7, replace(call, `range(${call.text})`));
  if (callee === 'print' && parent.type === 'return_statement')
    yield change('fix-prints', 0.7, replace(call, call.text.slice('print'.length)));
}

/** A start value for each variable that first gets one inside a loop or a branch. */
function* startVariables(draft: Draft, owner: SyntaxNode): Generator<Candidate> {
  const body = childAt(owner, 'body');
  const seen = new Set<string>();
  for (const { name, scope } of variablesOf(draft)) {
    if (scope !== owner || seen.size === seen.add(name.text).size || name.parent?.type !== 'assignment') continue;
    const top = ancestorOf(name, ({ parent }) => parent === body);
    if (!top || top.type === 'expression_statement') continue;
    const lengths = namedChildren(childAt(owner, 'parameters')).map(({ text }) => `len(${text})`);
    for (const value of ['0', '[]', 'False', ...lengths])
      yield change('fix-unset', 1.8, insert(top.offset, `${name.text} = ${value}\n${indentOf(draft, top)}`));
  }
}

/** A short statement, or an `else`, that ends a loop's body moves out of the loop. */
function* changeDepth(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const statement = node.type === 'else_clause' ? node.parent : node;
  const loop = statement?.parent?.parent;
  if (!loop || !isLoop(loop) || namedChildren(statement?.parent).at(-1) !== statement) return;
  const extra = indentOf(draft, node).length - indentOf(draft, loop).length;
  if (lastLineOf(node) - node.line >= maxFixLines || namedChildren(statement?.parent)[0] === node) return;
  const starts = [...node.text.matchAll(/\n(?=[ \t]+\S)/g)].map(({ index }) => node.offset + index + 1);
  const edits = [node.offset - extra, ...starts].map((start): Edit => ({ start, end: start + extra, text: '' }));
  // The empty edit tells the search that the change also matters to a test that never enters the loop.
  yield change('fix-place', 2, insert(loop.offset, ''), ...edits);
}

function indentOf({ text }: Draft, { offset }: SyntaxNode): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1))?.[0] ?? '';
}
