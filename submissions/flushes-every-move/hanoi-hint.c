#include <stdio.h>

int main(void) {
  int n, peg[65], goal = 3, a = 0, b = 0;
  unsigned long long total = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) scanf("%d", &peg[i]);
  for (int i = n; i >= 1; i--) {
    total *= 2;
    if (peg[i] == goal) continue;
    total++;
    a = peg[i];
    b = goal;
    goal = 6 - a - b;
  }
  printf("%lld\n", total);
  if (total != 0) printf("%d %d\n", a, b);
}
