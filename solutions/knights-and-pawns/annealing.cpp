// Simulated annealing for Knights and Pawns. The search maximises knights - PENALTY * invalid knights, so it
// can cross illegal states, and prints the best legal state it met. Annealing.java is the same program in
// Java.
//
// Besides the marked constants below, it takes these from the environment:
//   BUDGET_MS      wall time to use; by default 95% of ARBITER_TIME_LIMIT_MS, or 9500 without it
//   RNG_SEED       64-bit integer, default 1; mixed with ARBITER_REPEAT so that repeats differ
//   ACCEPT         "table" (default) or "metropolis": how a losing move is judged

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

constexpr int kRequiredAttackers = 2;
constexpr int kDirections = 8;

constexpr double START_TEMP = 0.6;  // tune: 0.1..2:log
constexpr double END_TEMP = 0.0;    // tune: 0..0.3
// The cost of an invalid knight.
constexpr double PENALTY = 2.0;  // tune: 1..6
// How often an invalid knight is removed instead of repaired.
constexpr double REMOVE_CHANCE = 0.1;  // tune: 0..0.5

// Reads a variable that must lie in [low, high], which `expected` puts into words.
template <typename Number>
Number readNumber(const std::string& name, Number fallback, Number low, Number high,
                  const std::string& expected) {
  const char* variable = std::getenv(name.c_str());
  if (variable == nullptr) return fallback;
  const std::string text = variable;
  const char* end = text.data() + text.size();
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error == std::errc{} && stop == end && value >= low && value <= high) return value;
  throw std::invalid_argument(name + " must be " + expected + ", not \"" + text + "\"");
}

double readNonNegative(const std::string& name, double fallback) {
  return readNumber(name, fallback, 0.0, std::numeric_limits<double>::max(), "a non-negative number");
}

std::uint64_t readInteger(const std::string& name, std::int64_t fallback) {
  using Limits = std::numeric_limits<std::int64_t>;
  return readNumber(name, fallback, Limits::min(), Limits::max(), "a 64-bit integer");
}

enum class Acceptance { kTable, kMetropolis };

Acceptance readAcceptance() {
  const char* variable = std::getenv("ACCEPT");
  const std::string text = variable == nullptr ? "table" : variable;
  if (text == "table") return Acceptance::kTable;
  if (text == "metropolis") return Acceptance::kMetropolis;
  throw std::invalid_argument("ACCEPT must be table or metropolis, not \"" + text + "\"");
}

// Constructing this reads the environment.
struct Parameters {
  double budgetMs = readNonNegative("BUDGET_MS", 0.95 * readNonNegative("ARBITER_TIME_LIMIT_MS", 10'000));
  // The large odd multiplier keeps seed 1, repeat 2 apart from seed 2, repeat 1.
  std::uint64_t seed = readInteger("RNG_SEED", 1) + readInteger("ARBITER_REPEAT", 0) * 0xD1342543DE82EF95;
  Acceptance acceptance = readAcceptance();
};

// SplitMix64: much cheaper than the standard engines and distributions, and good from any seed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // Uniform in [0, bound), scaled by a multiplication because division is slow.
  int below(int bound) { return static_cast<int>((next32() * bound) >> 32); }

  // Uniform in [0, 1).
  double unit() { return static_cast<double>(next32()) * 0x1p-32; }

 private:
  std::uint64_t next32() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return (bits ^ (bits >> 31)) >> 32;
  }

  std::uint64_t state_;
};

// A set of cells with O(1) insert, erase and access by position, which gives an O(1) random pick.
class CellSet {
 public:
  explicit CellSet(int cellCount) : members_(cellCount), positions_(cellCount, kAbsent) {}

  int size() const { return size_; }
  int at(int position) const { return members_[position]; }

  // Erases the cell if it is present, and inserts it otherwise.
  void toggle(int cell) {
    if (positions_[cell] != kAbsent) {
      const int last = members_[--size_];
      members_[positions_[cell]] = last;
      positions_[last] = positions_[cell];
      positions_[cell] = kAbsent;
    } else {
      positions_[cell] = size_;
      members_[size_++] = cell;
    }
  }

 private:
  static constexpr int kAbsent = -1;

  std::vector<int> members_;
  std::vector<int> positions_;
  int size_ = 0;
};

// The current placement. Cells are indices into flat arrays, with a margin so that no move needs a bounds
// check. Most proposals are rejected, so flip() does the bookkeeping and pricing a move is one look-up.
class Board {
 public:
  explicit Board(const std::vector<std::string>& rows)
      : height_(static_cast<int>(rows.size())),
        width_(static_cast<int>(rows.front().size())),
        stride_(width_ + 2 * kMargin),
        offsets_{-2 * stride_ - 1, -2 * stride_ + 1, -stride_ - 2,    -stride_ + 2,
                 stride_ - 2,      stride_ + 2,      2 * stride_ - 1, 2 * stride_ + 1},
        cells_(stride_ * (height_ + 2 * kMargin)),
        invalid_(cellCount()) {
    for (int row = 0; row < height_; ++row) {
      for (int column = 0; column < width_; ++column) {
        const int cell = cellAt(row, column);
        const bool isPawn = rows[row][column] == 'P';
        if (!isPawn) freeCells_.push_back(cell);
        for (int direction = 0; direction < kDirections; ++direction) {
          Cell& neighbour = cells_[cell - offsets_[direction]];
          if (isPawn) {
            ++neighbour.attackers;
          } else {
            neighbour.freeDirections |= 1 << direction;
          }
        }
      }
    }
    for (Cell& cell : cells_) cell.invalidChange = cell.attackers != kRequiredAttackers;
  }

  int height() const { return height_; }
  int width() const { return width_; }
  int cellCount() const { return static_cast<int>(cells_.size()); }
  int cellAt(int row, int column) const { return (row + kMargin) * stride_ + column + kMargin; }
  int neighbour(int cell, int direction) const { return cell + offsets_[direction]; }
  const std::vector<int>& freeCells() const { return freeCells_; }

  int knightCount() const { return knightCount_; }
  const CellSet& invalidKnights() const { return invalid_; }
  bool hasKnight(int cell) const { return cells_[cell].hasKnight; }
  int attackers(int cell) const { return cells_[cell].attackers; }
  unsigned knightDirections(int cell) const { return cells_[cell].knightDirections; }
  unsigned emptyDirections(int cell) const { return cells_[cell].freeDirections & ~knightDirections(cell); }

  // What flipping `cell` would add to knights - penalty * invalid.
  double gain(int cell, double penalty) const {
    return (1 - 2 * cells_[cell].hasKnight) - penalty * cells_[cell].invalidChange;
  }

  // Adds a knight to an empty cell, or removes the one that is there.
  void flip(int cell) {
    Cell& flipped = cells_[cell];
    const int step = flipped.hasKnight ? -1 : 1;
    // Worked out first, because the loop below disturbs this cell's own entry.
    const int undoChange = -flipped.invalidChange;
    for (int direction = 0; direction < kDirections; ++direction) {
      const int target = cell - offsets_[direction];
      Cell& attacked = cells_[target];
      attacked.knightDirections ^= 1 << direction;
      attacked.invalidChange += step * kEffect[flipped.attackers][attacked.hasKnight];
      changeAttackers(target, step);
    }
    if (flipped.attackers != kRequiredAttackers) invalid_.toggle(cell);
    flipped.hasKnight = !flipped.hasKnight;
    flipped.invalidChange = undoChange;
    knightCount_ += step;
  }

 private:
  struct Cell {
    std::int16_t invalidChange = 0;  // How the number of invalid knights would change if this cell flipped.
    std::int16_t attackers = 0;
    std::uint16_t freeDirections = 0;   // A bit per move that lands on the board and not on a pawn.
    std::uint8_t knightDirections = 0;  // A bit per move that lands on a knight.
    bool hasKnight = false;
  };

  static constexpr int kMargin = 2;

  // kEffect[a][k] is how a knight with `a` attackers changes the invalid count when it gains one (k = 0) or
  // loses one (k = 1): its share of invalidChange in a neighbouring cell that holds k knights.
  static constexpr int kEffect[kDirections + 1][2] = {{0, 0}, {-1, 0}, {1, 1}, {0, -1}};

  void changeAttackers(int cell, int step) {
    Cell& attacked = cells_[cell];
    const int before = attacked.attackers;
    const int after = before + step;
    const int becameInvalid = (after != kRequiredAttackers) - (before != kRequiredAttackers);
    attacked.attackers = after;
    if (!attacked.hasKnight) {
      attacked.invalidChange += becameInvalid;
      return;
    }
    attacked.invalidChange -= becameInvalid;
    if (becameInvalid != 0) invalid_.toggle(cell);
    for (const int offset : offsets_) {
      Cell& around = cells_[cell + offset];
      around.invalidChange += kEffect[after][around.hasKnight] - kEffect[before][around.hasKnight];
    }
  }

  int height_;
  int width_;
  int stride_;
  std::array<int, kDirections> offsets_;
  std::vector<Cell> cells_;
  CellSet invalid_;
  std::vector<int> freeCells_;
  int knightCount_ = 0;
};

// The best legal placement so far. It tracks where the board differs from it, so that a new record costs only
// those cells and not a copy of the board.
class BestPlacement {
 public:
  explicit BestPlacement(int cellCount) : hasKnight_(cellCount), differences_(cellCount) {}

  bool hasKnight(int cell) const { return hasKnight_[cell]; }

  // Must be called after every flip.
  void observe(const Board& board, int flippedCell) {
    differences_.toggle(flippedCell);
    if (board.invalidKnights().size() > 0 || board.knightCount() <= knightCount_) return;
    knightCount_ = board.knightCount();
    while (differences_.size() > 0) {
      const int cell = differences_.at(0);
      hasKnight_[cell] = board.hasKnight(cell);
      differences_.toggle(cell);
    }
  }

 private:
  std::vector<bool> hasKnight_;
  CellSet differences_;
  int knightCount_ = 0;
};

class Annealer {
 public:
  Annealer(const Parameters& parameters, Board& board)
      : parameters_(parameters),
        board_(board),
        best_(board.cellCount()),
        random_(parameters.seed),
        negativeLogs_(kTableSize) {
    for (int index = 0; index < kTableSize; ++index)
      negativeLogs_[index] = -std::log((index + 0.5) / kTableSize);
    for (unsigned mask = 0; mask < directionLists_.size(); ++mask) {
      DirectionList& list = directionLists_[mask];
      for (int direction = 0; direction < kDirections; ++direction) {
        if ((mask >> direction) & 1) list.directions[list.size++] = direction;
      }
    }
  }

  const BestPlacement& best() const { return best_; }

  // Anneals until the budget, counted from `start`, is spent. Returns the number of iterations.
  std::int64_t run(Clock::time_point start) {
    if (board_.freeCells().empty()) return 0;
    for (std::int64_t iterations = 0;; iterations += kBatchSize) {
      const double elapsedMs = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
      if (elapsedMs >= parameters_.budgetMs) return iterations;
      const double progress = elapsedMs / parameters_.budgetMs;
      runBatch(std::lerp(START_TEMP, END_TEMP, progress));
    }
  }

 private:
  // The set bits of a direction mask, spelled out so that picking one at random needs no loop.
  struct DirectionList {
    std::uint8_t size = 0;
    std::array<std::uint8_t, kDirections> directions{};
  };

  // Reading the clock costs more than an iteration, so it is read once per batch.
  static constexpr int kBatchSize = 2048;
  static constexpr int kTableSize = 1 << 16;

  void runBatch(double temperature) {
    for (int iteration = 0; iteration < kBatchSize; ++iteration) {
      const int cell = propose();
      if (!accepts(board_.gain(cell, PENALTY), temperature)) continue;
      board_.flip(cell);
      best_.observe(board_, cell);
    }
  }

  // Chooses the cell to flip: any free cell when the board is legal, otherwise one that helps an invalid
  // knight.
  int propose() {
    const CellSet& invalid = board_.invalidKnights();
    if (invalid.size() == 0) {
      const std::vector<int>& freeCells = board_.freeCells();
      return freeCells[random_.below(static_cast<int>(freeCells.size()))];
    }
    const int knight = invalid.at(random_.below(invalid.size()));
    if (random_.unit() < REMOVE_CHANCE) return knight;
    const bool crowded = board_.attackers(knight) > kRequiredAttackers;
    const DirectionList& repairs =
        directionLists_[crowded ? board_.knightDirections(knight) : board_.emptyDirections(knight)];
    // Crowded by pawns alone, or with nowhere to put an attacker: the knight can only go.
    if (repairs.size == 0) return knight;
    return board_.neighbour(knight, repairs.directions[random_.below(repairs.size)]);
  }

  // Both rules take a loss with probability exp(gain / temperature); the table saves the call to exp.
  bool accepts(double gain, double temperature) {
    if (gain >= 0) return true;
    if (parameters_.acceptance == Acceptance::kTable)
      return -gain < temperature * negativeLogs_[random_.below(kTableSize)];
    return temperature > 0 && random_.unit() < std::exp(gain / temperature);
  }

  const Parameters parameters_;
  Board& board_;
  BestPlacement best_;
  Random random_;
  std::vector<float> negativeLogs_;  // -ln(u) for evenly spaced u in (0, 1).
  std::array<DirectionList, 1 << kDirections> directionLists_;
};

std::vector<std::string> readRows() {
  int height = 0;
  if (!(std::cin >> height) || height < 1)
    throw std::invalid_argument("the input must start with a row count");
  std::vector<std::string> rows(height);
  for (std::string& row : rows) {
    if (!(std::cin >> row) || row.size() != rows.front().size()) {
      throw std::invalid_argument("the input must have " + std::to_string(height) + " rows of equal width");
    }
  }
  return rows;
}

void printPlacement(const Board& board, const BestPlacement& placement) {
  std::string text = std::to_string(board.height()) + '\n';
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      text += placement.hasKnight(board.cellAt(row, column)) ? 'K' : '.';
    }
    text += '\n';
  }
  std::cout << text;
}

}  // namespace

int main() {
  const Clock::time_point start = Clock::now();
  try {
    const Parameters parameters;
    Board board(readRows());
    Annealer annealer(parameters, board);
    const std::int64_t iterations = annealer.run(start);
    printPlacement(board, annealer.best());
    std::cerr << "[DATA] iterations = " << iterations << '\n';
  } catch (const std::invalid_argument& error) {
    std::cerr << "error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
