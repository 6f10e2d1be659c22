// A second simulator and a breadth-first search. They share no code with the rules that they check.

export function naiveStart(kind, n) {
  const pegs = [[], [], []];
  for (let size = n; size >= 1; size--) {
    const [first, second] = kind === 'classic' || (n - size) % 2 === 0 ? ['white', 'black'] : ['black', 'white'];
    pegs[0].push({ size, colour: first });
    if (kind !== 'classic') pegs[1].push({ size, colour: second });
  }
  return pegs;
}

/** The pegs after the move, or undefined if it is illegal. */
export function naiveMove(pegs, from, to) {
  if (![1, 2, 3].includes(from) || ![1, 2, 3].includes(to) || from === to) return undefined;
  const disc = pegs[from - 1].at(-1);
  if (!disc || pegs[to - 1].some(({ size }) => size < disc.size)) return undefined;
  return pegs.map((discs, index) =>
    index === from - 1 ? discs.slice(0, -1) : index === to - 1 ? [...discs, disc] : discs,
  );
}

export function naiveSolved(kind, pegs) {
  if (kind === 'classic') return pegs[0].length + pegs[1].length === 0;
  const colours = pegs.map((discs) => [...new Set(discs.map(({ colour }) => colour))].join('+'));
  return colours.sort().join() === ',black,white';
}

/** Whether the text solves the puzzle, how many legal moves it made, and where they led. */
export function naiveJudge(kind, n, text) {
  const words = text.split(/\s+/).filter(Boolean);
  const numbers = words.map((word) => (/^[+-]?[0-9]+$/.test(word) ? Number(word) : Number.NaN));
  let pegs = naiveStart(kind, n);
  for (let count = 0; ; count++) {
    if (numbers[2 * count] === 0)
      return { solved: numbers.length === 2 * count + 1 && naiveSolved(kind, pegs), count, pegs };
    const next = count < 400_000 && naiveMove(pegs, numbers[2 * count], numbers[2 * count + 1]);
    if (!next) return { solved: false, count, pegs };
    pegs = next;
  }
}

export function naiveMoves(pegs) {
  return [1, 2, 3]
    .flatMap((from) => [1, 2, 3].map((to) => [from, to]))
    .filter(([from, to]) => naiveMove(pegs, from, to));
}

/** In the form of `Position`. */
export function toPosition(pegs) {
  return pegs.map((discs) => discs.map(({ size, colour }) => 2 * size + (colour === 'black' ? 1 : 0)));
}

export function keyOf(pegs) {
  return pegs.map((discs) => discs.map(({ size, colour }) => size + colour[0]).join('')).join();
}

/** Every position, by `keyOf`, with its distance from the nearest goal. */
export function searchAll(kind, n) {
  const tower = (colour) => Array.from({ length: n }, (_, depth) => ({ size: n - depth, colour }));
  const [white, black] = [tower('white'), tower('black')];
  const turns = (pegs) => [0, 1, 2].map((turn) => [...pegs.slice(turn), ...pegs.slice(0, turn)]);
  const goals = kind === 'classic' ? [[[], [], white]] : [...turns([white, black, []]), ...turns([black, white, []])];
  const found = new Map(goals.map((pegs) => [keyOf(pegs), { pegs, distance: 0 }]));
  for (const { pegs, distance } of found.values()) {
    for (const [from, to] of naiveMoves(pegs)) {
      const next = naiveMove(pegs, from, to);
      if (!found.has(keyOf(next))) found.set(keyOf(next), { pegs: next, distance: distance + 1 });
    }
  }
  return found;
}

/** A shortest list of moves from `pegs`, read off the result of `searchAll`. */
export function shortestFrom(found, pegs) {
  const { distance } = found.get(keyOf(pegs));
  if (distance === 0) return [];
  const move = naiveMoves(pegs).find((next) => found.get(keyOf(naiveMove(pegs, ...next))).distance < distance);
  return [move, ...shortestFrom(found, naiveMove(pegs, ...move))];
}

export function listOf(moves) {
  return `${moves.map((move) => `${move.join(' ')}\n`).join('')}0\n`;
}
