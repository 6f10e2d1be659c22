import type { Board } from '../browser/board.ts';
import { nearestPeg, type Spot } from '../browser/geometry.ts';

export interface Gestures {
  tap(peg: number): void;
  /** Returns whether the peg had a disc to pick up. */
  grab(peg: number): boolean;
  carry(to: Spot): void;
  /** Without a peg, the disc was let go outside the board or the drag was broken off. */
  drop(peg?: number): void;
}

const dragAfterPx = 8;

/** Turns mouse, pen and touch on a board into gestures. Taps come from `click`, which keys and screen readers send too. */
export function watchPointer(board: Board, gestures: Gestures): void {
  const { element } = board;
  const pegUnder = (event: MouseEvent): number => nearestPeg(board.spotAt(event.clientX, event.clientY).x);
  let press: { readonly start: PointerEvent; readonly peg: number } | undefined;
  let dragged = false;

  element.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    press = { start: event, peg: pegUnder(event) };
    dragged = false;
  });
  element.addEventListener('pointermove', (event) => {
    if (event.pointerId !== press?.start.pointerId || event.buttons === 0) return;
    if (!dragged) {
      const { clientX, clientY } = press.start;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < dragAfterPx) return;
      dragged = gestures.grab(press.peg);
      if (!dragged) return;
      element.setPointerCapture(event.pointerId);
    }
    gestures.carry(board.spotAt(event.clientX, event.clientY));
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== press?.start.pointerId) return;
      press = undefined;
      if (!dragged) return;
      const { x, y } = board.spotAt(event.clientX, event.clientY);
      const isOnBoard = type === 'pointerup' && x >= 0 && x <= 100 && y >= -10 && y <= 110;
      gestures.drop(isOnBoard ? nearestPeg(x) : undefined);
    });
  }
  element.addEventListener('click', (event) => {
    // A drag ends in a click of its own. One that no pointer made has a `detail` of 0.
    if (dragged && event.detail > 0) return;
    const column = board.columns.findIndex((candidate) => candidate.contains(event.target as Node));
    gestures.tap(column < 0 ? pegUnder(event) : column + 1);
  });
}
