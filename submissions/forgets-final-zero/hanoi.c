#include <stdio.h>

FILE *f;
int p[17][2], up[17];

void all(int k, int to);

void one(int k, int c, int to) {
  if (p[k][c] != to) {
    all(k - 1, 6 - p[k][c] - to);
    fprintf(f, "%d %d\n", p[k][c], to);
    p[k][c] = to;
    up[k] = c;
  }
}

void all(int k, int to) {
  if (k > 0) {
    int c = up[k];
    one(k, c, to);
    one(k, 1 - c, to);
    all(k - 1, to);
  }
}

int main() {
  int n, k;
  fscanf(fopen("hanoi.in", "r"), "%d", &n);
  f = fopen("hanoi.out", "w");
  for (k = 1; k <= n; k++) {
    p[k][0] = 1 + (n + k) % 2;
    p[k][1] = 2 - (n + k) % 2;
  }
  if (n == 1) fprintf(f, "0\n"); /* nothing to move */
  for (k = n; k > 0; k--) {
    int c = up[k];
    one(k, c, p[k][1 - c] == c + 1 ? 3 : c + 1);
    one(k, 1 - c, 2 - c);
    one(k, c, c + 1);
  }
  fclose(f);
  return 0;
}
