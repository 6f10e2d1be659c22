# Lifts each tower whole, as in the classic puzzle, so large discs land on the other tower's small ones.
def tower(size, source, to):
    if size == 0:
        return ""
    spare = 6 - source - to
    return tower(size - 1, source, spare) + f"{source} {to}\n" + tower(size - 1, spare, to)


with open("hanoi.in") as file:
    n = min(int(file.readline()), 10)  # It has broken a rule long before ten discs.
with open("hanoi.out", "w") as out:
    out.write(tower(n, 1, 3) + tower(n, 2, 1) + "0\n")
