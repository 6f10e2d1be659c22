def hanoi(n, a, b, c):
    if n == 0:
        return []
    return hanoi(n - 1, a, c, b) + [a + " " + c] + hanoi(n - 1, b, a, c)


n = int(input("Enter n: "))
print("\n".join(hanoi(n, "1", "2", "3")))
print(0)
