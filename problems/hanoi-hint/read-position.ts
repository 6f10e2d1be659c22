import type { Reader } from 'hanoi-grader/sdk';
import { positionOf } from '../_shared/classic-solver.ts';
import { legendN, type Position } from '../_shared/rules.ts';

export function readPosition(input: Reader): Position {
  return positionOf(Array.from({ length: input.int(1, legendN) }, () => input.int(1, 3)));
}
