import { type Disc, isBlack, type Move, type Position, type Puzzle, pegs, ruleBrokenBy, sizeOf } from '../rules.ts';
import { describePeg } from '../wording.ts';
import { make, prefersStillness } from './dom.ts';
import { flightBetween, floorY, type Geometry, geometryOf, pegX, type Spot, translateTo } from './geometry.ts';

export interface Scene {
  readonly puzzle: Puzzle;
  readonly position: Position;
  /** The top disc of this peg is in the hand: above the peg, or at the pointer. */
  readonly held?: { readonly peg: number; readonly at?: Spot };
  /** A move that is pointed out and not made. */
  readonly shown?: { readonly move: Move; readonly as: 'hint' | 'fault' };
}

/** Three pegs and their discs. It draws whatever scene it is given, and flies the discs that changed place. */
export class Board {
  readonly element: HTMLElement;
  /** One for each peg, covering its third of the board. */
  readonly columns: readonly HTMLElement[];
  private readonly layer = make('div', 'discs', { 'aria-hidden': 'true' });
  private readonly ghost = make('div', 'ghost');
  private readonly arrow = make('div', 'arrow');
  private readonly discs = new Map<Disc, { readonly element: HTMLElement; transform: string }>();
  private puzzle: Puzzle | undefined;

  constructor(use: 'play' | 'watch') {
    this.columns = pegs.map((peg) => {
      const parts = [make('span', 'peg'), make('span', 'peg-number', {}, String(peg))];
      return use === 'play'
        ? make('button', 'column', { type: 'button', 'aria-keyshortcuts': peg }, ...parts)
        : make('div', 'column', { role: 'img' }, ...parts);
    });
    this.element = make('div', 'board', { 'data-use': use }, make('div', 'plinth'), ...this.columns, this.layer);
  }

  draw(scene: Scene, flightMs: number = 0): void {
    const { puzzle, position, held } = scene;
    const geometry = geometryOf(puzzle);
    const isNew = puzzle.kind !== this.puzzle?.kind || puzzle.n !== this.puzzle.n;
    if (isNew) this.build(scene, geometry);
    for (const peg of pegs) {
      const discs = position[peg - 1] ?? [];
      for (const [level, disc] of discs.entries()) {
        const inHand = held?.peg === peg && level === discs.length - 1;
        const spot = inHand ? (held.at ?? geometry.liftedOver(peg)) : geometry.spotOf(peg, level);
        this.place(disc, spot, geometry, isNew || prefersStillness() ? 0 : flightMs);
        this.discs.get(disc)?.element.setAttribute('data-state', inHand ? 'held' : 'resting');
      }
      this.columns[peg - 1]?.setAttribute('aria-label', describePeg(puzzle, position, peg));
      this.columns[peg - 1]?.setAttribute('data-state', held?.peg === peg ? 'held' : 'resting');
    }
    this.pointOut(scene, geometry);
  }

  /** A point of the window, in the board's measure. */
  spotAt(clientX: number, clientY: number): Spot {
    const box = this.element.getBoundingClientRect();
    return { x: (100 * (clientX - box.left)) / box.width, y: (100 * (box.bottom - clientY)) / box.height };
  }

  private build({ puzzle, position }: Scene, geometry: Geometry): void {
    this.puzzle = puzzle;
    this.discs.clear();
    for (const disc of position.flat()) {
      const size = sizeOf(disc);
      const colour = puzzle.kind === 'classic' ? 'bright' : isBlack(disc) ? 'black' : 'white';
      const label = make('span', 'size', {}, puzzle.n > 32 ? '' : String(size));
      const element = make('div', 'disc', { 'data-colour': colour, 'data-size': size }, label);
      element.style.setProperty('--width', `${geometry.widthOf(size)}cqw`);
      paint(element, size, puzzle.n);
      this.discs.set(disc, { element, transform: '' });
    }
    this.layer.replaceChildren(this.arrow, this.ghost, ...[...this.discs.values()].map(({ element }) => element));
    this.element.dataset.density = geometry.discHeight < 4 ? 'dense' : 'roomy';
    this.element.style.setProperty('--floor', `${floorY}cqh`);
    this.element.style.setProperty('--disc', `${geometry.discHeight}cqh`);
    this.element.style.setProperty('--peg-top', `${geometry.pegTop}cqh`);
  }

  private place(disc: Disc, spot: Spot, geometry: Geometry, flightMs: number): void {
    const drawn = this.discs.get(disc);
    const transform = translateTo(spot);
    if (!drawn || drawn.transform === transform) return;
    // A disc may still be in the air, so its flight starts from where it is seen.
    const box = flightMs > 0 ? drawn.element.getBoundingClientRect() : undefined;
    for (const animation of drawn.element.getAnimations()) animation.cancel();
    drawn.transform = transform;
    drawn.element.style.transform = transform;
    if (!box?.width) return;
    const flight = flightBetween(this.spotAt(box.left + box.width / 2, box.bottom), spot, geometry.liftedOver(1).y);
    drawn.element.animate(flight, { duration: flightMs, easing: 'cubic-bezier(0.4, 0, 0.3, 1)' });
  }

  /** Marks the disc, an outline of where it would land and an arrow between, as far as the move names real ones. */
  private pointOut({ position, shown }: Scene, geometry: Geometry): void {
    this.element.dataset.shown = shown?.as ?? 'nothing';
    this.arrow.hidden = true;
    this.ghost.hidden = true;
    if (!shown) return;
    const { from, to } = shown.move;
    const moved = position[from - 1]?.at(-1);
    const target = position[to - 1];
    const mark = (disc: Disc | undefined): void =>
      disc === undefined ? undefined : this.discs.get(disc)?.element.setAttribute('data-state', shown.as);
    mark(moved);
    if (ruleBrokenBy(position, shown.move) === 'larger-on-smaller') mark(target?.at(-1));
    if (moved === undefined) this.columns[from - 1]?.setAttribute('data-state', shown.as);
    if (!position[from - 1] || !target || from === to) return;
    this.arrow.hidden = false;
    this.arrow.dataset.towards = to > from ? 'right' : 'left';
    this.arrow.style.left = `${pegX(Math.min(from, to))}cqw`;
    this.arrow.style.width = `${Math.abs(pegX(to) - pegX(from))}cqw`;
    if (moved === undefined) return;
    this.ghost.hidden = false;
    this.ghost.style.setProperty('--width', `${geometry.widthOf(sizeOf(moved))}cqw`);
    this.ghost.style.transform = translateTo(geometry.spotOf(to, target.length));
  }
}

/** From coral for the smallest disc, through gold and green, to violet. Yellow turns muddy unless it is lighter. */
function paint(disc: HTMLElement, size: number, n: number): void {
  const hues =
    n <= 4 ? [22, 85, 182, 268] : n <= 6 ? [22, 85, 145, 215, 268, 312] : [22, 55, 90, 140, 182, 228, 268, 312];
  const hue = n <= hues.length ? (hues[size - 1] as number) : 22 + (290 * (size - 1)) / (n - 1);
  disc.style.setProperty('--hue', String(hue));
  disc.style.setProperty('--lightness', String(0.73 + 0.12 * Math.exp(-(((hue - 95) / 45) ** 2))));
}
