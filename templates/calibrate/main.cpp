// Times four kinds of work, and prints the value for arbiter calibrate --judge-ms. It reads no input.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <set>
#include <vector>

unsigned long long state = 1;
volatile double sink;
unsigned draw() {
  return (state = state * 6364136223846793005ULL + 1442695040888963407ULL) >> 33;
}

template <class Work>
void measure(Work work, char end) {
  auto start = std::chrono::steady_clock::now();
  sink = work();
  std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  std::printf("%.0f%c", std::ceil(took.count()), end);
}

double branches() {
  std::vector<unsigned> values(2000000);
  for (auto& value : values) value = draw();
  std::sort(values.begin(), values.end());
  return values[1000];
}

double reals() {
  double total = 0;
  for (int i = 0; i < 20000000; i++) total += std::exp(-std::sqrt(draw() * 1e-9));
  return total;
}

double memory() {
  std::vector<unsigned> table(1 << 23);
  for (auto& entry : table) entry = draw();
  unsigned at = 0;
  for (unsigned i = 0; i < 1500000; i++) at = table[(at + i) % table.size()];
  return at;
}

double containers() {
  std::set<unsigned> keys;
  for (int i = 0; i < 1200000; i++) {
    unsigned key = draw() % 50000;
    if (!keys.erase(key)) keys.insert(key);
  }
  return keys.size();
}

int main() {
  measure(branches, ',');
  measure(reals, ',');
  measure(memory, ',');
  measure(containers, '\n');
}
