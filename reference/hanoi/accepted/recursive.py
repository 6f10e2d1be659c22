"""Settles the pairs of discs from the largest down.

A disc can move only when every smaller one is on the third peg, so they are gathered there first.
The same few towers are moved again and again, so each one's moves are worked out only once.
"""
from functools import lru_cache

WHITE, BLACK = 0, 1
HOME = (1, 2)
SPARE = 3

# A position is a tuple of pairs, the largest first. A pair is (white's peg, black's peg, the colour
# that moved last). The functions return the moves as text, and the position that they lead to.


def move_disc(pairs, colour, to):
    """Moves one disc of the largest pair."""
    pegs = list(pairs[0][:2])
    source = pegs[colour]
    if source == to:
        return "", pairs
    moves, smaller = gather(pairs[1:], 6 - source - to)
    pegs[colour] = to
    return f"{moves}{source} {to}\n", ((*pegs, colour), *smaller)


@lru_cache(maxsize=None)
def gather(pairs, to):
    """Brings every disc to one peg."""
    if not pairs:
        return "", pairs
    upper = pairs[0][2]
    first, pairs = move_disc(pairs, upper, to)
    second, pairs = move_disc(pairs, 1 - upper, to)
    rest, smaller = gather(pairs[1:], to)
    return first + second + rest, (pairs[0], *smaller)


def main():
    with open("hanoi.in") as file:
        n = int(file.readline())
    pairs = tuple((1 + depth % 2, 2 - depth % 2, WHITE) for depth in range(n))
    with open("hanoi.out", "w") as out:
        while pairs:
            upper = pairs[0][2]
            lower = 1 - upper
            stop = SPARE if pairs[0][lower] == HOME[upper] else HOME[upper]
            for colour, to in (upper, stop), (lower, HOME[lower]), (upper, HOME[upper]):
                moves, pairs = move_disc(pairs, colour, to)
                out.write(moves)
            pairs = pairs[1:]
        out.write("0\n")


main()
