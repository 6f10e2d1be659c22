/** A generator's source of choices. Bounds are inclusive. Shrinking moves every choice towards its simplest value. */
export interface Random {
  /** Shrinks towards the value nearest to 0. */
  int(min: number, max: number): number;
  bigint(min: bigint, max: bigint): bigint;
  /** From `min` (0) up to, but not including, `max` (1). Shrinks towards `min`. */
  float(min?: number, max?: number): number;
  /** True with the given probability (0.5). Shrinks towards false. */
  bool(probability?: number): boolean;
  /** Shrinks towards the first item. */
  pick<Item>(items: ArrayLike<Item>): Item;
  /** A shuffled copy. Shrinks towards the given order. */
  shuffle<Item>(items: Iterable<Item>): Item[];
  array<Item>(length: number, make: (index: number) => Item): Item[];
  /** Of the letters a to z, unless an alphabet is given. */
  string(length: number, alphabet?: string): string;
}

/** Makes one choice: a whole number from 0 to `max`, which is below 2^53. The smaller, the simpler. */
export type Choose = (max: number) => number;

const fractionSteps = 2 ** 52;

export function createRandom(choose: Choose): Random {
  const float = (min = 0, max = 1): number => {
    if (!(Number.isFinite(min) && Number.isFinite(max) && min <= max)) throw badBounds('float', min, max);
    return min + (choose(fractionSteps - 1) / fractionSteps) * (max - min);
  };
  const pick = <Item>(items: ArrayLike<Item>): Item => {
    if (!(items.length > 0)) throw new RangeError('random.pick() needs at least one item');
    return items[choose(items.length - 1)] as Item;
  };
  const array = <Item>(length: number, make: (index: number) => Item): Item[] => {
    if (!Number.isInteger(length) || length < 0) throw new RangeError(`${length} is not a length`);
    return Array.from({ length }, (_, index) => make(index));
  };
  return {
    int: (min, max) => chooseInt(choose, min, max),
    bigint: (min, max) => chooseBigint(choose, BigInt(min), BigInt(max)),
    float,
    bool: (probability = 0.5) => float() >= 1 - probability,
    pick,
    shuffle: (items) => shuffle(choose, [...items]),
    array,
    string: (length, alphabet = 'abcdefghijklmnopqrstuvwxyz') => {
      const letters = [...alphabet];
      return array(length, () => pick(letters)).join('');
    },
  };
}

function chooseInt(choose: Choose, min: number, max: number): number {
  if (!(Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max)) throw badBounds('int', min, max);
  if (!Number.isSafeInteger(max - min)) return Number(chooseBigint(choose, BigInt(min), BigInt(max)));
  const choice = choose(max - min);
  if (min >= 0) return min + choice;
  if (max <= 0) return max - choice;
  // 0, 1, -1, 2, -2 and so on, then the rest of the longer side.
  const shorter = Math.min(max, -min);
  if (choice <= 2 * shorter) return choice % 2 === 1 ? (choice + 1) / 2 : 0 - choice / 2;
  return max > shorter ? choice - shorter : shorter - choice;
}

/** Chooses 32 bits at a time from the top, and tries again past the bound. All zeros is always in bounds. */
function chooseBigint(choose: Choose, min: bigint, max: bigint): bigint {
  if (min > max) throw badBounds('bigint', min, max);
  const span = max - min;
  let words = 0n;
  while (span >> (32n * words) > BigInt(Number.MAX_SAFE_INTEGER)) words++;
  let choice: bigint;
  do {
    choice = BigInt(choose(Number(span >> (32n * words))));
    for (let word = 0n; word < words; word++) choice = (choice << 32n) | BigInt(choose(2 ** 32 - 1));
  } while (choice > span);
  if (min >= 0n) return min + choice;
  if (max <= 0n) return max - choice;
  const shorter = max < -min ? max : -min;
  if (choice <= 2n * shorter) return choice % 2n === 1n ? (choice + 1n) / 2n : -choice / 2n;
  return max > shorter ? choice - shorter : shorter - choice;
}

function shuffle<Item>(choose: Choose, items: Item[]): Item[] {
  for (let index = 0; index < items.length - 1; index++) {
    const other = index + choose(items.length - 1 - index);
    [items[index], items[other]] = [items[other] as Item, items[index] as Item];
  }
  return items;
}

function badBounds(method: string, min: unknown, max: unknown): RangeError {
  const kind = method === 'int' ? 'whole numbers below 2^53 in size' : 'numbers';
  return new RangeError(`random.${method}(${min}, ${max}) needs two ${kind}, the smaller first`);
}
