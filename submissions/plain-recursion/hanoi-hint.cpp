#include <cstdio>

int pos[65], from, to;

// moves needed to bring discs 1..k to the given peg
unsigned long long need(int k, int peg) {
    if (k == 0) return 0;
    if (pos[k] == peg) return need(k - 1, peg);
    from = pos[k];
    to = peg;
    return (1ULL << (k - 1)) + need(k - 1, 6 - pos[k] - peg);
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &pos[i]);
    unsigned long long total = need(n, 3);
    printf("%llu\n", total);
    if (total) printf("%d %d\n", from, to);
}
