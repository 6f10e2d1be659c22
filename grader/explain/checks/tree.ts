// One view of the syntax trees of C, C++, Java and Python.
import { ancestorOf, childAt, endOf, namedChildren, type SyntaxNode, walk } from '../../languages/syntax/tree.ts';
import type { Code } from '../../messages/index.ts';
import { functionTypes, isBlock, isFunction, isLoop, loopTypes } from '../nodes.ts';
import type { Reading } from '../output/readings.ts';

export type Dialect = 'c' | 'cpp' | 'java' | 'python';

/** A search for one classic mistake. */
export interface Check {
  readonly code: Code;
  readonly dialects: readonly Dialect[];
  /** On the source alone. At 0 the mistake is named only when the failure bears it out. */
  readonly confidence: number;
  /** Codes of the readings of the failure that bear it out. `endless` stands for any sign of a loop that never ends,
   * and `several-words` for a failing input that is one line with a space in it. The rest say what most failing inputs
   * hold: a number past 32 or 64 bits, or one with a fraction. `cases-of-2` stands for a failing input with two values
   * on each of its lines, of which only the first was answered. */
  readonly borneOutBy?: readonly (
    | Reading
    | 'endless'
    | 'needlessly-sorted'
    | 'several-words'
    | 'past-32'
    | 'past-64'
    | 'fraction'
    | `cases-of-${number}`
  )[];
  /** It matters only where a failing input does not end in a line break. */
  readonly needsOpenEnd?: true;
  /** When it is borne out, if it names a symptom that another mistake may lie behind. */
  readonly atMost?: number;
  /** Only a crash on the mistake's own lines bears it out. */
  readonly isAtCrash?: true;
  /** The mistake spoils most inputs, so it is not the cause where most tests pass. */
  readonly spoilsMost?: true;
  /** `called` are the names that the failing tests start at. */
  find(tree: Tree, called: ReadonlySet<string>): readonly Finding[];
}

/** The place, and the name that is at fault there. */
export type Finding = readonly [SyntaxNode, subject?: string];

export interface Operation {
  readonly node: SyntaxNode;
  readonly left: SyntaxNode;
  readonly operator: string;
  readonly right: SyntaxNode;
}

/** A change to a variable. `operator` is `&` where its address is taken, or it is read into. */
export interface Write {
  readonly node: SyntaxNode;
  readonly name: string;
  readonly operator: string;
  readonly value?: string;
}

export interface Variable {
  readonly node: SyntaxNode;
  readonly name: string;
  readonly type: string;
  /** The text between an array's brackets; `*` for a pointer or reference. */
  readonly size?: string;
  readonly value?: SyntaxNode;
  /** The block or function in which it is known. */
  readonly scope: SyntaxNode;
}

export const braces: readonly Dialect[] = ['c', 'cpp', 'java'];
export const native: readonly Dialect[] = ['c', 'cpp'];
export const everywhere: readonly Dialect[] = [...braces, 'python'];

const operationTypes =
  /^(binary_(expression|operator)|(boolean|comparison)_operator|(augmented_)?assignment(_expression)?)$/;
const declarationTypes = ['declaration', 'local_variable_declaration', 'parameter_declaration', 'formal_parameter'];

export class Tree {
  readonly file: string;
  readonly dialect: Dialect;
  readonly root: SyntaxNode;
  readonly loops: readonly SyntaxNode[];
  readonly functions: readonly { readonly name: string; readonly node: SyntaxNode }[];
  readonly variables: readonly Variable[];
  readonly #byType = new Map<string, SyntaxNode[]>();
  readonly #uses = new Map<string, SyntaxNode[]>();
  readonly #operations: Operation[] = [];
  readonly #writes: readonly Write[];

  constructor(file: string, dialect: Dialect, root: SyntaxNode) {
    [this.file, this.dialect, this.root] = [file, dialect, root];
    for (const node of walk(root)) {
      if (!node.named) continue;
      append(this.#byType, node.type, node);
      if (node.type === 'identifier') append(this.#uses, node.text, node);
      if (!operationTypes.test(node.type)) continue;
      const [left, operator, right, more] = node.children.filter(({ type }) => !type.endsWith('comment'));
      if (left && operator && right && !more) this.#operations.push({ node, left, operator: operator.text, right });
    }
    this.loops = this.all(...loopTypes);
    this.functions = this.all(...functionTypes).map((node) => ({
      node,
      name: childAt(node, 'name')?.text ?? /(\w+)\s*\(/.exec(childAt(node, 'declarator')?.text ?? '')?.[1] ?? '',
    }));
    this.variables = this.all(...declarationTypes).flatMap(variablesOf);
    this.#writes = this.#findWrites().sort((a, b) => a.node.offset - b.node.offset);
  }

  /** In source order. */
  all(...types: readonly string[]): SyntaxNode[] {
    return types.flatMap((type) => this.#byType.get(type) ?? []).sort((a, b) => a.offset - b.offset);
  }

  uses(name: string, scope: SyntaxNode = this.root): SyntaxNode[] {
    return this.#uses.get(name)?.filter((node) => holds(scope, node)) ?? [];
  }

  operations(...operators: readonly string[]): Operation[] {
    return this.#operations.filter(({ operator }) => operators.includes(operator));
  }

  writes(name: string | undefined, scope: SyntaxNode = this.root): Write[] {
    return this.#writes.filter((write) => (name ?? write.name) === write.name && holds(scope, write.node));
  }

  /** Calls of the functions or methods whose whole name matches. */
  calls(name: string | RegExp, scope: SyntaxNode = this.root): SyntaxNode[] {
    const matches = (text: string): boolean => (typeof name === 'string' ? text === name : name.test(text));
    return this.all('call_expression', 'call', 'method_invocation').filter(
      (node) => holds(scope, node) && matches(calleeOf(node)),
    );
  }

  /** The declaration that a name refers to at a place. */
  variable(name: string, at: SyntaxNode): Variable | undefined {
    return this.variables.findLast(
      (each) => each.name === name && each.node.offset <= at.offset && holds(each.scope, at),
    );
  }

  #findWrites(): Write[] {
    const assigned = this.#operations.filter(({ node }) => node.type.includes('assignment'));
    const targets = this.all('for_statement', 'pattern_list').flatMap((node) =>
      node.type === 'pattern_list' ? node : (childAt(node, 'left') ?? []),
    );
    return [
      ...assigned.map(({ node, left, operator, right }) => {
        const [name, value] = [bare(left), bare(right)];
        // `x = x + 1` counts as `x += 1`.
        const step =
          operator === '=' && value.startsWith(name) ? /^[-+*/](?!>)/.exec(value.slice(name.length))?.[0] : undefined;
        return step
          ? { node, name, operator: `${step}=`, value: value.slice(name.length + 1) }
          : { node, name, operator, value };
      }),
      ...this.all('update_expression').map((node) => ({
        node,
        name: bare(namedChildren(node)[0]),
        operator: node.text.includes('++') ? '+=' : '-=',
        value: '1',
      })),
      ...this.variables.flatMap(({ node, name, value }) =>
        value ? { node, name, operator: '=', value: bare(value) } : [],
      ),
      ...this.all('pointer_expression').flatMap((node) =>
        node.text.startsWith('&') ? { node, name: bare(namedChildren(node)[0]), operator: '&' } : [],
      ),
      ...this.operations('>>').flatMap(({ right }) =>
        this.dialect === 'cpp' ? { node: right, name: bare(right), operator: '&' } : [],
      ),
      ...targets.flatMap((node) => namesIn(node).map((name) => ({ node, name, operator: '&' }))),
    ];
  }
}

function variablesOf(declaration: SyntaxNode): Variable[] {
  const type = childAt(declaration, 'type')?.text ?? '';
  const isParameter = declaration.type.includes('parameter');
  const scope = isParameter
    ? ancestorOf(declaration, (above) => above.type !== 'function_declarator' && !/parameter/.test(above.type))
    : declaration.parent;
  return declaration.children.flatMap((node) => {
    if (!scope || (node.field !== 'declarator' && node.field !== 'name')) return [];
    const [, pointer, name, size, call] = /^([*&\s]*)(\w+)\s*(?:\[([^\]]*)\]|(\())?/.exec(node.text) ?? [];
    const value = childAt(node, 'value');
    return name && (!call || value)
      ? { node, name, type, size: pointer ? '*' : size?.replace(/\s/g, ''), value, scope }
      : [];
  });
}

function append<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

export function holds(outer: SyntaxNode | undefined, inner: SyntaxNode): boolean {
  return !!outer && inner.offset >= outer.offset && endOf(inner) <= endOf(outer);
}

export function unwrap(node: SyntaxNode): SyntaxNode;
export function unwrap(node: SyntaxNode | undefined): SyntaxNode | undefined;
/** Without the parentheses around it. */
export function unwrap(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = node && /^(parenthesized_expression|condition_clause)$/.test(node.type) && namedChildren(node)[0];
  return inner ? unwrap(inner) : node;
}

/** The text without white space or outer parentheses. */
export function bare(node: SyntaxNode | undefined): string {
  return unwrap(node)?.text.replace(/\s/g, '') ?? '';
}

export function namesIn(node: SyntaxNode | undefined): string[] {
  return node ? [...walk(node)].flatMap(({ type, text }) => (type === 'identifier' ? text : [])) : [];
}

/** As in `printf` or `items.sort`. */
export function calleeOf(call: SyntaxNode): string {
  return call.text.slice(0, (childAt(call, 'arguments')?.offset ?? 0) - call.offset).trim();
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return namedChildren(childAt(call, 'arguments'));
}

/** The statements of a block, or a lone statement. */
export function statementsOf(body: SyntaxNode | undefined): SyntaxNode[] {
  if (body?.type === 'else_clause') return statementsOf(namedChildren(body)[0]);
  return body && isBlock(body) ? namedChildren(body) : body ? [body] : [];
}

/** False only if the program surely has no real numbers, so that any digits after a point were put together as text. */
export function hasReals(trees: readonly Tree[]): boolean {
  const mayHave = ({ dialect, root }: Tree): boolean =>
    dialect === 'python' ||
    /float|double|\d\.\d|\d\.\W|%[\d.]*l?[feg]\b|\b(sqrt|pow|Math|BigDecimal)\b/i.test(
      root.text.replace(/#include.*|\/\/.*/g, ''),
    );
  return trees.length === 0 || trees.some(mayHave);
}

export function loopOf(node: SyntaxNode): SyntaxNode | undefined {
  const above = ancestorOf(node, (each) => isLoop(each) || isFunction(each));
  return above && isLoop(above) ? above : undefined;
}

/** Whether an `if` or a `case` within `scope` decides that it runs. */
export function isConditional(node: SyntaxNode, scope: SyntaxNode): boolean {
  const branch = ancestorOf(node, ({ type }) => /^(if|switch)_/.test(type));
  return !!branch && holds(scope, branch);
}
