// An `if` whose branches are incomplete, or in the wrong order.
import { ancestorOf, childAt, endOf, namedChildren, type SyntaxNode } from '../../../languages/syntax/tree.ts';
import { statementsOf, unwrap } from '../../checks/tree.ts';
import { isBlock, isLoop, prints } from '../../nodes.ts';
import { type Candidate, type Draft, insert, replace } from '../draft.ts';
import { change } from './expressions.ts';
import { isSimple, neighbour } from './statements.ts';

const maxAnswers = 4;

export function* changeBranches(draft: Draft): Generator<Candidate> {
  for (const node of draft.nodes) {
    if (node.type === 'if_statement')
      yield* [...changeIf(draft, node), ...addElse(draft, node), ...swapConditions(node)];
  }
}

/** An `if` and its `else if` may each have the other's condition. */
function* swapConditions(node: SyntaxNode): Generator<Candidate> {
  const other = childAt(node, 'alternative');
  const [first, second] = [node, other?.type === 'else_clause' ? namedChildren(other)[0] : other].map((each) =>
    each && /^(if_statement|elif_clause)$/.test(each.type) ? childAt(each, 'condition') : undefined,
  );
  if (first && second) yield change('fix-condition', 4.2, replace(first, second.text), replace(second, first.text));
}

/** An `if` that gives an answer may lack an `else` with one of the program's other answers. */
function* addElse({ grammar, nodes }: Draft, node: SyntaxNode): Generator<Candidate> {
  const isAnswer = (each: SyntaxNode): boolean => isSimple(each) && prints.test(each.text) && !each.text.includes('\n');
  const own = statementsOf(childAt(node, 'consequence')).find(isAnswer);
  if (!own || grammar === 'python' || childAt(node, 'alternative')) return;
  const others = new Set(nodes.flatMap((each) => (isAnswer(each) && each.text !== own.text ? each.text : [])));
  for (const text of [...others].slice(0, maxAnswers))
    yield change('fix-missing-case', 2.9, insert(endOf(node), ` else ${text}`));
}

function* changeIf({ grammar }: Draft, node: SyntaxNode): Generator<Candidate> {
  const keyword = node.children[0] as SyntaxNode;
  if (childAt(node, 'alternative') === undefined && node.parent && isBlock(node.parent)) {
    yield change('fix-statement', 4.5, replace(keyword, 'while'));
  }
  const otherwise = childAt(node, 'alternative')?.children[0];
  // A loop that counts the items of one kind at the start must stop at the first other one.
  const isWholeBody =
    node.field === 'body' || (node.parent?.field === 'body' && namedChildren(node.parent).length === 1);
  if (!otherwise && isWholeBody && grammar !== 'python' && ancestorOf(node, isLoop))
    yield change('fix-missing-statement', 3, insert(endOf(node), ' else break;'));
  if (otherwise?.text === 'else' && grammar !== 'python') yield change('fix-statement', 3.6, replace(otherwise, ''));
  // An `else` after `a > b` also takes the case that the two are equal.
  const [left, sign, right, more] = unwrap(childAt(node, 'condition'))?.children ?? [];
  if (
    otherwise?.text === 'else' &&
    /^[<>]$/.test(sign?.text ?? '') &&
    !more &&
    !/^else\s+if\b/.test(otherwise.parent?.text ?? '')
  ) {
    const reversed = `${left?.text} ${sign?.text === '<' ? '>' : '<'} ${right?.text}`;
    yield change(
      'fix-equal-case',
      2.4,
      replace(otherwise, grammar === 'python' ? `elif ${reversed}` : `else if (${reversed})`),
    );
  }
  if (otherwise?.text === 'elif') yield change('fix-statement', 3.6, replace(otherwise, 'if'));
  let end = node;
  for (let other = childAt(end, 'alternative'); other && grammar !== 'python'; other = childAt(end, 'alternative')) {
    end = other.type === 'else_clause' ? (namedChildren(other)[0] ?? other) : other;
  }
  const next = neighbour(node, 1);
  if (!next || end.type !== 'if_statement' || next.type.endsWith('declaration')) return;
  if (grammar !== 'python') yield change('fix-else', 2, insert(next.offset, 'else '));
  else if (next.type === 'if_statement') yield change('fix-else', 2, insert(next.offset, 'el'));
}
