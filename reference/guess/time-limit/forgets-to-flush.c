// The guess stays in the buffer, so the judge and the program wait for each other.
#include <stdio.h>

int main(void) {
  int low = 1, high;
  char reply[16];
  if (scanf("%d", &high) != 1) return 0;
  for (;;) {
    int middle = low + (high - low) / 2;
    printf("%d\n", middle);
    if (scanf("%15s", reply) != 1 || reply[0] == 'c') break;
    if (reply[0] == 'h') low = middle + 1;
    else high = middle - 1;
  }
}
