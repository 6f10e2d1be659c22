# Moves one disc there and back two million times, which is 16 MB of legal moves.
with open("hanoi.out", "w") as out:
    for _ in range(200):
        out.write("1 3\n3 1\n" * 10_000)
    out.write("0\n")
