# A disc that is off its target moves once, and the smaller ones then follow as a tower: 2^(size - 1) moves in all.
import sys

n, *pegs = map(int, sys.stdin.read().split())
count, target, first_move = 0, 3, None
for disc in reversed(range(n)):
    if pegs[disc] != target:
        count += 2**disc
        first_move = pegs[disc], target
        target = 6 - pegs[disc] - target
print(count)
if first_move:
    print(*first_move)
