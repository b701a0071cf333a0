// A fixed workload, whose duration measures the machine's current speed. Like a local search, it mixes
// arithmetic, table lookups and unpredictable branches. Stored speeds depend on it: never change it.
#include "supervisor.h"

enum { STEPS = 3000000, TABLE_SIZE = 1 << 16 };

int run_speed_probe(void) {
  static volatile uint32_t table[TABLE_SIZE];
  uint64_t state = 1;
  for (int step = 0; step < STEPS; step++) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    uint32_t first = (state >> 48) % TABLE_SIZE, second = (state >> 32) % TABLE_SIZE;
    if (table[first] < table[second]) {
      table[first] += (uint32_t)(state >> 20);
    } else {
      table[second] ^= (uint32_t)(state >> 12) + table[first ^ 1];
    }
  }
  return 0;
}
