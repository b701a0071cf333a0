// Started as `gen seed`. Prints N, then N points.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char **argv) {
  if (argc < 2) return 1;
  std::mt19937_64 random(std::strtoull(argv[1], nullptr, 10));
  const int count = 20 + random() % 81;
  std::printf("%d\n", count);
  for (int point = 0; point < count; point++) {
    const int x = random() % 1000, y = random() % 1000;
    std::printf("%d %d\n", x, y);
  }
}
