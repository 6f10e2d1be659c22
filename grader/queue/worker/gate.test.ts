import { setImmediate as turn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGate } from './gate.ts';

test('work that must be alone has no company, whatever fails around it', async () => {
  const piece = fc.record({ mode: fc.constantFrom('shared', 'alone'), turns: fc.nat(3), fails: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const gate = createGate();
      const inside = new Set();
      const crowds = [];
      const outcomes = await Promise.allSettled(
        pieces.map((each) =>
          gate(each.mode, async () => {
            crowds.push([...inside.add(each)].map(({ mode }) => mode));
            for (let count = 0; count < each.turns; count++) await turn();
            inside.delete(each);
            if (each.fails) throw new Error('failed');
          }),
        ),
      );
      expect(crowds.filter((modes) => modes.length > 1 && modes.includes('alone'))).toEqual([]);
      expect(outcomes.map(({ status }) => status === 'rejected')).toEqual(pieces.map(({ fails }) => fails));
    }),
  );
});

test('shared work runs side by side', async () => {
  const gate = createGate();
  let release = null;
  const first = gate('shared', () => new Promise((resolve) => (release = resolve)));
  await gate('shared', async () => release('released'));
  expect(await first).toBe('released');
});
