// Visits the points in the order given: valid, and easy to beat.
#include <iostream>

int main() {
  int count;
  std::cin >> count;
  for (int point = 0, x, y; point < count; point++) std::cin >> x >> y;
  for (int point = 0; point < count; point++) std::cout << point << '\n';
}
