#include <stdio.h>

void tower(int discs, int from, int to) {
  if (discs == 0) return;
  tower(discs - 1, from, from ^ to);
  printf("%d %d\n", from, to);
  tower(discs - 1, from ^ to, to);
}

int main(void) {
  int discs;
  scanf("%d", &discs);
  tower(discs, 1, 3);
  puts("0");
}
