// With few tests, a senseless change can pass them all. So a change is also compared with accepted programs, on inputs
// that are made by varying the tests'. Nobody is ever shown these inputs.
import type { Data } from '../../core/data.ts';
import type { ExplainRequest } from '../../core/job.ts';
import type { Limits } from '../../core/limits.ts';
import type { TaskRunner } from '../../judge/index.ts';
import { chooseBySeed } from '../../sdk/seeded.ts';
import { readAll, sizeOf } from '../../util/data.ts';
import { digestOf } from '../../util/file-ref.ts';
import { isSearch, unitOf } from '../evidence.ts';
import { type Case, type Lab, passed, ranAway, type Tried } from './lab.ts';

/** A new input, with the answer on which accepted programs agree. */
export interface Variant {
  readonly test: Case;
  readonly limits: Partial<Limits>;
  /** By the submission as it was handed in. */
  readonly isPassed: boolean;
  /** One accepted program gives another answer, so the task may not allow the input. */
  readonly isDisputed: boolean;
}

const maxVariants = 60;
const maxInputBytes = 1000;
const maxJudges = 3;
const mendedPerSpoilt = 6;
const pieces = /-?\d+(?:\.\d+)?|\p{L}+|[\s\S]/gu;
const asData = (text: string): Data => ({ kind: 'bytes', bytes: Buffer.from(text) });
const isNumber = (piece: string): boolean => /\d/.test(piece);

/**
 * How many variants fail with a change, or undefined if it is no fix. A second mistake that no test shows can leave
 * some failing, and spoil a few that passed by chance. A change that is not credible by itself must mend two in three.
 */
export async function countLeft(
  variants: readonly Variant[],
  isCredible: boolean,
  atMost: number,
  passes: (variant: Variant) => Promise<boolean>,
): Promise<number | undefined> {
  const failing = variants.filter(({ isPassed }) => !isPassed);
  const mayFail = Math.min(atMost, isCredible ? Math.max(2, failing.length - 1) : failing.length / 3);
  let left = 0;
  for (const variant of failing) if (!(await passes(variant)) && ++left > mayFail) return undefined;
  const mayFailInAll = Math.min(atMost, left + (failing.length - left) / mendedPerSpoilt);
  for (const variant of variants)
    if (variant.isPassed && !(await passes(variant)) && ++left > mayFailInAll) return undefined;
  return left;
}

/** It takes about `shareMs` at most. Without an accepted program there are none. */
export async function makeVariants(
  lab: Lab,
  { accepted: nearest, model: trusted }: ExplainRequest,
  tried: readonly Tried[],
  limitsFor: (own: Tried) => Partial<Limits>,
  shareMs: number,
): Promise<Variant[]> {
  const { source, problem } = lab.job;
  const { judging } = problem;
  // The judges are the model, the farthest program, which is the least likely to share the submission's mistake, and the
  // nearest, which is the likeliest to fail as the submission does on an input that the task does not allow.
  const chosen = [trusted, nearest.at(-1), ...nearest].flatMap((each) => each ?? []);
  const accepted = [...new Map(chosen.map((each) => [digestOf(Object.values(each.files)), each])).values()];
  // In a compiled language each new snippet would need a build.
  const mayVary = ({ snippet }: Case): boolean => !snippet || source.language === 'python';
  const seeds = tried.filter(({ test }) => mayVary(test) && sizeOf(test.input) <= maxInputBytes);
  const [first] = seeds;
  const own = first && accepted.length > 0 && ['batch', 'function'].includes(judging.task) && (await lab.build(source));
  if (!own) return [];
  const stopAtMs = lab.spentMs + shareMs;
  const limits = limitsFor(seeds.findLast((each) => !ranAway(each)) ?? first);
  const judges: TaskRunner[] = [];
  for (const other of accepted) {
    if (judges.length === maxJudges || (judges.length > 0 && lab.spentMs > stopAtMs - shareMs / 2)) break;
    const { runner } = await lab.open(judging).load(other, { limits: { ...judging.limits, ...limits } });
    if (runner) judges.push(runner);
  }
  const [leader, ...others] = judges;
  const texts = seeds.map(({ test }) => readAll(test.input).toString());
  const seen = new Set(texts);
  const variants: Variant[] = [];
  const failing = seeds.flatMap((each, index) => (passed(each) ? [] : index));
  // Where prompts are ignored, those of an accepted program are no part of the answer.
  const model = isSearch(unitOf(judging, first.test.name)) ? (await leader?.produce(first.test))?.output : undefined;
  const answerIn = (output?: Data): Data | undefined =>
    output && model && first.test.answer ? withoutFrame(output, model, first.test.answer) : output;
  for (let round = 0; leader && round < 3 * maxVariants; round++) {
    if (variants.length === maxVariants || lab.spentMs > stopAtMs) break;
    // Inputs near a failing one are the likeliest to show the mistake again.
    const turn = Math.floor(round / 2);
    const at = (round % 2 === 1 ? failing[turn % failing.length] : undefined) ?? turn % seeds.length;
    const text = vary(texts, at, round, judging.task === 'function');
    if (seen.size === seen.add(text).size) continue;
    const asked = { ...(seeds[at] as Tried).test, input: asData(text) };
    const { run, output } = await leader.produce(asked);
    const test = { ...asked, answer: answerIn(output) };
    if (run.verdict !== 'AC' || !output) continue;
    let agreeing = 0;
    for (const other of others) if ((await other.runTest(test)).verdict === 'AC') agreeing++;
    // Where no second program agrees, the input is probably one that the task does not allow.
    if (agreeing === 0 && others.length > 0) continue;
    const isPassed = passed({ run: await lab.run(own, test, { limits }) });
    variants.push({ test, limits, isPassed, isDisputed: agreeing < others.length });
  }
  return variants;
}

/** `output` without the text that `model`, the same program's output on a test, has around that test's `answer`. */
function withoutFrame(output: Data, model: Data, answer: Data): Data {
  const [text = '', whole = '', core = ''] = [output, model, answer].map((each) => readAll(each).toString().trim());
  const at = whole.toLowerCase().lastIndexOf(core.toLowerCase());
  const [before, after] = [whole.slice(0, at), whole.slice(at + core.length)];
  const isFramed = at >= 0 && text.startsWith(before) && text.endsWith(after);
  return isFramed ? asData(text.slice(at, text.length - after.length)) : output;
}

/** An input of the same shape as `texts[at]`: counts stay, numbers keep to the tests' range, and words their length. */
export function vary(texts: readonly string[], at: number, seed: number, isCall = false): string {
  const choose = chooseBySeed(String(seed));
  const pick = <Item>(items: readonly Item[]): Item => items[choose(items.length - 1)] as Item;
  const valuesOf = (text = ''): [index: number, piece: string][] => {
    const all = text.match(pieces) ?? [];
    return [...all.entries()].filter(([index, piece]) =>
      isNumber(piece) ? isCall || !isCount(all, index) : !isCall && /\p{L}/u.test(piece),
    );
  };
  const numbersOf = (text?: string): string[] => valuesOf(text).flatMap(([, piece]) => (isNumber(piece) ? piece : []));
  const [near, known] = [numbersOf(texts[at]), texts.flatMap(numbersOf)];
  const [least, most] = [Math.min(...known.map(Number)), Math.max(...known.map(Number))];
  const result: string[] = texts[at]?.match(pieces) ?? [];
  const values = valuesOf(texts[at]);
  const letters = values.flatMap(([, piece]) => (isNumber(piece) ? [] : [...piece]));
  for (const [index, piece] of values) {
    if (values.length > 1 && choose(1) === 0) continue;
    if (!isNumber(piece)) {
      result[index] = [...piece].map((letter) => (choose(3) === 0 ? pick(letters) : letter)).join('');
      continue;
    }
    const other = pick(choose(3) === 0 ? known : near);
    const moved = Number(other) + (near.length > 2 ? choose(2) - 1 : choose(10) - 5);
    const isWhole = !`${piece}${other}`.includes('.') && Number.isSafeInteger(moved);
    if (isWhole && moved >= least && moved <= most) result[index] = String(moved);
    else if (piece.includes('.') || !other.includes('.')) result[index] = other;
  }
  return keepSorted(texts, result.join(''));
}

/** A number that may say how much follows: one on the first of several lines, alone on its line, or before as much. */
function isCount(all: readonly string[], index: number): boolean {
  const [before, after] = [all.slice(0, index).join(''), all.slice(index + 1).join('')];
  const [next = '', ...rest] = after.split('\n')[0]?.match(/\S+/g) ?? [];
  const value = Number(all[index]);
  if (!/\S\s*\n\s*\S/.test(`${before}0${after}`))
    return before.trim() === '' && (rest.length > 1 ? value === rest.length + 1 : /\p{L}/u.test(next));
  return (
    !before.trimStart().includes('\n') ||
    (/\n\s*$/.test(before) && (next === '' || (/\p{L}/u.test(next) && value === next.length)))
  );
}

/** A task may promise sorted lists. If every test's are, so are the new ones. */
function keepSorted(texts: readonly string[], text: string): string {
  const lists = /(?<![\d.])-?\d+(?:,? -?\d+){2,}(?![\d.])/g;
  const sort = (list: string): string => {
    const numbers = (list.match(/-?\d+/g) ?? []).sort((a, b) => Number(a) - Number(b));
    return list.replace(/-?\d+/g, () => numbers.shift() ?? '');
  };
  return texts.every((each) => each.replace(lists, sort) === each) ? text.replace(lists, sort) : text;
}
