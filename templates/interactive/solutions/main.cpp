#include <iostream>
#include <string>

int main() {
  int low = 1, high = 1000;
  while (true) {
    const int guess = (low + high) / 2;
    // std::endl flushes. Without that, both sides would wait for ever.
    std::cout << guess << std::endl;
    std::string reply;
    if (!(std::cin >> reply) || reply == "correct") return 0;
    if (reply == "higher")
      low = guess + 1;
    else
      high = guess - 1;
  }
}
