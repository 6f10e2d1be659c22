// A statement that is missing, superfluous or in the wrong place.
import { ancestorOf, childAt, endOf, findAll, namedChildren, type SyntaxNode } from '../../../languages/syntax/tree.ts';
import { functionOf, isBlock, isFunction, isLoop, prints } from '../../nodes.ts';
import { type Candidate, type Draft, type Edit, insert, isNative, replace } from '../draft.ts';
import { isEnded } from './declarations.ts';
import { change, isAssignment, isSubscript } from './expressions.ts';
import { isInteger, isNumeric, namesOf, variableOf, variablesAt } from './variables.ts';

export const isSimple = ({ type }: SyntaxNode): boolean => /^(expression|return|break|continue)_statement$/.test(type);
const gaps = [' ', '\\n'];
const printOf = ({ grammar }: Draft, text: string): string =>
  ({
    c: `printf("${text}");`,
    cpp: `std::cout << "${text}";`,
    java: `System.out.print("${text}");`,
    python: 'print()',
  })[grammar];

export function* changeStatements(draft: Draft): Generator<Candidate> {
  for (const node of draft.nodes) {
    if (isSimple(node)) yield* changeSimple(draft, node);
    if (isLoop(node)) yield* changeLoop(draft, node);
    if (isFunction(node)) yield* changeFunction(draft, node);
    if (draft.grammar !== 'python' && isBareBody(node)) yield* changeBareBody(draft, node);
  }
}

export function removesPrint({ text }: Draft, { code, edits }: Candidate): boolean {
  return code === 'fix-extra-statement' && prints.test(text.slice(edits[0]?.start));
}

/** The body of a loop, an `if` or an `else`, with no braces. */
function isBareBody(node: SyntaxNode): boolean {
  const isElse = node.parent?.type === 'else_clause' || node.field === 'alternative';
  if (isElse) return node.type === 'expression_statement';
  return /^(body|consequence)$/.test(node.field ?? '') && !isBlock(node);
}

/** The statements that follow may have been meant to belong to it. */
function* changeBareBody({ text }: Draft, node: SyntaxNode): Generator<Candidate> {
  if (node.text === ';') return yield change('fix-statement', 0.5, replace(node, ''));
  let last = ancestorOf(node, ({ parent }) => !!parent && isBlock(parent));
  if (!last || endOf(last) !== endOf(node)) return;
  const columnOf = ({ offset }: SyntaxNode): number => offset - text.lastIndexOf('\n', offset - 1);
  const outer = columnOf(last);
  for (const rarity of [2, 2.8, 3.6]) {
    last &&= neighbour(last, 1);
    if (!last) return;
    const edits = [insert(node.offset, '{ '), insert(endOf(last), ' }')];
    // Braces are only the likely mistake where the layout shows that they were meant.
    yield columnOf(last) > outer ? change('fix-braces', rarity, ...edits) : change('fix-place', rarity + 2, ...edits);
  }
}

function* changeSimple(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const { text, parent } = node;
  const python = draft.grammar === 'python';
  // Java refuses a path that lacks its `return`, or a variable's first value.
  const target = variableOf(draft, node.children[0]?.children[0] ?? node);
  const isFirstValue = /^\w+\s*=[^=]/.test(text) && !target?.declarator.text.includes('=');
  if (draft.grammar === 'java' && (node.type === 'return_statement' || isFirstValue)) return;
  const isAlone = python ? namedChildren(parent).length === 1 : !!parent && !isBlock(parent);
  const removal = replace(node, isAlone ? (python ? 'pass' : ';') : '');
  yield change('fix-extra-statement', prints.test(text) ? 2.2 : 3.5, removal);
  const next = neighbour(node, 1);
  if (next && prints.test(text) && prints.test(next.text))
    yield change('fix-extra-statement', 2.8, removal, replace(next, python ? 'pass' : ''));
  if (!isAlone && prints.test(text) && !python && ancestorOf(node, isLoop))
    for (const gap of gaps) yield change('fix-text', 3.1, after(draft, node, printOf(draft, gap)));
  if (next && isSimple(next)) yield change('fix-place', 3.5, replace(node, next.text), replace(next, text));
  if (next && !isSimple(next)) yield change('fix-place', 4, removal, after(draft, next, text));
  if (next && isLoop(next)) yield change('fix-place', 2.5, removal, ...atStartOf(draft, next, text));
  const owner = parent && isBlock(parent) ? parent.parent : undefined;
  if (owner && (isLoop(owner) || owner.type === 'if_statement')) {
    yield change('fix-place', next ? 4 : 2.5, removal, after(draft, owner, text));
    if (isLoop(owner)) yield change('fix-place', 3.5, removal, before(draft, owner, text));
  }
  const previous = neighbour(node, -1);
  if (previous && !isSimple(previous) && !previous.type.endsWith('declaration')) {
    yield change('fix-place', 4, removal, before(draft, previous, text));
  }
  const last = namedChildren(childAt(previous, 'body') ?? childAt(previous, 'consequence')).at(-1);
  if (last?.parent && isBlock(last.parent) && !/^(break|continue|return)_/.test(last.type))
    yield change('fix-place', 3, removal, after(draft, last, text));
  if (node.type !== 'expression_statement') return;
  const endsBranch =
    !next && ancestorOf(node, (above) => isLoop(above) || above.type === 'if_statement')?.type === 'if_statement';
  const follow = (jump: string): Edit => {
    if (python)
      return parent?.line === parent?.parent?.line ? insert(endOf(node), `; ${jump}`) : after(draft, node, jump);
    return isAlone ? replace(node, `{ ${text} ${jump}; }`) : after(draft, node, `${jump};`);
  };
  if ((endsBranch && ancestorOf(node, isLoop)) || /^(case_|switch_block_)/.test(parent?.type ?? ''))
    yield change('fix-missing-statement', 3, follow('break'));
  // A branch that gives the answer may have to skip what follows it.
  if (endsBranch && prints.test(text)) {
    const exit = exitFrom(draft, functionOf(node));
    for (const jump of ancestorOf(node, isLoop) ? ['continue', exit] : [exit])
      yield change('fix-missing-exit', 3, follow(jump));
  }
  const callee = /^(\w+)\s*\(/.exec(text)?.[1];
  if (callee && !prints.test(text) && !next) yield change('fix-return', 1.9, replace(node, `return ${text}`));
  if (callee && namesOf(draft).has(callee) && next?.type === 'return_statement')
    yield change('fix-result-dropped', 1.5, replace(node, `return ${text}`));
  const [left, sign, value] = node.children[0]?.children ?? [];
  if (left && value && sign?.text === '=' && (isSubscript(value) || variableOf(draft, value)))
    yield change('fix-assignment-reversed', 3.8, replace(left, value.text), replace(value, left.text));
  if (python && /^print\(.*\)$/.test(text)) {
    yield change('fix-prints', 3, replace(node, `return ${text.slice(6, -1)}`));
    for (const end of ['""', '" "']) yield change('fix-text', 3, insert(endOf(node) - 1, `, end=${end}`));
  }
  // As in `s.strip()`, whose result is thrown away.
  const [, receiver] = /^(\w+)\.\w+\(/.exec(text) ?? [];
  if (python && receiver) yield change('fix-statement', 3, replace(node, `${receiver} = ${text}`));
}

function exitFrom({ grammar }: Draft, owner: SyntaxNode | undefined): string {
  if (grammar === 'python') return owner ? 'return' : 'exit()';
  return /^[^(]*\bvoid\b/.test(owner?.text ?? '') ? 'return' : 'return 0';
}

function* changeLoop(draft: Draft, loop: SyntaxNode): Generator<Candidate> {
  const [keyword] = loop.children;
  if (keyword?.text === 'while' && !/\b(break|continue)\b/.test(loop.text))
    yield change('fix-needless-loop', 3.6, replace(keyword, 'if'));
  const end = draft.grammar === 'python' ? '' : ';';
  const visible = variablesAt(draft, loop.offset);
  const targets = findAll(loop, 'assignment_expression', 'update_expression', 'assignment', 'augmented_assignment').map(
    (node) => (isAssignment(node) ? childAt(node, 'left') : namedChildren(node)[0]) as SyntaxNode,
  );
  const written = new Set(targets.map((target) => variableOf(draft, target)?.name.text));
  const counters = visible.filter((variable) => written.has(variable.name.text) && isNumeric(variable));
  for (const { name } of counters) {
    for (const value of [0, 1]) {
      yield change('fix-reset', 2.7 + value, before(draft, loop, `${name.text} = ${value}${end}`));
      yield change('fix-reset', 2.9 + value / 2, ...atStartOf(draft, loop, `${name.text} = ${value}${end}`));
    }
  }
  const body = childAt(loop, 'body');
  const last = body && isBlock(body) ? namedChildren(body).at(-1) : undefined;
  if (last && loop.type === 'while_statement') {
    const tested = visible.filter((each) => isInteger(each) && !written.has(each.name.text));
    for (const { name } of tested.filter(({ name }) => childAt(loop, 'condition')?.text.includes(name.text))) {
      for (const step of ['+= 1', '-= 1'])
        yield change('fix-missing-statement', 1.5, after(draft, last, `${name.text} ${step}${end}`));
    }
  }
  if (body && isBlock(body) && draft.grammar !== 'python' && loop.type !== 'do_statement') yield* moveBrace(loop, body);
  if (/print|cout|put/.test(loop.text)) yield change('fix-text', 2, after(draft, loop, printOf(draft, '\\n')));
  if (last && !isSimple(last) && /print|cout|put/.test(last.text) && draft.grammar !== 'python')
    yield change('fix-text', 2.4, after(draft, last, printOf(draft, ' ')));
  if (!isNative(draft.grammar)) return;
  const start = childAt(loop, 'initializer');
  const counter = start && isAssignment(start) ? variableOf(draft, start.children[0] as SyntaxNode) : undefined;
  if (start && counter?.scope === draft.root) yield change('fix-global', 1.5, insert(start.offset, `${counter.type} `));
  for (const array of targets.filter(isSubscript).map(({ children }) => children[0] as SyntaxNode)) {
    if (variableOf(draft, array)?.type !== 'char[]') continue;
    for (const { name } of visible.filter(isInteger)) {
      const rarity = (written.has(name.text) ? 1.2 : 2) + (isEnded(draft, array.text) ? 2 : 0);
      yield change('fix-terminator', rarity, after(draft, loop, `${array.text}[${name.text}] = '\\0';`));
    }
  }
}

/** The loop's closing brace may stand some statements too early or too late. One simple statement is moved by itself. */
function* moveBrace(loop: SyntaxNode, body: SyntaxNode): Generator<Candidate> {
  const removal = replace(body.children.at(-1) as SyntaxNode, '');
  const inside = namedChildren(body);
  let next: SyntaxNode | undefined = loop;
  for (const count of [1, 2, 3]) {
    next &&= neighbour(next, 1);
    if (next?.type.endsWith('declaration') || next?.type === 'return_statement') next = undefined;
    if (next && (count > 1 || !isSimple(next))) yield change('fix-loop-end', 3.4, removal, insert(endOf(next), ' }'));
    const first = inside.length > count ? inside.at(-count) : undefined;
    if (first && (count > 1 || !isSimple(first)))
      yield change('fix-loop-end', 3.4, removal, insert(first.offset, '} '));
  }
}

/** A first line for the smallest case, or a last one for when nothing else has returned. */
function* changeFunction(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const python = draft.grammar === 'python';
  const body = childAt(node, 'body');
  const statements = namedChildren(body).filter(({ text }) => !/^["']/.test(text));
  const [first, last] = [statements[0], statements.at(-1)];
  if (
    !body ||
    !first ||
    !last ||
    !/\breturn\b *[^;\s]/.test(body.text) ||
    /\bmain\s*\(/.test(node.text.split('{')[0] ?? '')
  )
    return;
  const parameters = variablesAt(draft, body.offset).filter(({ name }) => name.offset > node.offset);
  const returned = findAll(body, 'return_statement').map((each) => namedChildren(each)[0]?.text ?? '');
  const truths = returned.some((each) => /^(true|false)$/i.test(each));
  const constants = truths ? (python ? ['False', 'True'] : ['false', 'true']) : python ? ['0', '1', '[]'] : ['0', '1'];
  for (const { name } of parameters.filter(isInteger)) {
    const cases = python
      ? [`if not ${name.text}:`, `if ${name.text} < 2:`]
      : [`if (${name.text} < 2)`, `if (${name.text} == 0)`];
    for (const start of cases)
      for (const value of constants)
        yield change('fix-special-case', 2.9, before(draft, first, `${start} return ${value}${python ? '' : ';'}`));
  }
  // A text or list of one item or none often is its own result.
  for (const { name, type } of truths ? [] : parameters) {
    const isReturned = python || childAt(node, 'type')?.text === type;
    const length = python ? `len(${name.text})` : type.endsWith(']') ? `${name.text}.length` : `${name.text}.length()`;
    const guard = python ? `if ${length} < 2: return ${name.text}` : `if (${length} < 2) return ${name.text};`;
    if (isReturned && (python || /string$|\]$/i.test(type)))
      yield change('fix-special-case', 3, before(draft, first, guard));
  }
  const lengths = python ? parameters.map(({ name }) => `len(${name.text})`) : [];
  // Mending a return that is there goes before adding one, which would only get round it.
  for (const exit of python ? findAll(body, 'return_statement') : [])
    for (const value of [...constants, ...lengths])
      yield change('fix-result', /^return( None)?$/.test(exit.text) ? 1.2 : 2.4, replace(exit, `return ${value}`));
  if (last.type === 'return_statement' || draft.grammar === 'java') return;
  const names = variablesAt(draft, endOf(last) - 1).filter(
    ({ name, scope }) => name.offset > node.offset && endOf(scope) >= endOf(body),
  );
  for (const value of [...constants, '-1', ...lengths, ...names.map(({ name }) => name.text)])
    yield change('fix-return', 2.4, after(draft, last, `return ${value}${python ? '' : ';'}`));
}

export function neighbour(node: SyntaxNode, step: 1 | -1): SyntaxNode | undefined {
  const { parent } = node;
  const siblings = parent && (isBlock(parent) || parent.type === 'module') ? namedChildren(parent) : [];
  return siblings[siblings.indexOf(node) + step];
}

/** What parts a new statement from this one. In braces it shares the line, so that no line's number changes. */
function separator({ grammar, text }: Draft, { offset }: SyntaxNode): string {
  return grammar === 'python'
    ? `\n${/^\s*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset))?.[0]}`
    : ' ';
}

function before(draft: Draft, node: SyntaxNode, statement: string): Edit {
  return insert(node.offset, statement + separator(draft, node));
}

export function after(draft: Draft, node: SyntaxNode, statement: string): Edit {
  return insert(endOf(node), separator(draft, node) + statement);
}

function atStartOf(draft: Draft, loop: SyntaxNode, statement: string): Edit[] {
  const body = childAt(loop, 'body');
  const first = body && isBlock(body) ? namedChildren(body)[0] : undefined;
  return first ? [before(draft, first, statement)] : [];
}
