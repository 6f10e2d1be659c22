#include <cstdio>
using namespace std;

int n, pos[20][2], last[20];

void gather(int k, int to);

void go(int k, int c, int to) {
    if (pos[k][c] == to) return;
    gather(k - 1, 6 - pos[k][c] - to);
    printf("%d %d\n", pos[k][c], to);
    pos[k][c] = to;
    last[k] = c;
}

void gather(int k, int to) {
    if (k == 0) return;
    int c = last[k];
    go(k, c, to);
    go(k, !c, to);
    gather(k - 1, to);
}

int main() {
    freopen("hanoi.in", "r", stdin);
    freopen("hanoi.out", "w", stdout);
    scanf("%d", &n);
    for (int k = n; k >= 1; k--) {
        pos[k][0] = (n - k) % 2 + 1;
        pos[k][1] = 3 - pos[k][0];
    }
    // white (0) goes to peg 1, black (1) to peg 2
    for (int k = n; k >= 1; k--) {
        int c = pos[k][0] == pos[k][1] ? last[k] : 1;
        go(k, c, pos[k][!c] == c + 1 ? 3 : c + 1);
        go(k, !c, !c + 1);
        go(k, c, c + 1);
    }
    printf("0\n");
    return 0;
}
