# Never reaches N. Once rejected it also crashes at the end of its input, but the rejection came first.
low, high = 1, int(input())
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        low = middle
    else:
        high = middle
