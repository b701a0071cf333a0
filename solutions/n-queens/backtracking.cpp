// Counts N-queens placements by textbook backtracking: one queen per row, a flag per column, and a diagonal
// test against every earlier row. See bitmask.cpp for a faster way to walk the same search tree.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

class Search {
 public:
  explicit Search(int size) : size_(size), queenColumn_(size), columnUsed_(size) {}

  // Counts the ways to finish the board, given queens on all the rows above `row`.
  std::uint64_t countFrom(int row) {
    if (row == size_) return 1;
    std::uint64_t placements = 0;
    for (int column = 0; column < size_; ++column) {
      if (columnUsed_[column] || sharesDiagonal(row, column)) continue;
      queenColumn_[row] = column;
      columnUsed_[column] = true;
      placements += countFrom(row + 1);
      columnUsed_[column] = false;
    }
    return placements;
  }

 private:
  bool sharesDiagonal(int row, int column) const {
    for (int earlier = 0; earlier < row; ++earlier) {
      if (row - earlier == std::abs(column - queenColumn_[earlier])) return true;
    }
    return false;
  }

  int size_;
  std::vector<int> queenColumn_;
  std::vector<char> columnUsed_;  // Not vector<bool>, whose bit packing slows the inner loop.
};

}  // namespace

int main() {
  int size = 0;
  if (!(std::cin >> size) || size < 1) {
    std::cerr << "expected a board size of at least 1\n";
    return EXIT_FAILURE;
  }
  std::cout << Search(size).countFrom(0) << '\n';
}
