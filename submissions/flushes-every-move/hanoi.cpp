#include <fstream>

int n, peg[17][2], upper[17];

// Saves each move at once, so that nothing is lost if the program crashes.
void save(int from, int to) {
  std::ofstream file("hanoi.out", std::ios::app);
  file << from << std::flush << " " << std::flush << to << std::endl;
}

void gather(int size, int to);

void place(int size, int colour, int to) {
  int from = peg[size][colour];
  if (from == to) return;
  gather(size - 1, 6 - from - to);
  peg[size][colour] = to;
  upper[size] = colour;
  save(from, to);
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

int main() {
  std::ifstream("hanoi.in") >> n;
  solve();
  std::ofstream("hanoi.out", std::ios::app) << 0 << std::endl;
}
