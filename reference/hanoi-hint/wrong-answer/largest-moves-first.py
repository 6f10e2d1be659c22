# The count is right, but it names the move of the largest misplaced disc, which is mostly buried.
input()
count, target, moves = 0, 3, []
for peg in map(int, reversed(input().split())):
    count = 2 * count + (peg != target)
    if peg != target:
        moves.append(f"{peg} {target}")
        target = 6 - peg - target
print(count, *moves[:1], sep="\n")
