#include <cstdio>
#include <vector>

int n, peg[17][2], upper[17];

struct Move {
  char from, to;
};
std::vector<Move> moves;

void record(int from, int to) { moves.push_back({char(from), char(to)}); }

void gather(int size, int to);

void place(int size, int colour, int to) {
  int from = peg[size][colour];
  if (from == to) return;
  gather(size - 1, 6 - from - to);
  peg[size][colour] = to;
  upper[size] = colour;
  record(from, to);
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

// Writes the first `count` moves, a page at a time: the last page waits while the earlier ones are written.
void write(FILE* out, int count) {
  if (count == 0) return;
  char page[8 * 1000];
  int first = count > 1000 ? count - 1000 : 0, length = 0;
  for (int i = first; i < count; i++) length += std::sprintf(page + length, "%d %d\n", moves[i].from, moves[i].to);
  write(out, first);
  std::fwrite(page, 1, length, out);
}

int main() {
  std::fscanf(std::fopen("hanoi.in", "r"), "%d", &n);
  solve();
  FILE* out = std::fopen("hanoi.out", "w");
  write(out, moves.size());
  std::fputs("0\n", out);
}
