n = int(input())
pegs = [int(word) for word in input().split()]
goal = 3
bits = ""
for peg in pegs[::-1]:
    bits += "0" if peg == goal else "1"
    if peg != goal:
        hint = (peg, goal)
        goal = 6 - peg - goal
print(int(bits, 2))
if "1" in bits:
    print(hint[0], hint[1])
