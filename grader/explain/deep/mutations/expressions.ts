// Small changes within an expression: operators, bounds, constants and names.
import { ancestorOf, childAt, endOf, namedChildren, type SyntaxNode } from '../../../languages/syntax/tree.ts';
import type { FixCode } from '../../../messages/catalogue/explain-deep.ts';
import { isLoop } from '../../nodes.ts';
import { likeness } from '../../output/readings.ts';
import { type Candidate, type Draft, type Edit, insert, isNative, isString, replace } from '../draft.ts';
import { isInteger, isNumeric, isUnsetAt, variableOf, variablesAt } from './variables.ts';

const comparisons = ['<', '<=', '>', '>=', '==', '!='];
const otherBound: Readonly<Record<string, string>> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };
const stepOfOtherBound: Readonly<Record<string, string>> = { '<': '+', '<=': '-', '>': '-', '>=': '+' };
/** Any of a group may be written for another. */
const lookAlikes = [
  ...['&& ||', 'and or', '+ -', '* /', '/ %', '+ *', '++ --', '+= -=', '+= *=', '/= %=', '= +=', '& && %', '| ||'],
  ...['true false', 'True False', 'min max', 'floor ceil round', 'abs fabs', 'break continue'],
].map((group) => group.split(' '));
const pythonLookAlikes = ['/ //', '// %', '/= //=', '^ **', '* **', 'int float round', 'is ==', 'append extend'].map(
  (group) => group.split(' '),
);
const maxOtherNames = 6;
const knownConstants = new WeakMap<Draft, string[]>();

export const isBinary = ({ type }: SyntaxNode): boolean =>
  /^(binary_expression|(binary|boolean|comparison)_operator)$/.test(type);
const operatorOf = (node?: SyntaxNode): string => (node && isBinary(node) && node.children[1]?.text) || '';
export const isNumber = ({ type }: SyntaxNode): boolean => /^(number_literal|integer|float|decimal_\w+)$/.test(type);
export const isSubscript = ({ type }: SyntaxNode): boolean => /^(subscript(_expression)?|array_access)$/.test(type);
export const isAssignment = ({ type }: SyntaxNode): boolean => /assignment(_expression)?$/.test(type);
export const calleeOf = (call?: SyntaxNode): string => (childAt(call, 'function') ?? childAt(call, 'name'))?.text ?? '';

export function change(code: FixCode, rarity: number, ...edits: Edit[]): Candidate {
  return { code, rarity, edits };
}

export function* changeExpressions(draft: Draft): Generator<Candidate> {
  for (const node of draft.nodes) {
    if (node.children.length === 0) yield* changeToken(draft, node);
    if (isBinary(node) && node.children.length === 3) yield* changeBinary(draft, node);
    if (isNumber(node)) yield* changeNumber(draft, node);
    if (node.named) yield* changeValue(draft, node);
    if (node.type === 'argument_list') yield* changeArguments(node);
  }
}

function* changeToken(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const { text, parent } = node;
  if (
    !parent ||
    (/declarator$|^(pointer_expression|string\w*|\w*parameter|keyword_argument)$/.test(parent.type) && !node.named)
  )
    return;
  const variable = variableOf(draft, node);
  if (variable) {
    const isTarget = isAssignment(parent) && node.field === 'left';
    const isRead = !isTarget && parent.type !== 'pointer_expression' && !variable.type.endsWith(']');
    // A change that reads garbage could pass only by luck.
    const others = variablesAt(draft, node.offset).filter(
      (each) => each !== variable && each.type === variable.type && !(isRead && isUnsetAt(draft, each, node)),
    );
    // Storing a value under the name that is wrongly read later would only make up for that mistake.
    const rarity = variable.type.endsWith(']') ? 3 : isTarget ? 5 : 4;
    for (const { name } of others.slice(0, maxOtherNames))
      yield change('fix-variable', rarity, replace(node, name.text));
    // As in `i != '.'`, for `s[i] != '.'`.
    if (isInteger(variable) && (comparisons.includes(operatorOf(parent)) || /^(argument_)?list$/.test(parent.type)))
      for (const item of itemsAt(draft, text))
        yield change('fix-position', /'/.test(parent.text) ? 1.5 : 4, replace(node, item));
    return;
  }
  if (node.type === 'identifier' && node.field !== 'name') {
    const constants = constantsOf(draft);
    if (constants.includes(text))
      for (const other of constants.slice(0, maxOtherNames)) yield change('fix-constant', 3, replace(node, other));
  }
  if (node.type === 'field_identifier' && parent.type === 'field_expression') {
    const fields = draft.nodes.filter(({ type, field }) => type === node.type && field === 'declarator');
    if (fields.some((each) => each.text === text))
      for (const other of fields.slice(0, maxOtherNames)) yield change('fix-variable', 3.5, replace(node, other.text));
  }
  if (draft.grammar === 'python' && node.type === 'identifier' && !/^(name|attribute)$/.test(node.field ?? '')) {
    for (const { name } of variablesAt(draft, node.offset))
      if (likeness(name.text, text) >= 0.4) yield change('fix-name', 1.5, replace(node, name.text));
  }
  // `x += 0` would only be a way to remove `x = 0`.
  const assigned = text === '=' ? (parent.children[2]?.text ?? '') : '';
  if (assigned && ['0', ...constantsOf(draft)].includes(assigned) && !isInCondition(parent)) return;
  for (const group of draft.grammar === 'python' ? [...lookAlikes, ...pythonLookAlikes] : lookAlikes) {
    if (group.includes(text)) for (const other of group) yield change('fix-operator', 3.5, replace(node, other));
  }
  if (text === '=' && isAssignment(parent) && isInCondition(parent))
    yield change('fix-assignment', 0.5, replace(node, '=='));
  if (text === '!' || text === 'not') yield change('fix-condition', 3, replace(node, ''));
  if (parent.type === 'char_literal' && variablesAt(draft, node.offset).some(({ name }) => name.text === text))
    yield change('fix-quoted-name', 2, replace(parent, text));
  if (parent.type === 'char_literal' && text === '0') yield change('fix-digit', 3.9, replace(parent, text));
}

/** The items that the program takes at this index, as it writes them. */
function itemsAt({ nodes }: Draft, index: string): Set<string> {
  return new Set(nodes.flatMap((node) => (isSubscript(node) && node.text.endsWith(`[${index}]`) ? node.text : [])));
}

/** The names of states and flags: enumerators, and macros for a small number. */
function constantsOf(draft: Draft): string[] {
  const isState = (node: SyntaxNode): boolean =>
    node.type === 'enumerator' || (node.type === 'preproc_def' && /^-?\d\b/.test(childAt(node, 'value')?.text ?? ''));
  const constants =
    knownConstants.get(draft) ?? draft.nodes.flatMap((node) => (isState(node) && childAt(node, 'name')?.text) || []);
  knownConstants.set(draft, constants);
  return constants;
}

function* changeBinary(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const { grammar } = draft;
  const [left, sign, right] = node.children as [SyntaxNode, SyntaxNode, SyntaxNode];
  const operator = sign.text;
  const keep = (side: SyntaxNode): Edit => replace(node, side.text);
  if (comparisons.includes(operator)) {
    // States and separators have no order, so a test for one of them is never meant to be a range.
    const isUnordered =
      /^[=!]=$/.test(operator) && (constantsOf(draft).includes(right.text) || /^(EOF|'(\W|\\.)')$/.test(right.text));
    for (const other of isUnordered ? ['==', '!='] : comparisons) {
      const edit = replace(sign, other);
      yield other === otherBound[operator] ? change('fix-comparison', 1, edit) : change('fix-condition', 3, edit);
    }
    if (node.parent?.type === 'expression_statement') yield change('fix-operator', 0.5, replace(sign, '='));
    if (grammar === 'java' && /^[=!]=$/.test(operator) && !isNumber(right)) {
      yield change(
        'fix-comparison',
        2,
        replace(node, `${operator === '==' ? '' : '!'}${left.text}.equals(${right.text})`),
      );
    }
    if (grammar !== 'python' && comparisons.includes(operatorOf(left))) {
      yield change('fix-condition', 0.5, insert(endOf(left), ` && ${left.children[2]?.text}`));
    }
  } else if (/^(&&|\|\||and|or)$/.test(operator)) {
    for (const side of [left, right]) yield change('fix-condition', 4, keep(side));
    // As in `a == 1 || 2`.
    if (operatorOf(left) === '==' && !isBinary(right)) {
      yield change('fix-condition', 1, insert(right.offset, `${left.children[0]?.text} == `));
    }
  } else if (/^[-+*/%]+$/.test(operator)) {
    yield change('fix-formula', isNumber(right) ? 2.5 : 4.5, keep(left));
    if (!/[+*]/.test(operator)) yield change('fix-formula', 4, replace(left, right.text), replace(right, left.text));
    if (operator === '/' && grammar !== 'python') yield change('fix-division', 1.5, insert(left.offset, '(double)'));
    if (operator === '*' && grammar !== 'python') {
      yield change('fix-type', 2.5, insert(left.offset, grammar === 'java' ? '(long)' : '(long long)'));
    }
  }
  // The other way to group `a + b * c`.
  if (/^<<|>>$/.test(operator)) return;
  // Arithmetic is regrouped with arithmetic, and logic with logic. Only a bit operator is often misread beside a comparison.
  const kindOf = (each: string): string =>
    /^[-+*/%]+$/.test(each) ? 'sum' : /^(&&|\|\||and|or)$/.test(each) ? 'logic' : '';
  const isKin = (side: SyntaxNode): boolean => isBinary(side) && kindOf(operatorOf(side)) === kindOf(operator);
  const [inLeft, inRight] = [left, right].map((side) => (isKin(side) ? side.children : []));
  if (inLeft?.[2]) yield change('fix-formula', 3, insert(inLeft[2].offset, '('), insert(endOf(right), ')'));
  if (inRight?.[0]) yield change('fix-formula', 3, insert(left.offset, '('), insert(endOf(inRight[0]), ')'));
}

function* changeNumber(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const value = Number(node.text);
  if (!Number.isSafeInteger(value)) return;
  const to = (code: FixCode, rarity: number, other: number): Candidate =>
    change(code, rarity, replace(node, String(other)));
  if (node.field === 'size' || node.parent?.type === 'dimensions_expr') {
    return yield* [to('fix-size', 2, value + 1), to('fix-size', 2.5, value * 100)];
  }
  const isStored = node.field === 'value' || (node.field === 'right' && node.parent?.children[1]?.text === '=');
  // A value that is stored within a branch is no start.
  const owner = ancestorOf(node, (above) => isLoop(above) || /^(if|switch)_/.test(above.type));
  const isStart = isStored && (!owner || isLoop(owner) || isLoopStart(node));
  const code = isStart ? 'fix-start-value' : 'fix-value';
  // A loop that skips the first item is a classic.
  const isRangeStart = calleeOf(node.parent?.parent) === 'range' && node.parent?.text.startsWith(`(${node.text},`);
  if (value === 1 && (isLoopStart(node) || isRangeStart)) yield to('fix-bound', 2, 0);
  for (const other of [value + 1, value - 1]) yield to(code, isStored ? 2.1 : 2.5, other);
  for (const other of [0, 1, value + 2, value - 2]) yield to(code, isStart && other === 0 ? 2.2 : 3.9, other);
  const holder = node.parent?.children[0]?.text;
  const isCompared = (): boolean =>
    draft.nodes.some(({ text, parent }) => text === holder && operatorOf(parent) in otherBound);
  if (isStart && !isLoopStart(node) && isCompared())
    for (const sign of ['-', ''])
      yield change(code, 2.6, replace(node, draft.grammar === 'python' ? `float("${sign}inf")` : `${sign}2147483647`));
  // A number from the task's example, as in `i < 5` for `i < n`, or `a[0]` for `a[i]`, or `j = 0` for `j = i`.
  const isLimit = value > 2 && (isLoopStart(node) || comparisons.includes(operatorOf(node.parent)));
  const isInHeading = isLoopStart(node) || (node.parent?.field === 'condition' && value > 0);
  if (!ancestorOf(node, isLoop) || !(isLimit || isIndex(node) || isInHeading)) return;
  for (const { name } of variablesAt(draft, node.offset).filter(isInteger).slice(0, maxOtherNames)) {
    yield change(code, isLimit ? 2.9 : 4, replace(node, name.text));
    if (!isIndex(node)) yield change(code, 4.4, replace(node, `${name.text} + 1`));
  }
}

function* changeArguments(list: SyntaxNode): Generator<Candidate> {
  const values = namedChildren(list).filter((each) => !isString(each));
  // Reading two values the other way round would make up for any later mix-up of them.
  const rarity = /scanf$/.test(calleeOf(list.parent)) ? 5.5 : 3.6;
  for (const [index, value] of values.entries()) {
    // As in `f(a[n])`, for the whole array.
    if (isSubscript(value)) yield change('fix-argument', 3, replace(value, value.children[0]?.text ?? ''));
    const [next, third] = values.slice(index + 1);
    if (next) yield change('fix-argument', rarity, replace(value, next.text), replace(next, value.text));
    if (next && third) yield change('fix-argument', rarity + 1, replace(value, third.text), replace(third, value.text));
  }
}

/** Changes to a whole operand, index, argument or result. */
function* changeValue(draft: Draft, node: SyntaxNode): Generator<Candidate> {
  const { parent, field, text } = node;
  if (!parent) return;
  if (field === 'condition' && parent.type === 'if_statement') {
    yield change('fix-condition', 4.5, replace(node, draft.grammar === 'python' ? `not (${text})` : `(!${text})`));
  }
  if (/^strn?cmp$/.test(calleeOf(node)) && !comparisons.includes(operatorOf(parent)))
    for (const test of ['== 0', '> 0', '< 0']) yield change('fix-condition', 1.5, replace(node, `(${text} ${test})`));
  const index = isSubscript(node) && /\[(\w+)\]$/.exec(text)?.[1];
  if (index && comparisons.includes(operatorOf(parent))) yield change('fix-position', 3.8, replace(node, index));
  if (node.type === 'preproc_arg' && /^\d+\s*$/.test(text))
    yield change('fix-size', 3, replace(node, `${Number(text) * 100}`));
  const variable = variableOf(draft, node);
  const isArithmetic = /^[-+*/%]+$/.test(operatorOf(node));
  if (
    !(variable
      ? isNumeric(variable)
      : isArithmetic ||
        isSubscript(node) ||
        (/\b(\w*len|length|size)\b/.test(text) && /^(call|field_access|method_inv)/.test(node.type)))
  )
    return;
  const isBound = otherBound[operatorOf(parent)] !== undefined || calleeOf(parent.parent) === 'range';
  const isResult =
    /^(argument_list|return_statement)$/.test(parent.type) ||
    (field === 'value' && parent.type.endsWith('declarator')) ||
    (field === 'right' && (isAssignment(parent) || operatorOf(parent) === '<<'));
  // Moving a comparison's left side is the same as moving its right side.
  if ((!isBound && !isIndex(node) && !isResult) || (isBound && node === parent.children[0] && isBinary(parent))) return;
  const isLimit = isLoopStart(node) || (isBound && !!ancestorOf(node, isLoop));
  const code = isResult && !isLimit ? 'fix-formula' : 'fix-bound';
  const [, rest, sign] = /^(.*?)\s*([-+])\s*1$/.exec(text) ?? [];
  for (const step of ['+', '-']) {
    const moved = rest && sign !== step ? rest : `${text} ${step} 1`;
    if (stepOfOtherBound[operatorOf(parent)] !== step)
      yield change(code, isLimit ? 2 : isResult ? 4 : 3, replace(node, moved));
    // `<=` is tried by itself. It is simpler than `a < b + 1`, and `a < b` is simpler than `a <= b - 1`.
    else if (moved === rest) yield change(code, 0.9, replace(node, moved));
  }
  if (isLimit && isBound)
    for (const step of [' + 2', ' - 2']) yield change('fix-limit', 4.2, replace(node, text + step));
  // A printed formula may count the wrong thing, where a variable has the right count or nearly.
  if (isArithmetic && calleeOf(parent.parent) === 'printf')
    for (const { name } of variablesAt(draft, node.offset)
      .filter(isInteger)
      .slice(0, 2 * maxOtherNames))
      for (const step of ['', ' - 1', ' + 1']) yield change('fix-formula', 5.2, replace(node, name.text + step));
  if (isResult && (isArithmetic || variable)) {
    const whole = variable !== undefined && isInteger(variable);
    const names = isNative(draft.grammar) ? [whole ? 'abs' : 'fabs'] : [draft.grammar === 'java' ? 'Math.abs' : 'abs'];
    if (draft.grammar === 'cpp' && !/\babs\b|stdc\+\+|math/.test(draft.text)) return;
    for (const name of names) yield change('fix-formula', 3.8, replace(node, `${name}(${text})`));
  }
}

/** As in `a[i]`, or in `*(a + i)`. */
function isIndex(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (parent.type === 'parenthesized_expression') return isBinary(node) && parent.parent?.type === 'pointer_expression';
  return (isSubscript(parent) && node !== parent.children[0]) || /^(slice|subscript_argument_list)$/.test(parent.type);
}

/** The value that a `for` gives its counter first. */
function isLoopStart(node: SyntaxNode): boolean {
  const part = ancestorOf(node, ({ parent }) => !parent || isLoop(parent));
  return /^init/.test(part?.field ?? '') && /^(value|right)$/.test(node.field ?? '');
}

function isInCondition(node: SyntaxNode): boolean {
  const top = [node, ancestorOf(node, ({ field, type }) => field === 'condition' || type.endsWith('statement'))];
  return top.some((each) => each?.field === 'condition') && namedChildren(node).length === 2;
}
