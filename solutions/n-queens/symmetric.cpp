// Counts N-queens placements with two savings over bitmask.cpp.
//
// Symmetry: the queens on the board's four edges form a frame. Rotations and reflections map frames to frames
// with equally many completions, so only one frame of each family is searched.
//
// Batches: a depth-first search spends most of its time on mispredicted branches. This one advances many
// partial placements by a row at once, in a loop that has no branch on the data.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>

namespace {

using Mask = std::uint32_t;

// The largest size with a published count, which still fits in 64 bits.
constexpr int kMaxSize = 27;

// Where the queen of each edge stands, clockwise from the top edge and measured clockwise along each.
using Frame = std::array<int, 4>;

struct Square {
  int row;
  int column;

  bool operator==(const Square&) const = default;
};

bool attacks(Square from, Square to) {
  const int rows = std::abs(from.row - to.row);
  const int columns = std::abs(from.column - to.column);
  return from != to && (rows == 0 || columns == 0 || rows == columns);
}

// The number of frames in this one's family if it is their smallest, and otherwise 0.
int familySize(const Frame& frame, int size) {
  const int last = size - 1;
  const Frame mirrored{last - frame[0], last - frame[3], last - frame[2], last - frame[1]};
  int selfImages = 0;
  for (Frame image : {frame, mirrored}) {
    for (int turn = 0; turn < 4; ++turn) {
      if (image < frame) return 0;
      selfImages += image == frame;
      image = {image[1], image[2], image[3], image[0]};
    }
  }
  return 8 / selfImages;
}

// The frame's queens, unless two attack each other. A corner queen serves two edges and is listed twice.
std::optional<std::array<Square, 4>> queensOf(const Frame& frame, int size) {
  const int last = size - 1;
  const std::array<Square, 4> queens{
      {{0, frame[0]}, {frame[1], last}, {last, last - frame[2]}, {last - frame[3], 0}}};
  for (const Square from : queens) {
    for (const Square to : queens) {
      if (attacks(from, to)) return std::nullopt;
    }
  }
  return queens;
}

// Counts the ways to complete a frame.
class Completer {
 public:
  explicit Completer(int size) : size_(size), batches_(size, std::vector<Partial>(2 * kBatchSize)) {}

  std::uint64_t count(const std::array<Square, 4>& queens) {
    listOpenRows(queens);
    if (openRows_.empty()) return 1;
    if (openRows_.front().allowed == 0) return 0;
    batches_.front().front() = {0, 0, 0, openRows_.front().allowed};
    return finish(0, 1);
  }

 private:
  struct OpenRow {
    int index;
    Mask allowed;  // The squares that the frame does not attack.
  };

  // A placement of the earlier rows, as the squares that it attacks in the current one.
  struct Partial {
    Mask columns;
    Mask leftDiagonals;
    Mask rightDiagonals;
    Mask untried;  // Safe squares of the current row; never empty.
  };

  // Long enough to hide the loop's own mispredicted end, and short enough to stay in the cache.
  static constexpr int kBatchSize = 256;

  void listOpenRows(const std::array<Square, 4>& queens) {
    openRows_.clear();
    for (int row = 0; row < size_; ++row) {
      if (std::ranges::find(queens, row, &Square::row) != queens.end()) continue;
      Mask allowed = (Mask{1} << size_) - 1;
      for (const Square queen : queens) {
        const Mask column = Mask{1} << queen.column;
        const int distance = std::abs(row - queen.row);
        allowed &= ~(column | column << distance | column >> distance);
      }
      openRows_.push_back({row, allowed});
    }
  }

  // Counts the completions of the first `pending` placements in the batch of open row `depth`.
  std::uint64_t finish(std::size_t depth, int pending) {
    // One column is left for the last row, so a safe square there is exactly one solution.
    if (depth + 1 == openRows_.size()) return pending;
    std::uint64_t solutions = 0;
    while (pending > 0) {
      int children = 0;
      while (pending > 0 && children < kBatchSize) advance(depth, pending, children);
      solutions += finish(depth + 1, children);
    }
    return solutions;
  }

  // Tries one more square in each of up to kBatchSize placements. Every result is written, and the write
  // position moves on only if it is worth keeping: that is what replaces the branches.
  void advance(std::size_t depth, int& pending, int& children) {
    const int gap = openRows_[depth + 1].index - openRows_[depth].index;
    const Mask allowed = openRows_[depth + 1].allowed;
    Partial* const parents = batches_[depth].data();
    Partial* const firstChild = batches_[depth + 1].data();
    Partial* nextChild = firstChild + children;
    Partial* nextKept = parents + std::max(0, pending - kBatchSize);
    for (const Partial *source = nextKept, *end = parents + pending; source != end; ++source) {
      const auto [columns, leftDiagonals, rightDiagonals, untried] = *source;
      const Mask queen = untried & -untried;  // The lowest set bit.
      *nextKept = {columns, leftDiagonals, rightDiagonals, untried ^ queen};
      nextKept += untried != queen;
      const Mask left = (leftDiagonals | queen) << gap;
      const Mask right = (rightDiagonals | queen) >> gap;
      const Mask safe = allowed & ~(columns | queen | left | right);
      *nextChild = {columns | queen, left, right, safe};
      nextChild += safe != 0;
    }
    pending = static_cast<int>(nextKept - parents);
    children = static_cast<int>(nextChild - firstChild);
  }

  int size_;
  std::vector<OpenRow> openRows_;
  std::vector<std::vector<Partial>> batches_;  // One for each open row.
};

std::uint64_t countPlacements(int size) {
  Completer completer(size);
  std::uint64_t placements = 0;
  for (int code = 0; code < size * size * size * size; ++code) {
    const Frame frame{code % size, code / size % size, code / size / size % size, code / size / size / size};
    const int weight = familySize(frame, size);
    if (weight == 0) continue;
    if (const auto queens = queensOf(frame, size)) placements += weight * completer.count(*queens);
  }
  return placements;
}

}  // namespace

int main() {
  int size = 0;
  if (std::scanf("%d", &size) != 1 || size < 1 || size > kMaxSize) {
    std::fprintf(stderr, "expected a board size from 1 to %d\n", kMaxSize);
    return EXIT_FAILURE;
  }
  std::printf("%llu\n", static_cast<unsigned long long>(countPlacements(size)));
}
