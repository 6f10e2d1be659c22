// The game as values: each function takes one state and gives the next.
import type { Note } from '../browser/note.ts';
import { type Advice, adviseClassic } from '../classic-solver.ts';
import { fewestMoves } from '../minimum.ts';
import { afterMove, isSolved, type Move, type Position, type Puzzle, ruleBrokenBy, startOf } from '../rules.ts';
import { adviseTwoColour } from '../two-colour-solver.ts';
import { countMoves, describeIllegal, describeMade, nameDisc, stateGoal, stateRule } from '../wording.ts';

export interface Game {
  readonly puzzle: Puzzle;
  readonly position: Position;
  readonly moves: readonly Move[];
  /** The peg whose top disc is in the hand. */
  readonly held?: number;
  readonly shown?: { readonly move: Move; readonly as: 'hint' | 'fault' };
  readonly note: Note;
}

export function startGame(puzzle: Puzzle): Game {
  const more = 'Click or drag the top discs, or press 1, 2 and 3.';
  return { puzzle, position: startOf(puzzle), moves: [], note: { tone: 'plain', text: stateGoal(puzzle), more } };
}

export function isOver({ puzzle, position }: Game): boolean {
  return isSolved(puzzle, position);
}

/** Picks up the peg's top disc, or puts the held one there. */
export function choosePeg(game: Game, peg: number): Game {
  if (isOver(game)) return game;
  if (game.held === peg) return putBack(game);
  if (game.held !== undefined) return makeMove(game, { from: game.held, to: peg });
  const disc = game.position[peg - 1]?.at(-1);
  if (disc === undefined) return say(game, { tone: 'bad', text: `Peg ${peg} is empty.`, more: stateRule('empty-peg') });
  const text = `Holding ${nameDisc(game.puzzle, disc)} from peg ${peg}. Choose a peg for it.`;
  const hint = game.shown?.as === 'hint' && game.shown.move.from === peg ? game.shown : undefined;
  return { ...say(game, { tone: 'plain', text }), held: peg, shown: hint };
}

export function putBack(game: Game): Game {
  return game.held === undefined ? game : say(game, { tone: 'plain', text: `Put back on peg ${game.held}.` });
}

export function makeMove(game: Game, move: Move): Game {
  const { puzzle } = game;
  const broken = ruleBrokenBy(game.position, move);
  if (broken) {
    const text = `Not allowed: ${describeIllegal(puzzle, game.position, move, broken)}.`;
    return { ...say(game, { tone: 'bad', text, more: stateRule(broken) }), shown: { move, as: 'fault' } };
  }
  const position = afterMove(game.position, move);
  const moves = [...game.moves, move];
  const text = `Move ${moves.length}: ${describeMade(puzzle, position, move)}.`;
  const next: Game = { puzzle, position, moves, note: { tone: 'plain', text } };
  return isOver(next) ? say(next, { tone: 'good', text: describeFinish(next).join(' '), more: text }) : next;
}

export function undo(game: Game): Game {
  const last = game.moves.at(-1);
  if (!last) return putBack(game);
  const back = { from: last.to, to: last.from };
  const position = afterMove(game.position, back);
  const text = `Move ${game.moves.length} undone: ${describeMade(game.puzzle, position, back)}.`;
  return { puzzle: game.puzzle, position, moves: game.moves.slice(0, -1), note: { tone: 'plain', text } };
}

export function advise({ puzzle, position }: Game): Advice {
  return puzzle.kind === 'classic' ? adviseClassic(position) : adviseTwoColour(position);
}

export function showHint(game: Game): Game {
  const { distance, move } = advise(game);
  if (!move) return game;
  const text = `Hint: move ${describeMade(game.puzzle, afterMove(game.position, move), move)}.`;
  const more = `The shortest way from here takes ${countMoves(distance)}.`;
  return { ...say(game, { tone: 'hint', text, more }), shown: { move, as: 'hint' } };
}

/** A heading and a sentence. */
export function describeFinish({ puzzle, moves }: Game): [string, string] {
  const fewest = fewestMoves(puzzle);
  const verdict = moves.length === fewest ? 'That is the fewest possible.' : `It can be done in ${fewest}.`;
  return [`Solved in ${countMoves(moves.length)}!`, verdict];
}

/** As the judge wants them. */
export function outputOf({ moves }: Game): string {
  return `${moves.map(({ from, to }) => `${from} ${to}\n`).join('')}0\n`;
}

/** The same position, with an empty hand and nothing pointed out. */
export function say({ puzzle, position, moves }: Game, note: Note): Game {
  return { puzzle, position, moves, note };
}
