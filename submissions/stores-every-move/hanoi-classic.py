n = int(input())
moves = []
for i in range(1, 2**n):
    moves.append(((i & i - 1) % 3 + 1, ((i | i - 1) + 1) % 3 + 1))
print("".join("%d %d\n" % move for move in moves) + "0")
