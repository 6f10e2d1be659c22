import { expect, test } from 'vitest';
import { Fleet } from './fleet.ts';

const toolchains = { cpp: 'g++ 12', python: 'Python 3.11' };
const plain = {
  id: 'a',
  name: 'a',
  build: '1',
  isolation: 'sandboxed',
  toolchains,
  buildKeys: {},
  slots: 2,
  loopMs: 10,
};

function fleetOf(...changes) {
  const warnings = [];
  const fleet = new Fleet('1', (message) => warnings.push(message));
  for (let round = 0; round < 2; round++) {
    fleet.update(changes.map((change) => ({ ...plain, ...change })));
    fleet.compareToolchains(['cpp']);
  }
  return { fleet, warnings };
}

test.each([
  [{ toolchains: { cpp: 'g++ 13' } }, 'compiler for cpp: a has g++ 12, b has g++ 13'],
  [{ loopMs: 20 }, 'b takes 2.0 times as long as a'],
  [{ isolation: 'portable' }, 'worker b is not sandboxed'],
  [{ build: '2' }, 'worker b runs grader 2, not 1, and gets no jobs'],
])('a worker with %j is warned of once', (change, warning) => {
  expect(fleetOf({}, { name: 'b', ...change }).warnings).toEqual([expect.stringContaining(warning)]);
});

test('what cannot change a C++ result draws no warning and keeps stored results', () => {
  const { fleet, warnings } = fleetOf(
    {},
    { name: 'b', loopMs: 12, toolchains: { ...toolchains, python: 'Python 3.13' } },
  );
  expect(warnings).toEqual([]);
  expect(fleet.settingsFor(['cpp'])).toEqual(fleetOf({}).fleet.settingsFor(['cpp']));
  expect(fleet.settingsFor(['python'])).toHaveLength(2);
});

test.each([{ toolchains: { cpp: 'g++ 13' } }, { buildKeys: { cpp: 'arm' } }, { isolation: 'limits-only' }])(
  '%j outdates stored results',
  (change) => {
    expect(fleetOf(change).fleet.settingsFor(['cpp'])).not.toEqual(fleetOf({}).fleet.settingsFor(['cpp']));
  },
);

test('a worker that has left still counts for the results that it may have given', () => {
  const { fleet } = fleetOf({ isolation: 'portable' });
  fleet.update([plain]);
  expect(fleet.poolsFor(['cpp'])).toHaveLength(1);
  expect(fleet.settingsFor(['cpp'])).toHaveLength(2);
  expect(fleet.isolation).toBe('portable');
});

test('a worker of another build, or without a language, is no place for the job', () => {
  expect(fleetOf({ build: '2' }).fleet.slots).toBe(0);
  expect(fleetOf({}).fleet.poolsFor(['cpp', 'rust'])).toEqual([]);
});
