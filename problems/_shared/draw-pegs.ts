import { type Disc, isBlack, type Position, type Puzzle, pegs, sizeOf } from './rules.ts';

/** Keeps the three pegs within 66 columns. */
const widestHalf = 8;

/** The pegs side by side in plain text. A disc shows its size, and W or B where colour counts. */
export function drawPegs(puzzle: Puzzle, position: Position): string {
  const halfOf = (size: number): number => Math.ceil(size * Math.min(1, widestHalf / puzzle.n));
  const width = 2 * halfOf(puzzle.n) + 5;
  const centre = (text: string): string => text.padStart((width + text.length + 1) >> 1).padEnd(width);
  const drawDisc = (disc: Disc): string => {
    const [letter, fill] = puzzle.kind === 'classic' ? ['', '='] : isBlack(disc) ? ['B', '#'] : ['W', '-'];
    const label = `${letter}${sizeOf(disc)}`;
    const length = 2 * halfOf(sizeOf(disc)) + 1;
    return `[${label.padStart((length + label.length) >> 1, fill).padEnd(length, fill)}]`;
  };
  const height = Math.max(...position.map((discs) => discs.length)) + 1;
  const rows = Array.from({ length: height }, (_, row) =>
    position.map((discs) => discs[height - 1 - row]).map((disc) => (disc === undefined ? '|' : drawDisc(disc))),
  );
  return [...rows, pegs.map((peg) => `peg ${peg}`)].map((cells) => cells.map(centre).join('').trimEnd()).join('\n');
}
