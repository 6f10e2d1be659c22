// Settles the pairs of discs from the largest down. A disc can move only when every smaller one is
// on the third peg, so they are gathered there first.
#include <fstream>

constexpr int maxSize = 16;
constexpr int white = 0, black = 1;
constexpr int home[2] = {1, 2};
constexpr int spare = 3;

std::ofstream out("hanoi.out");
int peg[maxSize + 1][2];  // by size and colour
int movedLast[maxSize + 1];  // the colour that is on top, whenever the pair shares a peg

void gather(int size, int to);

void moveDisc(int size, int colour, int to) {
  int from = peg[size][colour];
  if (from == to) return;
  gather(size - 1, 6 - from - to);
  out << char('0' + from) << ' ' << char('0' + to) << '\n';
  peg[size][colour] = to;
  movedLast[size] = colour;
}

// Brings every disc of this size or less to one peg.
void gather(int size, int to) {
  if (size == 0) return;
  int upper = movedLast[size];
  moveDisc(size, upper, to);
  moveDisc(size, 1 - upper, to);
  gather(size - 1, to);
}

void settle(int size) {
  int upper = movedLast[size], lower = 1 - upper;
  bool homeIsTaken = peg[size][lower] == home[upper];
  moveDisc(size, upper, homeIsTaken ? spare : home[upper]);
  moveDisc(size, lower, home[lower]);
  moveDisc(size, upper, home[upper]);
}

int main() {
  int n;
  std::ifstream("hanoi.in") >> n;
  for (int size = 1; size <= n; size++) {
    peg[size][white] = 1 + (n - size) % 2;
    peg[size][black] = 3 - peg[size][white];
    movedLast[size] = black;
  }
  for (int size = n; size >= 1; size--) settle(size);
  out << "0\n";
}
