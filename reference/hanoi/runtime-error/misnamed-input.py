# The problem's file is hanoi.in.
with open("input.txt") as file:
    n = int(file.readline())
with open("hanoi.out", "w") as out:
    print(0, file=out)
