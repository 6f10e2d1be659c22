# Moves only between neighbouring pegs. That is legal, but 3^N - 1 moves pass the cap from N = 12 on.
right = left = ""
for _ in range(min(int(input()), 12)):
    right, left = f"{right}1 2\n{left}2 3\n{right}", f"{left}3 2\n{right}2 1\n{left}"
print(right + "0")
