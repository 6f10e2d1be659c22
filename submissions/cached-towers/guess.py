left = range(1, int(input()) + 1)
while left:
    half = len(left) // 2
    print(left[half], flush=True)
    left = {"lower": left[:half], "higher": left[half + 1 :], "correct": None}[input()]
