// Tries every number in turn, which is enough for the small group only.
#include <stdio.h>

int main(void) {
  int n;
  char reply[16];
  if (scanf("%d", &n) != 1) return 0;
  for (int guess = 1; guess <= n; guess++) {
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf("%15s", reply) != 1 || reply[0] == 'c') break;
  }
}
