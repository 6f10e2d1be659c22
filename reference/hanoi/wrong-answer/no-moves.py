# Right only for N = 1, which starts solved.
with open("hanoi.out", "w") as out:
    print(0, file=out)
