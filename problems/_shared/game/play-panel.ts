import { Board } from '../browser/board.ts';
import { enable, labelButton, make, makeButton, makeChoice } from '../browser/dom.ts';
import { geometryOf } from '../browser/geometry.ts';
import { makeNoteLine, writeNote } from '../browser/note.ts';
import { fewestMoves } from '../minimum.ts';
import type { Puzzle } from '../rules.ts';
import { countMoves } from '../wording.ts';
import { makeFinish } from './finish.ts';
import type { Panel } from './panel.ts';
import { watchPointer } from './pointer.ts';
import {
  advise,
  choosePeg,
  describeFinish,
  type Game,
  isOver,
  makeMove,
  outputOf,
  putBack,
  say,
  showHint,
  startGame,
  undo,
} from './state.ts';

const sizes = { classic: [3, 4, 5, 6, 7, 8], 'two-colour': [2, 3, 4, 5, 6] } as const;
const moveFlightMs = 420;
const liftFlightMs = 200;

/** One puzzle, played by hand. `report` hears of every change, so that other tabs can start from it. */
export function createPlayPanel(kind: Puzzle['kind'], report: (game: Game) => void): Panel {
  let game = startGame({ kind, n: 3 });
  let watching: ReturnType<typeof setTimeout> | undefined;
  const board = new Board('play');
  const note = makeNoteLine();
  const score = make('div', 'score');
  const finish = make('div', 'finish');
  const copied = make('textarea', 'field text', { readonly: '', hidden: '', rows: 4, 'aria-label': 'Your moves' });
  const size = makeChoice<number>(kind === 'classic' ? 'Discs' : 'Pairs', restart);
  const hint = makeButton('Hint', 'hint', () => act(showHint(game)), 'main');
  const back = makeButton('Undo', 'undo', () => act(undo(game)));
  const again = makeButton('Restart', 'restart', () => restart(game.puzzle.n));
  const watch = makeButton('Watch the solution', 'play', () => (watching === undefined ? watchNext() : act(game)));
  const copy = makeButton('Copy moves', 'copy', copyMoves);

  /** What the player does also stops the solution from playing. */
  function act(next: Game, flightMs: number = next.held ? liftFlightMs : moveFlightMs): void {
    clearTimeout(watching);
    watching = undefined;
    show(next, flightMs);
  }

  function restart(n: number): void {
    act(startGame({ kind, n }), 0);
  }

  function watchNext(): void {
    const { distance, move } = advise(game);
    if (!move) return;
    const stepMs = Math.max(260, 800 - 4 * Number(distance));
    const next = makeMove(game, move);
    watching = isOver(next) ? undefined : setTimeout(watchNext, stepMs);
    show(next, 0.9 * stepMs);
  }

  async function copyMoves(): Promise<void> {
    const text = outputOf(game);
    const count = countMoves(game.moves.length);
    try {
      await navigator.clipboard.writeText(text);
      act(say(game, { tone: 'good', text: `Copied ${count}, in the judge's output format.` }));
    } catch {
      act(say(game, { tone: 'plain', text: 'The browser keeps the clipboard closed. Copy the moves from below.' }));
      copied.value = text;
      copied.hidden = false;
      copied.select();
    }
  }

  function show(next: Game, flightMs: number): void {
    const hasMoved = next.moves !== game.moves;
    game = next;
    board.draw({ ...game, held: game.held === undefined ? undefined : { peg: game.held } }, flightMs);
    writeNote(note, game.note);
    score.replaceChildren(...drawScore(game));
    size.offer(
      sizes[kind].map((n) => [n, String(n)]),
      game.puzzle.n,
    );
    labelButton(watch, watching === undefined ? 'Watch the solution' : 'Stop', watching ? 'pause' : 'play');
    for (const button of [hint, watch]) enable(button, !isOver(game));
    for (const button of [back, again, copy]) enable(button, game.moves.length > 0);
    if (hasMoved) {
      copied.hidden = true;
      if (finish.contains(document.activeElement)) hint.focus();
      finish.replaceChildren(...(isOver(game) ? makeFinish(describeFinish(game), offerNext(game.puzzle.n)) : []));
    }
    report(game);
  }

  function offerNext(n: number): HTMLElement[] {
    const replay = makeButton('Play again', undefined, () => restart(n));
    if (n === sizes[kind].at(-1)) return [replay];
    const label = `Try ${n + 1} ${kind === 'classic' ? 'discs' : 'pairs'}`;
    return [replay, makeButton(label, undefined, () => restart(n + 1), 'main')];
  }

  watchPointer(board, {
    tap: (peg) => act(choosePeg(game, peg)),
    grab(peg) {
      const holding = game.held === peg ? game : choosePeg(putBack(game), peg);
      if (holding.held !== undefined) act(holding, 0);
      return holding.held !== undefined;
    },
    carry({ x, y }) {
      const at = { x, y: y - geometryOf(game.puzzle).discHeight / 2 };
      if (game.held !== undefined) board.draw({ ...game, held: { peg: game.held, at } });
    },
    drop: (peg) => act(peg === undefined || game.held === undefined ? putBack(game) : choosePeg(game, peg), 280),
  });

  function press(key: string): boolean {
    const commands: Record<string, (game: Game) => Game> = { h: showHint, u: undo, escape: putBack };
    const next = /^[123]$/.test(key) ? choosePeg(game, Number(key)) : commands[key]?.(game);
    if (next) act(next);
    return next !== undefined;
  }

  const controls = make('div', 'bar actions', {}, score, hint, back, again, watch, copy);
  return {
    element: make('div', 'play', {}, make('div', 'stage', {}, board.element, finish), note, controls, copied),
    settings: make('div', 'pair', {}, kind === 'classic' ? 'Discs' : 'Pairs', size.element),
    enter: () => show(game, 0),
    leave: () => act(putBack(game), 0),
    press,
  };
}

function drawScore({ puzzle, moves }: Game): HTMLElement[] {
  const formula = puzzle.kind === 'classic' ? [', 2', make('sup', '', {}, String(puzzle.n)), ' − 1'] : [];
  const figure = (name: string, value: number, ...caption: (Node | string)[]): HTMLElement =>
    make('div', `figure ${name}`, {}, make('b', '', {}, String(value)), ' ', make('span', 'aside', {}, ...caption));
  return [
    figure('made', moves.length, moves.length === 1 ? 'move made' : 'moves made'),
    figure('fewest', fewestMoves(puzzle), 'fewest', ...formula),
  ];
}
