#include <iostream>
#include <string>

int main() {
  int low = 1, high;
  std::cin >> high;
  while (true) {
    int middle = low + (high - low) / 2;
    std::cout << middle << std::endl;
    std::string reply;
    if (!(std::cin >> reply) || reply == "correct") return 0;
    if (reply == "higher") low = middle + 1;
    else high = middle - 1;
  }
}
