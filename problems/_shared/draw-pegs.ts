import { type Disc, isBlack, type Position, type Puzzle, pegs, sizeOf } from './rules.ts';

/** Keeps the three pegs within 66 columns. */
const widestHalf = 8;
/** More sizes than this would be screens of drawing. */
const mostSizesDrawn = 16;

/** The pegs side by side in plain text. A disc shows its size, and W or B where colour counts. */
export function drawPegs(puzzle: Puzzle, position: Position): string {
  if (puzzle.kind === 'classic' && puzzle.n > mostSizesDrawn) return position.map(listPeg).join('\n');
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

/** As in `peg 1, from the bottom: 64..9 5 2`, folded to the drawing's width. */
function listPeg(discs: readonly Disc[], index: number): string {
  const sizes = discs.map(sizeOf);
  const runs = sizes.flatMap((size, at): (string | number)[] => {
    if (sizes[at - 1] === size + 1) return [];
    let last = at;
    while (sizes[last + 1] === size - (last + 1 - at)) last++;
    return last - at > 1 ? [`${size}..${sizes[last]}`] : sizes.slice(at, last + 1);
  });
  const text = `peg ${index + 1}${runs.length > 0 ? `, from the bottom: ${runs.join(' ')}` : ' is empty'}`;
  return `  ${text.match(/\S.{0,65}(?= |$)/g)?.join('\n    ')}`;
}
