#include <cstdio>

void moveTower(int size, int from, int to) {
  if (size == 0) return;
  int spare = 6 - from - to;
  moveTower(size - 1, from, spare);
  std::printf("%d %d\n", from, to);
  moveTower(size - 1, spare, to);
}

int main() {
  int n;
  if (std::scanf("%d", &n) != 1) return 1;
  moveTower(n, 1, 3);
  std::puts("0");
}
