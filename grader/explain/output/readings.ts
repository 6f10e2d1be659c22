// How one output differs from its answer.
import type { Code } from '../../messages/index.ts';

/** `any-number` and `other-message` say too little to be shown, and serve to bear out other causes. */
export type Reading = Code | 'any-number' | 'zero-for-negative' | 'other-message';

/** What is known of the texts that the program's source holds. */
export interface Messages {
  /** How many of them it takes to make this text, or 0 if they cannot. */
  count(text: string): number;
  /** Whether this is a part of one. */
  has(text: string): boolean;
  hasWord(word: string): boolean;
  hasSign(sign: string): boolean;
  /** False if digits after a point can only have been put together as text. */
  readonly hasReals: boolean;
}

const number = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/g;
export const separators = /[,;:.+*/|]/;
export const trailingSpace = /(?<=\S)[ \t]+$/gm;
export const oddByte = /[^\P{Cc}\s\0]|\uFFFD/u;
export const tokensOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);
const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => tokensOf(line).join(' '))
    .filter(Boolean);
const wordsOf = (text: string): string[] => text.match(/[\p{L}\d]+/gu) ?? [];
const numbersOf = (text: string): string[] => text.match(number) ?? [];
export const squeeze = (text: string): string => text.replace(/\s/g, '');
const same = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((each, index) => each === b[index]);

/** The words between the numbers and line breaks. */
export function phrasesOf(text: string): string[] {
  return text
    .split(/-?\d+(?:\.\d+)?|\n/)
    .map((each) => each.trim())
    .filter((each) => /\p{L}{2}/u.test(each));
}

export function readDifference(got: string, wanted: string, input: string, messages: Messages): Reading | undefined {
  if (got.trim() === '') return 'prints-nothing';
  if (/(^|\n)None\s*$/.test(got) && !wanted.includes('None'))
    return got.trim() === 'None'
      ? 'function-returns-nothing'
      : squeeze(got) === `${squeeze(wanted)}None`
        ? 'function-prints'
        : undefined;
  return (
    readGarbage(got, wanted, input) ??
    readForm(got, wanted, messages) ??
    readText(got, wanted, input, messages) ??
    readLength(got, wanted, messages) ??
    readOrder(got, wanted) ??
    readNumbers(got, wanted, input)
  );
}

/** These need only the start of a long output. */
export function readGarbage(got: string, wanted: string, input: string): Reading | undefined {
  if (oddByte.test(got) && !oddByte.test(wanted + input)) return 'garbage-bytes';
  if (got.includes('\0') && !wanted.includes('\0')) return 'nul-printed';
  if (/\b[A-Z][\w$]*;?@[\da-f]{6,8}\b/.test(got) && !(wanted + input).includes('@')) return 'object-printed';
  const notFinite = /\b(nan|inf|NaN|Infinity)\b/;
  if (notFinite.test(got) && !notFinite.test(wanted + input)) return 'not-a-number';
  return undefined;
}

function readForm(got: string, wanted: string, messages: Messages): Reading | undefined {
  const [a, b] = [squeeze(got), squeeze(wanted)];
  if (a === b && tokensOf(got).length < tokensOf(wanted).length) return 'output-lacks-space';
  if (got !== wanted && got.replace(trailingSpace, '').trimEnd() === wanted.trimEnd() && got.search(trailingSpace) >= 0)
    return 'output-trailing-space';
  // In a picture made of one sign, the spaces are the result itself.
  if (a === b) return /^(\W)\1+$/.test(a) ? 'any-number' : 'output-spacing';
  if (/^[[(].*[\])]$/.test(a) && !/[[(]/.test(b) && same(tokensOf(got.replace(/[[\](),'"]/g, ' ')), tokensOf(wanted)))
    return 'list-printed';
  // A task may be about letter case or punctuation, so the text must come from the source.
  const isOwnText = phrasesOf(got).some(messages.has);
  if (a.toLowerCase() === b.toLowerCase()) return isOwnText ? 'letter-case' : undefined;
  const plain = (text: string): string =>
    (text.toLowerCase().match(new RegExp(`${number.source}|\\p{L}`, 'gu')) ?? []).join(' ');
  if (isOwnText && plain(got) === plain(wanted)) return 'output-punctuation';
  const [extra, missing] = [surplusSignOf(a, b, messages), surplusSignOf(b, a, messages)];
  if (extra && messages.hasSign(extra)) return 'output-sign-extra';
  if (missing) return 'output-sign-missing';
  return plain(got) === plain(wanted) && numbersOf(got).length > 1 ? 'output-punctuation' : undefined;
}

/** The one sign that `got` has in more places than `wanted`, if that is all their difference. A minus is a result. */
function surplusSignOf(got: string, wanted: string, { hasReals }: Messages): string | undefined {
  const surplus = new Set<string>();
  let at = 0;
  for (const character of got.split('')) {
    if (character === wanted[at]) at++;
    else surplus.add(character);
  }
  const [sign = ''] = surplus;
  // A point within a number is part of its value.
  if (sign === '.' && hasReals && !/\.(?!\d)|\.\d+\./.test(got)) return undefined;
  // In a picture made of one sign, their count is the result.
  return at === wanted.length && surplus.size === 1 && separators.test(sign) && /\w/.test(wanted) ? sign : undefined;
}

function readText(got: string, wanted: string, input: string, messages: Messages): Reading | undefined {
  const [a, b] = [squeeze(got), squeeze(wanted)];
  const [printed, asked] = [phrasesOf(got), phrasesOf(wanted)];
  if (
    messages.count(wanted) === 1 &&
    messages.count(got) > 1 &&
    (a.startsWith(b) || a.endsWith(b)) &&
    !isPrompt(got.replace(wanted.trim(), ''))
  )
    return 'output-two-messages';
  const extra = printed.filter((phrase) => !wanted.includes(phrase));
  const withoutExtra = [
    ...got.replace(/[^\n:?]*[:?]|[^\n]*\n/g, (part) => (messages.has(part) && !b.includes(squeeze(part)) ? '' : part)),
  ].join('');
  const endsInAnswer = a.endsWith(b) && extra.length > 0 && messages.count(a.slice(0, -b.length)) > 0;
  if (b !== '' && (squeeze(withoutExtra) === b || endsInAnswer))
    return isPrompt(got) ? 'prompt-in-output' : 'output-extra';
  // A debugging print is a line of the program's own words, with whatever values.
  const isDebugging = (line: string): boolean => extra.some((phrase) => line.includes(phrase) && messages.has(phrase));
  if (
    b !== '' &&
    extra.length > 0 &&
    squeeze(
      got
        .split('\n')
        .filter((line) => !isDebugging(line))
        .join(''),
    ) === b
  )
    return 'output-extra';
  const hasSameNumbers = same(numbersOf(got), numbersOf(wanted));
  if (
    hasSameNumbers &&
    asked.length === 0 &&
    numbersOf(got).length > 0 &&
    printed.length > 0 &&
    printed.every(messages.has)
  )
    return 'output-extra';
  const lacking = asked.filter(
    (phrase) => messages.count(phrase) === 0 && !squeeze(got).includes(squeeze(phrase)) && !input.includes(phrase),
  );
  if (lacking.length > 0 && printed.length === 0 && hasSameNumbers && numbersOf(got).length > 0)
    return 'output-lacks-text';
  const [gotWords, words] = [wordsOf(got), wordsOf(wanted)];
  // A word that is not in the source was worked out, and so is no part of a message.
  const isOwn = gotWords.every((each) => /\d/.test(each) || words.includes(each) || messages.hasWord(each));
  // Nor is a last character that stands alone.
  const stemOf = (phrase: string): string => phrase.replace(/\s\S$/, '');
  const isNear = (phrase: string): boolean =>
    isOwn &&
    printed.some((each) => messages.has(each) && likeness(each, phrase) >= 0.6 && stemOf(each) !== stemOf(phrase));
  if (
    lacking.some(isNear) ||
    (extra.length > 0 &&
      asked.some((phrase) => messages.count(phrase) === 0 && isNear(phrase) && !printed.includes(phrase)))
  )
    return 'output-wording';

  const at = words.findIndex((each, index) => each !== gotWords[index]);
  const [mine = '', theirs = ''] = [gotWords[at], words[at]];
  if (
    at > 0 &&
    messages.hasWord(mine) &&
    /^\p{L}{2,}$/u.test(theirs) &&
    !messages.hasWord(theirs) &&
    !input.includes(theirs) &&
    messages.hasWord(words[at - 1] ?? '')
  )
    return 'output-wording';
  const isWords = asked.length > 0 && numbersOf(wanted).length === 0 && messages.count(wanted) === 1;
  if (isWords && numbersOf(got).length > 0 && squeeze(got.replace(number, '')) === b) return 'output-extra';
  return isWords && messages.count(got) === 1 ? 'other-message' : undefined;
}

function isPrompt(text: string): boolean {
  return /\b(enter|input|please|type|give)\b|[:?]\s*$/im.test(text);
}

/** The share of pairs of letters that two texts have in common. */
export function likeness(a: string, b: string): number {
  const pairsOf = (text: string): Set<string> =>
    new Set(Array.from(text.toLowerCase().matchAll(/(?=(..))/g), ([, pair]) => pair as string));
  const [first, second] = [pairsOf(a), pairsOf(b)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size || 1);
}

/** By lines, by values, by the values of each line, and by the letters of a single word. */
function readLength(got: string, wanted: string, messages: Messages): Reading | undefined {
  const isWord =
    tokensOf(got).length === 1 && tokensOf(wanted).length === 1 && !/\d/.test(got + wanted) && !messages.has(got);
  const [printed, asked] = [linesOf(got), linesOf(wanted)];
  const perLine = new Set(
    asked.length > 1 && asked.length === printed.length
      ? printed.map((line, index) => compareLists(tokensOf(line), tokensOf(asked[index] ?? '')))
      : [],
  );
  const byLines = asked.length > 1 || printed.length > 1 ? compareLists(printed, asked) : undefined;
  const found = isWord
    ? compareLists([...got.trim()], [...wanted.trim()])
    : (byLines ?? compareLists(tokensOf(got), tokensOf(wanted)) ?? (perLine.size === 1 ? [...perLine][0] : undefined));
  // With an answer of one value, more values before it are no loop's first round.
  if (!isWord && tokensOf(wanted).length === 1 && tokensOf(got).length > 1 && tokensOf(got).at(-1) === wanted.trim())
    return 'output-extra';
  return found;
}

function compareLists(got: readonly string[], wanted: readonly string[]): Reading | undefined {
  const more = got.length - wanted.length;
  const [short, long] = more > 0 ? [wanted, got] : [got, wanted];
  if (more === 0 || short.length === 0) return undefined;
  if (same(short, long.slice(0, short.length))) {
    if (Math.abs(more) > 1) return more > 0 ? 'goes-on-too-long' : 'stops-early';
    return more > 0 ? 'last-value-extra' : 'last-value-missing';
  }
  if (Math.abs(more) === 1 && same(short, long.slice(1))) return more > 0 ? 'first-value-extra' : 'first-value-missing';
  return undefined;
}

function readOrder(got: string, wanted: string): Reading | undefined {
  const itemsOf = (text: string): string[] => tokensOf(text.replace(/^[[(]|[\])]\s*$|,/g, ' '));
  const [a, b] = [itemsOf(got), itemsOf(wanted)];
  if (a.length < 2 || same(a, b) || !same(a.toSorted(), b.toSorted())) return undefined;
  return same(a.toReversed(), b) || same(linesOf(got).toReversed(), linesOf(wanted)) ? 'order-reversed' : 'order-wrong';
}

function readNumbers(got: string, wanted: string, input: string): Reading | undefined {
  const [a, b] = [numbersOf(got), numbersOf(wanted)];
  const largest = Math.max(1, ...[...b, ...numbersOf(input)].map((each) => Math.abs(Number(each))));
  const isGarbage =
    a.length >= b.length &&
    !b.some((each) => each.includes('e')) &&
    a.some((each) => Math.abs(Number(each)) > Math.max(30_000, 1000 * largest) && !input.includes(each));
  const isJoined = a.length === 1 && a[0] === numbersOf(input).join('');
  if (a.length !== b.length || squeeze(got.replace(number, '#')) !== squeeze(wanted.replace(number, '#')))
    return isGarbage ? 'garbage-number' : undefined;
  const kinds = new Set(a.flatMap((each, index) => (each === b[index] ? [] : compareNumbers(each, b[index] ?? ''))));
  const [kind] = kinds;
  return kinds.size === 1 && kind !== 'any-number' ? kind : isGarbage && !isJoined ? 'garbage-number' : 'any-number';
}

function compareNumbers(gotText: string, wantedText: string): Reading {
  const [got, wanted] = [Number(gotText), Number(wantedText)];
  // With an exponent, the places after the point do not say how exact a number is.
  if (wantedText.includes('e')) return got === wanted ? 'number-spelling' : 'any-number';
  const [gotPlaces, places] = [gotText, wantedText].map((text) => /\.(\d+)/.exec(text)?.[1]?.length ?? 0) as [
    number,
    number,
  ];
  const error = Math.abs(got - wanted);
  if (places === 0 && gotPlaces > 0 && Math.trunc(got) === wanted) return 'whole-number-as-real';
  if (gotPlaces !== places && error <= 0.5001 * 10 ** -Math.min(places, gotPlaces) && (gotPlaces > 0 || error === 0))
    return 'number-spelling';
  if (error === 0 && /^0\d/.test(wantedText)) return 'leading-zeros-missing';
  if (got === -wanted && gotText.startsWith('-') !== wantedText.startsWith('-')) return 'sign-wrong';
  if (!Number.isInteger(wanted) && got === Math.trunc(wanted)) return 'fraction-lost';
  if (places > 0 && error <= Math.max(1.5 * 10 ** -places, 1e-6 * Math.abs(wanted))) return 'rounding-wrong';
  if (got === 0 && wanted < 0) return 'zero-for-negative';
  return places === 0 && error === 1 ? 'off-by-one' : 'any-number';
}
