import { Board } from '../browser/board.ts';
import { enable, labelButton, make, makeButton } from '../browser/dom.ts';
import { makeNoteLine, writeNote } from '../browser/note.ts';
import { positionAfter } from '../classic-solver.ts';
import { legendN, type Puzzle } from '../rules.ts';
import { countMoves, groupDigits } from '../wording.ts';
import { describeDuration, legendMoves, parseMoveCount, secondsInDay, secondsInYear } from './legend.ts';
import type { Panel } from './panel.ts';

const puzzle: Puzzle = { kind: 'classic', n: legendN };
const story =
  'In the legend, priests move 64 discs, one a second and without a mistake. When they finish, the world ends.';
const milestones = [
  ['A day', secondsInDay],
  ['A century', 100n * secondsInYear],
  ['The age of the universe', 13_800_000_000n * secondsInYear],
  ['Half way', legendMoves / 2n],
  ['The end', legendMoves],
] as const;
/** The slider is logarithmic: each disc doubles the count, and gets this many steps. */
const stepsPerDisc = 10;

export function createLegendPanel(): Panel {
  let count = 0n;
  let clock: ReturnType<typeof setInterval> | undefined;
  const board = new Board('watch');
  const note = makeNoteLine();
  const field = make('input', 'field count', { type: 'text', autocomplete: 'off', spellcheck: 'false' });
  const slider = make('input', 'slider', { type: 'range', max: legendN * stepsPerDisc, 'aria-label': 'Moves so far' });
  const back = makeButton('One move back', 'back', () => jump(count - 1n), 'bare');
  const forward = makeButton('One move on', 'forward', () => jump(count + 1n), 'bare');
  const run = makeButton('Run', 'play', () => (clock === undefined ? start() : stop()), 'bare main');

  function show(next: bigint): void {
    const isStep = next - count === 1n || count - next === 1n;
    count = next;
    const left = legendMoves - count;
    board.draw({ puzzle, position: positionAfter(legendN, count) }, isStep ? 700 : 0);
    const more = `${countMoves(left)} to go, at one move a second.`;
    if (left === 0n) writeNote(note, { tone: 'good', text: 'The tower stands on peg 3, and the world ends.', more });
    else writeNote(note, { tone: 'plain', text: `The rest takes ${describeDuration(left)}.`, more });
    field.removeAttribute('aria-invalid');
    slider.valueAsNumber = Math.round(stepsPerDisc * Math.log2(Number(count + 1n)));
    slider.setAttribute('aria-valuetext', countMoves(count));
    enable(back, count > 0n);
    for (const button of [forward, run]) enable(button, left > 0n);
    if (left === 0n) stop();
  }

  function jump(next: bigint): void {
    show(next);
    field.value = groupDigits(count);
  }

  function start(): void {
    clock = setInterval(() => jump(count + 1n), 1000);
    labelButton(run, 'Pause', 'pause');
    note.setAttribute('aria-live', 'off');
    jump(count + 1n);
  }

  function stop(): void {
    clearInterval(clock);
    clock = undefined;
    labelButton(run, 'Run', 'play');
    note.setAttribute('aria-live', 'polite');
  }

  field.addEventListener('focus', stop);
  field.addEventListener('input', () => {
    const typed = parseMoveCount(field.value);
    if (typed !== undefined) return show(typed);
    field.setAttribute('aria-invalid', 'true');
    const text = `Give a whole number from 0 to ${groupDigits(legendMoves)}.`;
    writeNote(note, { tone: 'bad', text, more: 'Powers work too: 1e18, or 2^40 - 1.' });
  });
  slider.addEventListener('input', () => {
    const step = slider.valueAsNumber;
    jump(BigInt(Math.round(2 ** (step / stepsPerDisc))) - 1n);
    // Near 0 several steps give one count, and the arrow keys must get past them.
    slider.valueAsNumber = step;
  });

  jump(0n);
  const presets = milestones.map(([name, moves]) => makeButton(name, undefined, () => jump(moves)));
  const element = make(
    'div',
    'legend',
    {},
    make('div', 'bar aside', {}, story),
    board.element,
    note,
    make('div', 'bar', {}, back, run, forward, slider),
    make('div', 'bar', {}, make('label', 'pair', {}, 'Moves made', field), make('span', 'push'), ...presets),
  );
  return { element, leave: stop };
}
