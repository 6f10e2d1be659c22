import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineGenerator } from './index.ts';
import { createRandom } from './random.ts';
import { runGenerator } from './run-generator.ts';
import { chooseBySeed } from './seeded.ts';

const sorted = (value) => fc.tuple(value, value).map(([a, b]) => (a <= b ? [a, b] : [b, a]));

test('every value lies within its bounds', () => {
  const wide = sorted(fc.bigInt({ min: -(2n ** 130n), max: 2n ** 130n }));
  fc.assert(
    fc.property(fc.string(), sorted(fc.maxSafeInteger()), wide, (seed, [min, max], [low, high]) => {
      const random = createRandom(chooseBySeed(seed));
      expect(random.int(min, max)).toSatisfy((value) => Number.isInteger(value) && value >= min && value <= max);
      expect(random.bigint(low, high)).toSatisfy((value) => value >= low && value <= high);
      expect(random.float(1, 2)).toSatisfy((value) => value >= 1 && value < 2);
      expect(random.shuffle([1, 2, 3, 4]).sort()).toEqual([1, 2, 3, 4]);
    }),
  );
});

test('choices run through a range once each, from the value nearest to 0', () => {
  const values = (min, max) =>
    Array.from({ length: max - min + 1 }, (_, choice) => createRandom(() => choice).int(min, max));
  expect(values(-2, 4)).toEqual([0, 1, -1, 2, -2, 3, 4]);
  expect(values(-3, 1)).toEqual([0, 1, -1, -2, -3]);
  expect(values(-5, -3)).toEqual([-3, -4, -5]);
});

test('first draws are even across neighbouring seeds', () => {
  const counts = Array(10).fill(0);
  for (let seed = 0; seed < 10_000; seed++) counts[chooseBySeed(`1:${seed}`)(9)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(130);
});

test('a seed always gives the same values, since published tests are made from them', () => {
  const random = createRandom(chooseBySeed('["1"]'));
  expect([random.int(1, 1000), random.int(0, 1e15), random.string(4)]).toMatchInlineSnapshot(`
    [
      103,
      619904128416172,
      "btrd",
    ]
  `);
});

test('bad bounds are named', () => {
  const random = createRandom(chooseBySeed(''));
  expect(() => random.int(5, 1)).toThrow('random.int(5, 1)');
  expect(() => random.int(1, 1e18)).toThrow(/below 2\^53/);
});

test('recorded choices replay to the same text, Math.random included', async () => {
  const generator = defineGenerator((random) => `${random.array(random.int(1, 9), () => Math.random())}`);
  const first = await runGenerator(generator, { from: { seed: 'a' }, args: [], record: true });
  expect(await runGenerator(generator, { from: { choices: first.choices }, args: [], record: true })).toEqual(first);
});
