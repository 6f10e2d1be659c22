// Tries every list of 0 moves, then of 1, and so on. From N = 4 on, there are billions.
#include <fstream>
#include <vector>

std::vector<int> pegs[4];  // white discs are positive, black ones negative
std::vector<std::pair<int, int>> moves;
long long triesLeft = 3'000'000'000;

bool solved() {
  for (int disc : pegs[1]) if (disc < 0) return false;
  for (int disc : pegs[2]) if (disc > 0) return false;
  return pegs[3].empty();
}

void shift(int from, int to) {
  pegs[to].push_back(pegs[from].back());
  pegs[from].pop_back();
}

bool search(int depth) {
  if (depth == 0 || --triesLeft < 0) return solved();
  for (int from = 1; from <= 3; from++) {
    for (int to = 1; to <= 3; to++) {
      if (from == to || pegs[from].empty()) continue;
      if (!pegs[to].empty() && std::abs(pegs[from].back()) > std::abs(pegs[to].back())) continue;
      shift(from, to);
      moves.emplace_back(from, to);
      if (search(depth - 1)) return true;
      moves.pop_back();
      shift(to, from);
    }
  }
  return false;
}

int main() {
  int n;
  std::ifstream("hanoi.in") >> n;
  for (int size = n, sign = 1; size >= 1; size--, sign = -sign) {
    pegs[1].push_back(sign * size);
    pegs[2].push_back(-sign * size);
  }
  for (int depth = 0; triesLeft > 0 && !search(depth); depth++) {}
  std::ofstream out("hanoi.out");
  for (auto [from, to] : moves) out << from << ' ' << to << '\n';
  out << "0\n";
}
