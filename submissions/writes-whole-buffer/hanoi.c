#include <stdio.h>

int n, peg[17][2], upper[17];

/* One big write is faster than many small ones. */
char buffer[20000000];
int used;

void append(int from, int to) { used += sprintf(buffer + used, "%d %d\n", from, to); }

void gather(int size, int to);

void place(int size, int colour, int to) {
  int from = peg[size][colour];
  if (from == to) return;
  gather(size - 1, 6 - from - to);
  peg[size][colour] = to;
  upper[size] = colour;
  append(from, to);
}

void gather(int size, int to) {
  for (; size > 0; size--) {
    int colour = upper[size];
    place(size, colour, to);
    place(size, 1 - colour, to);
  }
}

void solve() {
  for (int size = n; size > 0; size--) {
    peg[size][0] = 1 + (n - size) % 2;
    peg[size][1] = 3 - peg[size][0];
  }
  for (int size = n; size > 0; size--) {
    int colour = upper[size];
    place(size, colour, peg[size][1 - colour] == colour + 1 ? 3 : colour + 1);
    place(size, 1 - colour, 2 - colour);
    place(size, colour, colour + 1);
  }
}

int main(void) {
  fscanf(fopen("hanoi.in", "r"), "%d", &n);
  solve();
  buffer[used] = '0';
  fwrite(buffer, 1, sizeof buffer, fopen("hanoi.out", "w"));
  return 0;
}
