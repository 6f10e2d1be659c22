// A disc that is off its target moves once, and the smaller ones then follow as a tower: 2^(size - 1) moves in all.
#include <cstdint>
#include <iostream>
#include <vector>

int main() {
  int n;
  std::cin >> n;
  std::vector<int> peg(n);
  for (int& place : peg) std::cin >> place;

  std::uint64_t count = 0;
  int target = 3, from = 0, to = 0;
  for (int disc = n - 1; disc >= 0; disc--) {
    if (peg[disc] == target) continue;
    count += std::uint64_t{1} << disc;
    from = peg[disc];
    to = target;
    target = 6 - from - to;
  }
  std::cout << count << '\n';
  if (count > 0) std::cout << from << ' ' << to << '\n';
}
