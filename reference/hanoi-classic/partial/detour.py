# Legal, but the tower rests on peg 2 on its way, which takes twice the moves.
ways = {(a, b): "" for a in (1, 2, 3) for b in (1, 2, 3) if a != b}
for _ in range(int(input())):
    ways = {(a, b): ways[a, 6 - a - b] + f"{a} {b}\n" + ways[6 - a - b, b] for a, b in ways}
print(ways[1, 2] + ways[2, 3] + "0")
