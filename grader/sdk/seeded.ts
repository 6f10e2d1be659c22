import type { Choose } from './random.ts';

/**
 * Uniform choices that depend on the seed alone, on every platform. Generated tests are made from these, so a change
 * here changes published problems. The generator is Chris Doty-Humphrey's Small Fast Counting one, in 32 bits.
 */
export function chooseBySeed(seed: string): Choose {
  let a = 0x243f6a88;
  let b = 0x13198a2e;
  let c = 0x03707344;
  let counter = 1;
  const next = (): number => {
    const word = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word >>> 0;
  };
  for (let index = 0; index < seed.length; index++) {
    a ^= seed.charCodeAt(index);
    next();
    next();
  }
  for (let round = 0; round < 16; round++) next();

  return (max) => {
    const span = max < 2 ** 32 ? 2 ** 32 : 2 ** 53;
    // Draws past the last whole multiple of the range would favour small values.
    const fair = span - (span % (max + 1));
    for (;;) {
      const draw = max < 2 ** 32 ? next() : (next() >>> 11) * 2 ** 32 + next();
      if (draw < fair) return draw % (max + 1);
    }
  };
}
