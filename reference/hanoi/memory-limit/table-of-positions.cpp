// Prepares a breadth-first search with a cell for each position of up to 7 pairs: 12^7 bytes, which is 34 MB.
// It is stopped before the search would begin, so none is written.
#include <algorithm>
#include <fstream>
#include <vector>

int main() {
  int n;
  std::ifstream("hanoi.in") >> n;
  std::vector<signed char> reachedBy(n == 1 ? 12 : 35'831'808, -1);
  reachedBy[n] = 0;
  std::ofstream("hanoi.out") << int(*std::max_element(reachedBy.begin(), reachedBy.end())) << '\n';
}
