# The moves for k discs are those for k - 1, twice, with two pegs renamed.
moves = ""
for k in range(int(input())):
    moves = moves.translate(str.maketrans("23", "32")) + "1 3\n" + moves.translate(str.maketrans("12", "21"))
print(moves + "0")
