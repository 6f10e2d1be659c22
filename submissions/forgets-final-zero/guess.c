#include <stdio.h>
#include <string.h>

int main() {
  int a = 1, b;
  char s[16];
  scanf("%d", &b);
  /* with one number left there is nothing to ask */
  while (a < b) {
    int m = (a + b) / 2;
    printf("%d\n", m);
    fflush(stdout);
    if (scanf("%15s", s) != 1 || strcmp(s, "correct") == 0) break;
    if (strcmp(s, "lower") == 0) b = m - 1;
    else a = m + 1;
  }
  return 0;
}
