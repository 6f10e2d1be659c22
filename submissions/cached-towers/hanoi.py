n = int(open("hanoi.in").read())
peg = {(k, c): 1 + (n - k + c) % 2 for k in range(1, n + 1) for c in (0, 1)}
top = [0] * (n + 1)

# tower[k][a, b] takes k pairs from a to b. It turns only the bottom pair over.
tower = [{(a, b): "" for a in (1, 2, 3) for b in (1, 2, 3) if a != b}]
for k in range(1, n):
    t = tower[-1]
    tower.append({(a, b): t[a, 6 - a - b] + f"{a} {b}\n" * 2 + t[6 - a - b, b] for a, b in t})

out = open("hanoi.out", "w")


def move(k, c, to):
    if peg[k, c] != to:
        gather(k - 1, 6 - peg[k, c] - to)
        out.write(f"{peg[k, c]} {to}\n")
        peg[k, c] = to
        top[k] = c


def gather(k, to):
    small = [(j, c) for j in range(1, k + 1) for c in (0, 1)]
    used = {peg[disc] for disc in small}
    if len(used) > 1:
        c = top[k]
        move(k, c, to)
        move(k, 1 - c, to)
        gather(k - 1, to)
    elif used - {to}:
        out.write(tower[k][used.pop(), to])
        top[k] = 1 - top[k]
        peg.update(dict.fromkeys(small, to))


for k in range(n, 0, -1):
    c = top[k]
    move(k, c, 3 if peg[k, 1 - c] == c + 1 else c + 1)
    move(k, 1 - c, 2 - c)
    move(k, c, c + 1)
out.write("0\n")
out.close()
