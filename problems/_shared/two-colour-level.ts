// One level of the exact two-colour solver. A disc of size k moves only while all smaller discs stand in one tower,
// so the level is a shortest-path problem over (where the pair of size k lies, the tower's peg, the tower's order).
// An order has one bit for each size, set when black is on top; size 1 is the lowest bit.
import { afterMove, allMoves, discOf, isBlack, legalMoves, type Position, pegs } from './rules.ts';

/** The cost of reaching each tower: for pegs 1, 2 and 3, one row with a cell for each order. */
export type TowerCosts = readonly Int32Array[];

/** By the index of the pair's arrangement. */
export type LevelCosts = readonly TowerCosts[];

const unreached = 2 ** 29;
const [white, black] = [discOf(1), discOf(1, true)];

/** The 12 ways in which two discs of one size can lie. */
const arrangements: readonly Position[] = [
  ...allMoves.map(({ from, to }) => pairOn(from, to)),
  ...pegs.flatMap((peg) => [stackOn(peg, false), stackOn(peg, true)]),
];

const keys = arrangements.map(keyOf);

/** For each arrangement and each peg of the tower, the arrangements that one move between the other pegs leads to. */
const neighbours = arrangements.map((pair) =>
  pegs.map((peg) =>
    legalMoves(pair)
      .filter(({ from, to }) => from !== peg && to !== peg)
      .map((move) => arrangementOf(afterMove(pair, move))),
  ),
);

/** The cost of every tower of no discs. */
export const noTowerCosts: TowerCosts = pegs.map(() => Int32Array.of(0));

/** `pair` holds two discs of any one size. */
export function arrangementOf(pair: Position): number {
  return keys.indexOf(keyOf(pair));
}

export function pairOn(whitePeg: number, blackPeg: number): Position {
  return pegs.map((peg) => (peg === whitePeg ? [white] : peg === blackPeg ? [black] : []));
}

export function stackOn(peg: number, blackOnTop: boolean): Position {
  return pegs.map((other) => (other !== peg ? [] : blackOnTop ? [white, black] : [black, white]));
}

/**
 * The fewest moves to every state of a level, given where its pair starts and the cost of each tower of smaller discs.
 * `shifts` is the cost of each such tower from the one on peg 1 with white on top throughout. That prices any change of
 * tower: pegs can be renamed, and so can the colours of each size, so only the XOR of the two orders matters.
 */
export function solveLevel(start: number, smaller: TowerCosts, shifts: TowerCosts): LevelCosts {
  const orders = (smaller[0] as Int32Array).length;
  const rows: Row[][] = arrangements.map((_, arrangement) =>
    pegs.map((peg) => ({
      peg,
      arrangement,
      costs: arrangement === start ? (smaller[peg - 1] as Int32Array).slice() : new Int32Array(orders).fill(unreached),
      fresh: new Uint8Array(orders),
      waitingFrom: arrangement === start ? 0 : unreached,
    })),
  );
  const allRows = rows.flat();
  // Rows are taken cheapest first, which settles most of them at one visit; any order would give the same costs.
  for (;;) {
    const row = allRows.reduce((best, other) => (other.waitingFrom < best.waitingFrom ? other : best));
    if (row.waitingFrom === unreached) return rows.map((siblings) => siblings.map(({ costs }) => costs));
    row.waitingFrom = unreached;
    shiftTower(row, rows[row.arrangement] as Row[], shifts);
    for (const next of neighbours[row.arrangement]?.[row.peg - 1] ?? [])
      moveDisc(row, rows[next]?.[row.peg - 1] as Row);
  }
}

/** The cost of each tower that includes the level's own pair. */
export function towersOf(level: LevelCosts): TowerCosts {
  return pegs.map((peg) => {
    const half = (blackOnTop: boolean): Int32Array =>
      level[arrangementOf(stackOn(peg, blackOnTop))]?.[peg - 1] as Int32Array;
    return Int32Array.from([...half(false), ...half(true)]);
  });
}

/** The states that differ only in the tower's order. */
interface Row {
  readonly peg: number;
  readonly arrangement: number;
  readonly costs: Int32Array;
  /** Marks the cells last lowered by a disc's move. Two shifts in a row never beat one, so only these start a shift. */
  readonly fresh: Uint8Array;
  /** The lowest cost that the row has yet to pass on. */
  waitingFrom: number;
}

function keyOf(pair: Position): string {
  return pair.map((discs) => discs.map(isBlack).join()).join('|');
}

function moveDisc(source: Row, target: Row): void {
  for (let order = 0; order < source.costs.length; order++) {
    const cost = (source.costs[order] as number) + 1;
    if (cost >= (target.costs[order] as number)) continue;
    target.costs[order] = cost;
    target.fresh[order] = 1;
    target.waitingFrom = Math.min(target.waitingFrom, cost);
  }
}

function shiftTower(source: Row, targets: readonly Row[], shifts: TowerCosts): void {
  const { costs, fresh } = source;
  const starts = Array.from(costs.keys()).filter((order) => fresh[order] === 1);
  starts.sort((a, b) => (costs[a] as number) - (costs[b] as number));
  for (const start of starts) {
    if (fresh[start] === 0) continue;
    fresh[start] = 0;
    for (const target of targets) {
      lowerRow(target, costs[start] as number, start, shifts[target === source ? 0 : 1] as Int32Array);
    }
  }
}

/** Nearly all the time is spent here. A cell that a shift reaches as cheaply need not start a shift of its own. */
function lowerRow(row: Row, base: number, start: number, shift: Int32Array): void {
  const { costs, fresh } = row;
  for (let order = 0; order < costs.length; order++) {
    const cost = base + (shift[order ^ start] as number);
    if (cost > (costs[order] as number)) continue;
    fresh[order] = 0;
    if (cost === costs[order]) continue;
    costs[order] = cost;
    if (cost < row.waitingFrom) row.waitingFrom = cost;
  }
}
