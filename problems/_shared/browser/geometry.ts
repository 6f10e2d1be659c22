// The board is measured in hundredths of its own width and height, from the bottom left, so it needs no resizing.
import type { Puzzle } from '../rules.ts';

/** The middle of a disc's lower edge. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Geometry {
  readonly discHeight: number;
  readonly pegTop: number;
  widthOf(size: number): number;
  spotOf(peg: number, level: number): Spot;
  /** Where a disc waits above its peg. */
  liftedOver(peg: number): Spot;
}

export const floorY = 15;
const pegGap = 30.5;
const arcHeight = 6;
/** A hundredth of the width is about this many hundredths of the height. */
const aspect = 2;

export function pegX(peg: number): number {
  return 50 + (peg - 2) * pegGap;
}

export function nearestPeg(x: number): number {
  return Math.min(3, Math.max(1, Math.round((x - 50) / pegGap) + 2));
}

export function geometryOf({ kind, n }: Puzzle): Geometry {
  const levels = kind === 'classic' ? n : 2 * n;
  const discHeight = Math.min(12, (levels > 12 ? 66 : 57) / levels);
  const pegTop = floorY + Math.max(50, levels * discHeight + 4);
  const narrowest = n > 16 ? 3 : Math.max(7, 16 - 1.5 * n);
  return {
    discHeight,
    pegTop,
    widthOf: (size) => (n === 1 ? 20 : narrowest + ((28.5 - narrowest) * (size - 1)) / (n - 1)),
    spotOf: (peg, level) => ({ x: pegX(peg), y: floorY + level * discHeight }),
    liftedOver: (peg) => ({ x: pegX(peg), y: pegTop + 2 }),
  };
}

export function translateTo({ x, y }: Spot): string {
  return `translate(${x.toFixed(3)}cqw, ${(-y).toFixed(3)}cqh)`;
}

/** Up one peg, over in an arc and down the other, at an even speed. */
export function flightBetween(from: Spot, to: Spot, clearY: number): Keyframe[] {
  const onPeg = Math.abs(from.x - pegX(nearestPeg(from.x))) < 0.1;
  const start = { x: from.x, y: onPeg ? Math.max(from.y, clearY) : from.y };
  const arc = Array.from({ length: 17 }, (_, step): Spot => {
    const angle = (Math.PI * step) / 16;
    const share = (1 - Math.cos(angle)) / 2;
    const rise = onPeg ? arcHeight * Math.sin(angle) : 0;
    return { x: start.x + (to.x - start.x) * share, y: start.y + (clearY - start.y) * share + rise };
  });
  const spots = Math.abs(from.x - to.x) < 0.1 ? [from, to] : [from, ...arc, to];
  let length = 0;
  const marks = spots.map((spot, index) => {
    const previous = spots[index - 1] ?? spot;
    length += Math.hypot(aspect * (spot.x - previous.x), spot.y - previous.y) + 1e-6;
    return { spot, length };
  });
  return marks.map((mark, index) => ({ transform: translateTo(mark.spot), offset: index && mark.length / length }));
}
