import type { Cause } from '../../core/explanation.ts';
import type { ScoredTest } from '../../core/grade.ts';
import { isLanguageId, languageById } from '../../languages/names.ts';
import { parse } from '../../languages/syntax/parse.ts';
import { type SyntaxNode, walk } from '../../languages/syntax/tree.ts';
import { causeOf, countRightAnswers, type Evidence, failuresOf } from '../evidence.ts';
import { inputOf } from '../traits.ts';
import { expressionChecks } from './expressions.ts';
import { functionChecks } from './functions.ts';
import { inputChecks } from './input.ts';
import { loopChecks } from './loops.ts';
import { pythonChecks } from './python.ts';
import { stringChecks } from './strings.ts';
import { type Dialect, everywhere, holds, Tree } from './tree.ts';
import { variableChecks } from './variables.ts';

export const checks = [
  ...expressionChecks,
  ...loopChecks,
  ...variableChecks,
  ...stringChecks,
  ...inputChecks,
  ...pythonChecks,
  ...functionChecks,
];

/** Some checks take time that grows with the square of the source's length, or of its depth. */
const maxSourceLength = 20_000;
const maxDepth = 100;
export const borneOut = 0.85;
const doubtful = 0.5;
const endless = ['never-ends', 'too-slow', 'prints-without-end'];
const isPast = (bits: number, word: string): boolean =>
  /^-?\d+$/.test(word) && Math.abs(Number(word)) > 2 ** (bits - 1);
const numberSigns = {
  'past-32': (word: string) => isPast(32, word),
  'past-64': (word: string) => isPast(64, word),
  fraction: (word: string) => /^-?\d+\.\d+$/.test(word),
};

/** Empty for a language that has no checks. */
export async function readTrees({ grade, sources }: Evidence): Promise<Tree[]> {
  const { language } = grade.build;
  const dialect = (language === 'pypy' ? 'python' : language) as Dialect;
  const syntax = everywhere.includes(dialect) && isLanguageId(dialect) && languageById(dialect).syntax;
  const trees: Tree[] = [];
  let room = maxSourceLength;
  for (const { name, text, truncated } of syntax ? sources : []) {
    if (!syntax || text === undefined || truncated || text.length > room) continue;
    room -= text.length;
    const root = await parse(syntax, text);
    if (root && isShallow(root)) trees.push(new Tree(name, dialect, root));
  }
  return trees;
}

/** `readings` are what the failure itself shows. A mistake that would show in that way ranks higher. */
export function runChecks(evidence: Evidence, trees: readonly Tree[], readings: readonly Cause[]): Cause[] {
  const failures = failuresOf(evidence);
  const signs = new Set(readings.map(({ code }) => code));
  if (endless.some((code) => signs.has(code)) || failures.some(({ verdict }) => verdict === 'TLE' || verdict === 'MLE'))
    signs.add('endless');
  if (failures.some(({ input = '' }) => /^\S*\p{L}\S* +\S.*$/u.test(input.trim()))) signs.add('several-words');
  if (signs.has('order-wrong') && failures.every(isNeedlesslySorted)) signs.add('needlessly-sorted');
  for (const [sign, fits] of Object.entries(numberSigns)) {
    const having = failures.filter(({ input = '' }) => input.split(/\s+/).some(fits));
    if (2 * having.length > failures.length) signs.add(sign);
  }
  for (const test of failures) signs.add(`cases-of-${valuesPerSkippedCase(test)}`);
  const [mostPass, called] = [passesMost(evidence), calledBy(evidence)];
  return trees.flatMap((tree) => {
    const unreached = trees.length === 1 ? unreachedIn(tree, called) : [];
    return checks.flatMap(
      ({
        code,
        dialects,
        confidence,
        borneOutBy = [],
        atMost = borneOut,
        isAtCrash,
        spoilsMost,
        needsOpenEnd,
        find,
      }) => {
        if (needsOpenEnd && failures.every(({ input = '' }) => input.endsWith('\n'))) return [];
        const isBorneOut = borneOutBy.some((sign) => signs.has(sign));
        if (!dialects.includes(tree.dialect) || (confidence === 0 && !isBorneOut)) return [];
        const sureness = isBorneOut ? atMost : spoilsMost && mostPass ? doubtful : confidence;
        const crashes = readings.filter((each) => borneOutBy.some((sign) => sign === each.code));
        return find(tree, called).flatMap(([node, subject]) =>
          (code !== 'function-not-called' && unreached.some((each) => holds(each, node))) ||
          (isAtCrash && !crashes.some(({ location }) => location?.line !== undefined && spans(node, location.line)))
            ? []
            : causeOf(code, sureness, { file: tree.file, line: node.line }, subject),
        );
      },
    );
  });
}

/** Zero unless the input is several lines of one shape, and the output is the right answer to the first alone. */
function valuesPerSkippedCase({ input = '', output = '', answer = '' }: ScoredTest): number {
  const [cases, got, wanted] = [input, output, answer].map((text) => text.trim().split(/\s*\n\s*/)) as [
    string[],
    string[],
    string[],
  ];
  const [count = 0, ...others] = cases.map((line) => line.split(/\s+/).length);
  const isFirstOnly = got.length * cases.length === wanted.length && got.every((line, at) => line === wanted[at]);
  return others.length > 0 && others.every((each) => each === count) && isFirstOnly ? count : 0;
}

/** The output's numbers ascend, and the answer's stand as they first come in the input. */
function isNeedlesslySorted({ input = '', output = '', answer = '' }: ScoredTest): boolean {
  const [given = [], got = [], wanted = []] = [input, output, answer].map((text) => text.match(/-?\d+/g)?.map(Number));
  const ascends = (numbers: readonly number[]): boolean =>
    numbers.every((each, at) => each >= (numbers[at - 1] ?? each));
  const places = wanted.map((each) => given.indexOf(each));
  return got.length > 1 && ascends(got) && !ascends(wanted) && ascends([0, ...places]);
}

/** The names that the failing tests start at. */
function calledBy(evidence: Evidence): Set<string> {
  const { task, signature } = evidence.problem.judging;
  if (task !== 'function') return new Set(['main']);
  const inputs = failuresOf(evidence).map(({ name }) => inputOf(evidence, name));
  return new Set([signature?.name, ...inputs].join().split(/\W+/));
}

function passesMost(evidence: Evidence): boolean {
  const passes = evidence.grade.computed.tests.filter(({ verdict }) => verdict === 'AC').length;
  return passes > 0.8 * evidence.problem.judging.tests.length && countRightAnswers(evidence) > 3;
}

/** The functions that no failing test can have run. */
function unreachedIn(tree: Tree, names: ReadonlySet<string>): SyntaxNode[] {
  const isUsed = (name: string, unused: readonly SyntaxNode[]): boolean =>
    names.has(name) || tree.uses(name).some((use) => !unused.some((node) => holds(node, use)));
  // A method may be called through a field or by the runtime, so only plain functions are ruled out.
  let unused = tree.functions.filter(
    ({ node }) => node.parent === tree.root && !/::|operator/.test(node.text.split('(')[0] ?? ''),
  );
  for (let count = -1; count !== unused.length; ) {
    count = unused.length;
    const nodes = unused.map(({ node }) => node);
    unused = unused.filter(({ name }) => !isUsed(name, nodes));
  }
  return unused.map(({ node }) => node);
}

function spans({ line: first, text }: SyntaxNode, line: number): boolean {
  return line >= first && line < first + text.split('\n').length;
}

function isShallow(root: SyntaxNode): boolean {
  const ends: number[] = [];
  for (const { offset, text } of walk(root)) {
    while ((ends.at(-1) ?? Infinity) <= offset) ends.pop();
    if (ends.push(offset + text.length) > maxDepth) return false;
  }
  return true;
}
