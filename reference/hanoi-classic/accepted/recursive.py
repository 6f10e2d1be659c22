from functools import lru_cache


@lru_cache(maxsize=None)
def move_tower(size, source, to):
    if size == 0:
        return ""
    spare = 6 - source - to
    return move_tower(size - 1, source, spare) + f"{source} {to}\n" + move_tower(size - 1, spare, to)


print(move_tower(int(input()), 1, 3) + "0")
