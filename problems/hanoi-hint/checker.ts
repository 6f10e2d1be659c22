import { accept, defineChecker, type Judgement, reject } from 'hanoi-grader/sdk';
import { adviseClassic } from '../_shared/classic-solver.ts';
import { drawPegs } from '../_shared/draw-pegs.ts';
import { type Ending, packMove, toAttachment } from '../_shared/replay.ts';
import { afterMove, type Move, type Position, type Puzzle, ruleBrokenBy } from '../_shared/rules.ts';
import { countMoves, describeIllegal, nameMove, stateRule } from '../_shared/wording.ts';
import { readPosition } from './read-position.ts';

const shortestRule = 'The answer is the length of the shortest way to peg 3, and its first move.';

export default defineChecker(({ input, output }) => {
  const start = readPosition(input);
  const puzzle: Puzzle = { kind: 'classic', n: start.flat().length };
  const { distance, move: best } = adviseClassic(start);
  const wrong = (message: string, move?: Move): Judgement =>
    conclude(puzzle, start, { kind: 'short', message, rule: shortestRule }, move);
  const right = (message: string, move?: Move): Judgement =>
    output.atEnd()
      ? conclude(puzzle, start, { kind: 'solved', message }, move)
      : reject(`line ${output.lineNumber}: the answer is complete here, and yet more follows`, { reason: 'format' });

  const claimed = output.bigint();
  if (claimed !== distance) return wrong(describeWrongCount(distance, claimed));
  if (!best) return right('0 moves: every disc is on peg 3');

  const move = { from: output.int(), to: output.int() };
  const broken = ruleBrokenBy(start, move);
  if (broken) {
    const message = `move 1 (line ${output.lineNumber}): ${describeIllegal(puzzle, start, move, broken)}`;
    return conclude(puzzle, start, { kind: 'fault', message, rule: stateRule(broken), move });
  }
  if (move.from !== best.from || move.to !== best.to) {
    const left = countMoves(adviseClassic(afterMove(start, move)).distance);
    return wrong(`${nameMove(move)} leaves ${left} to go; the shortest way starts with ${nameMove(best)}`, move);
  }
  return right(`${countMoves(distance)}, starting with ${nameMove(move)}`, move);
});

function conclude(puzzle: Puzzle, start: Position, ending: Ending, played?: Move): Judgement {
  const moves = Uint8Array.from(played ? [packMove(played.from, played.to)] : []);
  const end = played ? afterMove(start, played) : start;
  const attachment = toAttachment({ puzzle, skipped: 0, start, moves, ending }, end);
  if (ending.kind === 'solved') return accept(ending.message, { attachment });
  return reject(ending.message, { attachment, detail: `${ending.rule}\nThe pegs:\n${drawPegs(puzzle, start)}` });
}

function describeWrongCount(distance: bigint, claimed: bigint): string {
  const digits = String(claimed);
  const shown = digits.length > 30 ? `a number of ${digits.length} digits` : digits;
  return `the fewest moves is ${distance}, not ${shown}${guessCause(distance, claimed)}`;
}

function guessCause(distance: bigint, claimed: bigint): string {
  for (const bits of [64, 32]) {
    if (claimed === BigInt.asIntN(bits, distance)) return `: it overflows a signed ${bits}-bit integer`;
  }
  return distance > 2n ** 53n && Number(claimed) === Number(distance) ? ': a double holds only 53 bits of it' : '';
}
