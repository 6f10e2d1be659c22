import { type Disc, isBlack, type Move, type MoveRule, maxMoves, type Position, type Puzzle, sizeOf } from './rules.ts';

const ruleTexts: Readonly<Record<MoveRule, string>> = {
  'no-such-peg': 'The pegs are numbered 1, 2 and 3.',
  'same-peg': 'A move must end on another peg.',
  'empty-peg': 'A move must start from a peg that holds a disc.',
  'larger-on-smaller': 'A disc may never rest on a smaller one.',
};

export const formatRule = 'The output is one move "from to" a line, then a last line "0".';
export const lengthRule = `The list may have at most ${countMoves(maxMoves)}.`;

export function stateRule(rule: MoveRule): string {
  return ruleTexts[rule];
}

export function stateGoal({ kind }: Puzzle): string {
  return kind === 'classic'
    ? 'Every disc must end on peg 3.'
    : 'One peg must end with all the white discs, and another with all the black.';
}

export function nameDisc({ kind }: Puzzle, disc: Disc): string {
  if (kind === 'classic') return `disc ${sizeOf(disc)}`;
  return `${isBlack(disc) ? 'black' : 'white'} ${sizeOf(disc)}`;
}

export function nameMove({ from, to }: Move): string {
  return `${from} → ${to}`;
}

/** As in "disc 2 from peg 1 to peg 3", given the position after the move. */
export function describeMade(puzzle: Puzzle, after: Position, { from, to }: Move): string {
  return `${nameDisc(puzzle, after[to - 1]?.at(-1) as Disc)} from peg ${from} to peg ${to}`;
}

/** As in "1 → 3 puts white 4 on black 2, a smaller disc". */
export function describeIllegal(puzzle: Puzzle, position: Position, move: Move, rule: MoveRule): string {
  const top = (peg: number): string => {
    const disc = position[peg - 1]?.at(-1);
    return disc === undefined ? 'nothing' : nameDisc(puzzle, disc);
  };
  const wrongs: Record<MoveRule, string> = {
    'no-such-peg': `names peg ${position[move.from - 1] ? move.to : move.from}, and there are only pegs 1, 2 and 3`,
    'same-peg': `moves ${top(move.from)} to the same peg`,
    'empty-peg': `takes a disc from peg ${move.from}, which is empty`,
    'larger-on-smaller': `puts ${top(move.from)} on ${top(move.to)}, a smaller disc`,
  };
  return `${nameMove(move)} ${wrongs[rule]}`;
}

/** One thing that keeps this position from being the goal. */
export function describeUnsolved(puzzle: Puzzle, position: Position): string {
  if (puzzle.kind === 'classic') {
    const whole = position.findIndex((discs) => discs.length === puzzle.n);
    if (whole >= 0) return `the tower is on peg ${whole + 1}, not peg 3`;
    return `peg 3 holds ${position[2]?.length} of the ${puzzle.n} discs`;
  }
  for (const [index, discs] of position.entries()) {
    const odd = discs.findIndex((disc) => isBlack(disc) !== isBlack(discs[0] as Disc));
    if (odd < 0) continue;
    const [lower, upper] = discs.slice(odd - 1).map((disc) => nameDisc(puzzle, disc));
    return `peg ${index + 1} mixes the colours, with ${upper} on ${lower}`;
  }
  return 'no peg is empty';
}

export function describePeg(puzzle: Puzzle, position: Position, peg: number): string {
  const discs = position[peg - 1]?.toReversed().map((disc) => nameDisc(puzzle, disc)) ?? [];
  return `Peg ${peg}${discs.length === 0 ? ', empty' : `, from the top: ${discs.join(', ')}`}`;
}

export function groupDigits(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function countMoves(count: number | bigint): string {
  return `${groupDigits(count)} move${String(count) === '1' ? '' : 's'}`;
}
