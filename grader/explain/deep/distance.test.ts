import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distanceOf } from './distance.ts';

const values = fc.array(fc.nat(20), { minLength: 1, maxLength: 12 });
const distance = (got, wanted) => distanceOf({ isPassed: false, output: got.join(' ') }, { answer: wanted.join('\n') });

test('only an output that passes is at no distance, and a run that did not finish is farthest', () => {
  const property = fc.property(values, values, (got, wanted) => {
    expect(distance(got, wanted)).toBeGreaterThan(0);
    expect(distance(got, wanted)).toBeLessThan(distanceOf({ isPassed: false }, { answer: wanted.join(' ') }));
    expect(distanceOf({ isPassed: true }, { answer: wanted.join(' ') })).toBe(0);
  });
  fc.assert(property, { seed: 14 });
});

test('an extra value counts once, and leaving out a wrong value gains nothing', () => {
  const property = fc.property(values, (wanted) => {
    expect(distance([99, 98, ...wanted], wanted)).toBe(2);
    expect(distance(wanted.slice(1), wanted)).toBe(distance([99, ...wanted.slice(1)], wanted));
  });
  fc.assert(property, { seed: 14 });
});

test('where the comparer searches the output, a prompt adds no distance', () => {
  const [output, run] = [{ isPassed: false, output: 'Enter a number > sum is 4' }, { answer: 'sum is 5' }];
  expect([distanceOf(output, run, 'contains'), distanceOf(output, run, 'tokens')]).toEqual([1, 5]);
});
