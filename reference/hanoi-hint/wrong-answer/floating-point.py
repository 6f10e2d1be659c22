# Counts in a double, which loses the low bits from 54 discs on.
input()
count, target, first_move = 0.0, 3, ""
for peg in map(int, reversed(input().split())):
    count = 2 * count + (peg != target)
    if peg != target:
        first_move, target = f"{peg} {target}", 6 - peg - target
print(f"{count:.0f}\n{first_move}")
