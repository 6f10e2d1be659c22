# Takes the reply for -1, 0 or 1, and crashes on the first word.
low, high = 1, int(input())
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = int(input())
    if reply == 0:
        break
    if reply > 0:
        low = middle + 1
    else:
        high = middle - 1
