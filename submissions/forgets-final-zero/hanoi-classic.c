#include <stdio.h>

void solve(int n, int from, int to) {
  if (n > 1) solve(n - 1, from, 6 - from - to);
  printf("%d %d\n", from, to);
  if (n > 1) solve(n - 1, 6 - from - to, to);
}

int main() {
  int n;
  scanf("%d", &n);
  solve(n, 1, 3);
  return 0;
}
