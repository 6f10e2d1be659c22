import { accept, type Judgement, type Metric, partial, type Reader, reject } from 'hanoi-grader/sdk';
import { drawPegs } from './draw-pegs.ts';
import { followMoves } from './follow-moves.ts';
import { fewestMoves } from './minimum.ts';
import { toAttachment } from './replay.ts';
import type { Puzzle } from './rules.ts';
import { countMoves, groupDigits } from './wording.ts';

/** Judges a list of moves. One that solves the puzzle the long way earns `longerEarns` of the test. */
export function judgeMoves(puzzle: Puzzle, output: Reader, longerEarns: number): Judgement {
  const { replay, end } = followMoves(puzzle, output);
  const { ending } = replay;
  const count = replay.moves.length;
  if (ending.kind !== 'solved') {
    const caption = ending.kind === 'short' ? 'The pegs at the end:' : `The pegs before move ${count + 1}:`;
    return reject(ending.message, {
      reason: ending.kind === 'fault' && !ending.move ? 'format' : 'wrong',
      detail: `${ending.rule}\n${caption}\n${drawPegs(puzzle, end)}`,
      attachment: toAttachment(replay, end),
    });
  }
  const best = fewestMoves(puzzle);
  const message = `${countMoves(count)}${count === best ? ', the fewest possible' : `; the fewest possible is ${groupDigits(best)}`}`;
  const metrics: Metric[] = [{ name: 'moves', value: count, better: 'lower', best }];
  const extras = { metrics, attachment: toAttachment({ ...replay, ending: { kind: 'solved', message } }, end) };
  return count === best ? accept(message, extras) : partial(longerEarns, message, extras);
}
