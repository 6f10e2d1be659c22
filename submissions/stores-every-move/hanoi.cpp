#include <cstring>
#include <fstream>
#include <list>

int n, peg[17][2], upper[17];

// Every move is kept with the position after it, which helped with debugging.
struct Step {
  int from, to;
  int peg[17][2], upper[17];
};
std::list<Step> history;

void remember(int from, int to) {
  Step step{from, to, {}, {}};
  std::memcpy(step.peg, peg, sizeof peg);
  std::memcpy(step.upper, upper, sizeof upper);
  history.push_back(step);
}

void gather(int size, int to);

void place(int size, int colour, int to) {
  int from = peg[size][colour];
  if (from == to) return;
  gather(size - 1, 6 - from - to);
  peg[size][colour] = to;
  upper[size] = colour;
  remember(from, to);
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
  std::ofstream out("hanoi.out");
  for (const Step& step : history) out << step.from << ' ' << step.to << '\n';
  out << "0\n";
}
