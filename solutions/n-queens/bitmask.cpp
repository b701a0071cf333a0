// Counts N-queens placements row by row. The attacked squares of a row are held as bits, so the search visits
// only safe squares and never looks back at earlier rows.

#include <cstdint>
#include <cstdlib>
#include <iostream>

namespace {

using Mask = std::uint32_t;

// The largest size with a published count, which still fits in 64 bits.
constexpr int kMaxSize = 27;

// Counts the ways to fill the remaining rows. The diagonal masks mark this row's attacked squares; each moves
// one column sideways per row.
std::uint64_t countPlacements(Mask freeColumns, Mask leftDiagonals, Mask rightDiagonals) {
  if (freeColumns == 0) return 1;
  std::uint64_t placements = 0;
  Mask safe = freeColumns & ~(leftDiagonals | rightDiagonals);
  while (safe != 0) {
    const Mask queen = safe & -safe;  // The lowest set bit.
    safe ^= queen;
    placements +=
        countPlacements(freeColumns ^ queen, (leftDiagonals | queen) << 1, (rightDiagonals | queen) >> 1);
  }
  return placements;
}

}  // namespace

int main() {
  int size = 0;
  if (!(std::cin >> size) || size < 1 || size > kMaxSize) {
    std::cerr << "expected a board size from 1 to " << kMaxSize << '\n';
    return EXIT_FAILURE;
  }
  const Mask allColumns = (Mask{1} << size) - 1;
  std::cout << countPlacements(allColumns, 0, 0) << '\n';
}
