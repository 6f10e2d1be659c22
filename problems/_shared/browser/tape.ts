import { type Replay, unpackMove } from '../replay.ts';
import { type Move, type Position, Towers } from '../rules.ts';

/** A replay's moves, wound to any point. Winding through 400,000 takes a few milliseconds, so it keeps no snapshots. */
export class Tape {
  /** How many of the moves have been made. */
  index = 0;
  private readonly moves: Uint8Array;
  private readonly towers: Towers;

  constructor({ start, moves }: Replay) {
    this.moves = moves;
    this.towers = new Towers(start);
  }

  windTo(index: number): void {
    const goal = Math.min(this.moves.length, Math.max(0, index));
    while (this.index < goal) {
      const { from, to } = unpackMove(this.moves[this.index++] as number);
      this.towers.move(from, to);
    }
    while (this.index > goal) {
      const { from, to } = unpackMove(this.moves[--this.index] as number);
      this.towers.move(to, from);
    }
  }

  position(): Position {
    return this.towers.position();
  }

  lastMove(): Move | undefined {
    return this.index === 0 ? undefined : unpackMove(this.moves[this.index - 1] as number);
  }
}
