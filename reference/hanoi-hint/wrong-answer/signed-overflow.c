/* Prints the count as a signed 64-bit integer, which is wrong once disc 64 has to move. */
#include <stdio.h>

int main(void)
{
    int n, peg[64], target = 3, from = 0, to = 0;
    unsigned long long count = 0;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &peg[i]) != 1)
            return 1;
    while (n--) {
        if (peg[n] != target) {
            count |= 1ULL << n;
            from = peg[n], to = target, target = 6 - from - to;
        }
    }
    printf(count ? "%lld\n%d %d\n" : "0\n", (long long)count, from, to);
    return 0;
}
