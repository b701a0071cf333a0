// The strongest shipped solution to Knights and Pawns.
//
// 1. Board drops the cells that can never hold a knight, and splits the rest into independent components.
// 2. ExactSolver solves the narrow components. On a dense board that is all of them, and the program ends.
// 3. Sampler anneals the rest, a vector of cells at a time. An invalid knight pays a fine, which rises for
//    as long as the fault stays on its cell. That is what makes a sparse board legal: its knights form
//    chains across the board, and under a fixed fine a chain's loose end is never worth unravelling.
// 4. Search anneals once slowly, then reheats its best placement again and again, too briefly to melt it.
//    Merger keeps each part that got better.
//
// Parameters, all read from the environment:
//   BUDGET_MS  wall time to use; by default 95% of ARBITER_TIME_LIMIT_MS, or 9500 without it
//   RNG_SEED   64-bit integer, default 1; mixed with ARBITER_REPEAT so that repeats differ
// The ones that tune the search are described in Parameters.

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int kRequiredAttackers = 2;
constexpr int kDirections = 8;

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

double readBetween(const std::string& name, double fallback, int low, int high) {
  return readNumber<double>(name, fallback, low, high,
                            "a number from " + std::to_string(low) + " to " + std::to_string(high));
}

double readShare(const std::string& name, double fallback) {
  return readBetween(name, fallback, 0, 1);
}

// More than this would overflow the Sampler's bytes.
double readAmount(const std::string& name, double fallback) {
  return readBetween(name, fallback, 0, 15);
}

// The rules of the annealing at one moment. Amounts are in multiples of the temperature, so cooling means
// raising them.
struct Climate {
  double reward;    // For each knight.
  double fine;      // For each attacker that a knight has too many or too few.
  double pressure;  // The chance, in each sweep, that the fine rises on the cells of invalid knights.

  Climate tightened(double amount) const {
    return {reward - 0.3 * amount, fine + 2 * amount, std::min(1.0, pressure * std::exp(amount))};
  }
};

struct Schedule {
  Climate hot;
  Climate cold;

  // The pressure comes late, once the placement has taken shape.
  Climate at(double progress) const {
    return {std::lerp(hot.reward, cold.reward, progress), std::lerp(hot.fine, cold.fine, progress),
            std::lerp(hot.pressure, cold.pressure, progress * progress)};
  }
};

// Constructing this reads the environment.
struct Parameters {
  double budgetMs = readNonNegative("BUDGET_MS", 0.95 * readNonNegative("ARBITER_TIME_LIMIT_MS", 10'000));
  // The large odd multiplier keeps seed 1, repeat 2 apart from seed 2, repeat 1.
  std::uint64_t seed = readInteger("RNG_SEED", 1) + readInteger("ARBITER_REPEAT", 0) * 0xD1342543DE82EF95;

  // The most of the budget that exact search may take, and the share of the rest for the first annealing.
  double exactShare = readShare("EXACT_SHARE", 0.1);
  double firstShare = readShare("FIRST_SHARE", 0.5);

  Schedule first{{readAmount("FIRST_HOT_REWARD", 3), readAmount("FIRST_HOT_FINE", 3), 0},
                 {readAmount("FIRST_COLD_REWARD", 3), readAmount("FIRST_COLD_FINE", 7),
                  readShare("FIRST_PRESSURE", 0.01)}};
  Schedule reheat{{readAmount("REHEAT_HOT_REWARD", 3), readAmount("REHEAT_HOT_FINE", 3.3), 0},
                  {readAmount("REHEAT_COLD_REWARD", 3), readAmount("REHEAT_COLD_FINE", 7),
                   readShare("REHEAT_PRESSURE", 0.15)}};
  // The typical length of a reheating. Each draws its own, from half to twice as much.
  double reheatSweeps = readBetween("REHEAT_SWEEPS", 500, 1, 1'000'000);
  // How fast raised fines fall back, as a share of the pressure.
  double relief = readShare("RELIEF", 0.02);
};

class Stopwatch {
 public:
  double elapsedMs() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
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

// For each cell, 1 if it holds a knight.
using Placement = std::vector<std::uint8_t>;

// The cells that are still to be decided, which are called open. Cells are indices into flat arrays, with a
// margin so that no move needs a bounds check.
class Board {
 public:
  explicit Board(const std::vector<std::string>& rows)
      : height_(static_cast<int>(rows.size())),
        width_(static_cast<int>(rows.front().size())),
        stride_(strideFor(width_)),
        offsets_{-2 * stride_ - 1, -2 * stride_ + 1, -stride_ - 2,    -stride_ + 2,
                 stride_ - 2,      stride_ + 2,      2 * stride_ - 1, 2 * stride_ + 1},
        need_(stride_ * (height_ + 2 * kMargin + 1), kRequiredAttackers),
        isOpen_(need_.size()) {
    for (int row = 0; row < height_; ++row) {
      for (int column = 0; column < width_; ++column) {
        const int cell = cellAt(row, column);
        if (rows[row][column] == 'P') {
          for (const int offset : offsets_) --need_[cell + offset];
        } else {
          isOpen_[cell] = true;
          openCells_.push_back(cell);
        }
      }
    }
    closeHopelessCells();
  }

  int height() const { return height_; }
  int width() const { return width_; }
  int cellCount() const { return static_cast<int>(need_.size()); }
  int cellAt(int row, int column) const { return (row + kMargin) * stride_ + column + kMargin; }
  const std::array<int, kDirections>& offsets() const { return offsets_; }
  const std::vector<int>& openCells() const { return openCells_; }
  bool isOpen(int cell) const { return isOpen_[cell]; }

  // How many knights must attack a knight on this cell, given the pawns that already do.
  int need(int cell) const { return need_[cell]; }

  bool attacks(int from, int to) const { return std::ranges::find(offsets_, to - from) != offsets_.end(); }

  // The knights that attack this cell.
  int attackers(int cell, const Placement& placement) const {
    int count = 0;
    for (const int offset : offsets_) count += placement[cell + offset];
    return count;
  }

  // Takes these cells out of the problem: they stay empty, or are a solved component.
  void close(const std::vector<int>& cells) {
    for (const int cell : cells) isOpen_[cell] = false;
    std::erase_if(openCells_, [&](int cell) { return !isOpen(cell); });
  }

  // Groups of open cells with no move between them, smallest first.
  std::vector<std::vector<int>> components() const {
    std::vector<std::vector<int>> components;
    std::vector<std::uint8_t> unseen = isOpen_;
    for (const int first : openCells_) {
      if (!std::exchange(unseen[first], false)) continue;
      std::vector<int>& cells = components.emplace_back(1, first);
      for (std::size_t next = 0; next < cells.size(); ++next) {
        for (const int offset : offsets_) {
          if (std::exchange(unseen[cells[next] + offset], false)) cells.push_back(cells[next] + offset);
        }
      }
    }
    std::ranges::stable_sort(components, {}, &std::vector<int>::size);
    return components;
  }

 private:
  static constexpr int kMargin = 2;

  // Neighbouring rows share their margin. Below a stride of 4, two moves would have the same offset.
  static int strideFor(int width) { return std::max(width + kMargin, 4); }

  // Too many pawns attack it, or too few knights could.
  bool isHopeless(int cell) const {
    const auto canAttack = [&](int offset) { return isOpen(cell + offset) && need(cell + offset) > 0; };
    return need(cell) < 0 || std::ranges::count_if(offsets_, canAttack) < need(cell);
  }

  void closeHopelessCells() {
    for (std::vector<int> hopeless;; hopeless.clear()) {
      for (const int cell : openCells_) {
        if (isHopeless(cell)) hopeless.push_back(cell);
      }
      if (hopeless.empty()) return;
      close(hopeless);
    }
  }

  int height_;
  int width_;
  int stride_;
  std::array<int, kDirections> offsets_;
  std::vector<std::int8_t> need_;
  std::vector<std::uint8_t> isOpen_;
  std::vector<int> openCells_;
};

// Finds the best placement on one component by dynamic programming. Cells are decided one at a time, and all
// that the rest need know of the past is the frontier: the decided cells that have an undecided neighbour.
class ExactSolver {
 public:
  ExactSolver(const Board& board, const Stopwatch& stopwatch, double deadlineMs)
      : board_(board), stopwatch_(stopwatch), deadlineMs_(deadlineMs) {}

  // Adds the component's knights to `placement`, unless the component is too wide or the time is up.
  bool solve(const std::vector<int>& component, Placement& placement) const {
    const std::optional<std::vector<Step>> steps = plan(component);
    if (!steps) return false;
    std::vector<std::vector<State>> layers{{State{}}};
    std::size_t stateCount = 0;
    for (const Step& step : *steps) {
      if (stateCount > kMaxStates || stopwatch_.elapsedMs() >= deadlineMs_) return false;
      layers.push_back(advance(layers.back(), step));
      if (layers.back().size() > kMaxLayerSize) return false;
      stateCount += layers.back().size();
    }
    // The frontier ends empty, so the last layer has one state.
    int index = 0;
    for (std::size_t depth = steps->size(); depth > 0; --depth) {
      const State& state = layers[depth][index];
      index = state.parent;
      placement[(*steps)[depth - 1].self.cell] = state.knights > layers[depth - 1][index].knights;
    }
    return true;
  }

 private:
  // Two bits for each cell of the frontier: 0 if empty, or else 1 + the attackers that its knight lacks.
  using Frontier = std::uint64_t;

  static constexpr Frontier kFieldMask = 3;
  static constexpr std::size_t kMaxLayerSize = 1 << 15;
  static constexpr std::size_t kMaxStates = 1 << 22;

  struct Field {
    int cell;
    int shift;      // Of its bits in a Frontier.
    int undecided;  // How many of its neighbours are.
  };

  struct Step {
    Field self;
    std::vector<Field> neighbours;  // The decided ones, as they are after this step.
  };

  struct State {
    Frontier frontier = 0;
    int knights = 0;
    int parent = 0;  // Index in the layer before.
  };

  // Orders the cells greedily for a narrow frontier. Gives up if it outgrows a Frontier.
  std::optional<std::vector<Step>> plan(const std::vector<int>& component) const {
    std::vector<Step> steps;
    std::vector<Field> frontier;
    std::vector<bool> isDecided(board_.cellCount());
    Frontier usedBits = 0;
    // A component is listed breadth first, so its last cell lies at one of its ends.
    for (std::optional<int> cell = component.back(); cell; cell = chooseNext(frontier, isDecided)) {
      isDecided[*cell] = true;
      Step& step = steps.emplace_back();
      for (Field& field : frontier) {
        if (!board_.attacks(*cell, field.cell)) continue;
        if (--field.undecided == 0) usedBits &= ~(kFieldMask << field.shift);
        step.neighbours.push_back(field);
      }
      std::erase_if(frontier, [](const Field& field) { return field.undecided == 0; });
      if (~usedBits == 0) return std::nullopt;
      step.self = {*cell, std::countr_one(usedBits), countUndecided(*cell, isDecided)};
      if (step.self.undecided == 0) continue;
      usedBits |= kFieldMask << step.self.shift;
      frontier.push_back(step.self);
    }
    return steps;
  }

  int countUndecided(int cell, const std::vector<bool>& isDecided) const {
    const auto isUndecided = [&](int offset) {
      return board_.isOpen(cell + offset) && !isDecided[cell + offset];
    };
    return static_cast<int>(std::ranges::count_if(board_.offsets(), isUndecided));
  }

  // The cell that opens the fewest new moves, and does the most to retire cells from the frontier.
  std::optional<int> chooseNext(const std::vector<Field>& frontier,
                                const std::vector<bool>& isDecided) const {
    std::optional<int> best;
    double bestGrowth = std::numeric_limits<double>::max();
    for (const Field& origin : frontier) {
      for (const int offset : board_.offsets()) {
        const int cell = origin.cell + offset;
        if (!board_.isOpen(cell) || isDecided[cell]) continue;
        double growth = std::sqrt(countUndecided(cell, isDecided));
        for (const Field& field : frontier) {
          if (board_.attacks(cell, field.cell)) growth -= 1.0 / field.undecided;
        }
        if (growth > bestGrowth) continue;
        bestGrowth = growth;
        best = cell;
      }
    }
    return best;
  }

  std::vector<State> advance(const std::vector<State>& layer, const Step& step) const {
    std::vector<State> next;
    for (int parent = 0; parent < std::ssize(layer); ++parent) {
      for (const int placed : {0, 1}) {
        if (const auto frontier = decide(layer[parent].frontier, step, placed)) {
          next.push_back({*frontier, layer[parent].knights + placed, parent});
        }
      }
    }
    std::ranges::stable_sort(next, {},
                             [](const State& state) { return std::pair(state.frontier, -state.knights); });
    next.erase(std::ranges::unique(next, {}, &State::frontier).begin(), next.end());
    return next;
  }

  // The frontier once `placed` knights stand on the step's cell, unless that dooms a knight.
  std::optional<Frontier> decide(Frontier frontier, const Step& step, int placed) const {
    const auto record = [&](const Field& field, int lacking) {
      if (lacking < 0 || lacking > field.undecided) return false;
      if (field.undecided > 0) frontier |= static_cast<Frontier>(1 + lacking) << field.shift;
      return true;
    };
    int attackers = 0;
    for (const Field& field : step.neighbours) {
      const int code = static_cast<int>(frontier >> field.shift & kFieldMask);
      if (code == 0) continue;
      ++attackers;
      frontier &= ~(kFieldMask << field.shift);
      if (!record(field, code - 1 - placed)) return std::nullopt;
    }
    if (placed && !record(step.self, board_.need(step.self.cell) - attackers)) return std::nullopt;
    return frontier;
  }

  const Board& board_;
  const Stopwatch& stopwatch_;
  double deadlineMs_;
};

// Finds the smallest set of nodes with the greatest total weight, under rules of the form "taking this node
// means taking that one". It is a minimum cut: positive weight flows along the rules to cancel negative
// weight, and a node from which some cannot drain away is worth taking, with all that it reaches.
class ClosureSolver {
 public:
  void reset(int nodeCount) {
    nodes_.assign(nodeCount, {});
    arcs_.clear();
  }

  void addWeight(int node, int weight) { nodes_[node].weight += weight; }

  void addRule(int from, int to) {
    if (from == to) return;
    addArc(from, to, std::numeric_limits<int>::max());
    addArc(to, from, 0);
  }

  void solve() {
    for (int node = 0; node < std::ssize(nodes_); ++node) {
      while (nodes_[node].weight > 0 && !isTaken(node)) {
        const int sink = findSink(node);
        if (sink != kNone) {
          drain(node, sink);
        } else {
          for (const int reached : queue_) nodes_[reached].isTaken = true;
        }
      }
    }
  }

  bool isTaken(int node) const { return nodes_[node].isTaken; }

 private:
  static constexpr int kNone = -1;

  struct Node {
    int weight = 0;
    int firstArc = kNone;
    int arrivalArc = kNone;
    std::int64_t lastSearch = 0;
    bool isTaken = false;
  };

  // Arcs come in pairs, so `index ^ 1` is the way back.
  struct Arc {
    int target;
    int capacity;
    int nextArc;
  };

  void addArc(int from, int to, int capacity) {
    arcs_.push_back({to, capacity, nodes_[from].firstArc});
    nodes_[from].firstArc = static_cast<int>(arcs_.size()) - 1;
  }

  // Searches breadth first for a node of negative weight.
  int findSink(int source) {
    nodes_[source].lastSearch = ++searches_;
    queue_.assign(1, source);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      for (int arc = nodes_[queue_[next]].firstArc; arc != kNone; arc = arcs_[arc].nextArc) {
        Node& target = nodes_[arcs_[arc].target];
        if (arcs_[arc].capacity == 0 || target.isTaken || target.lastSearch == searches_) continue;
        target.lastSearch = searches_;
        target.arrivalArc = arc;
        if (target.weight < 0) return arcs_[arc].target;
        queue_.push_back(arcs_[arc].target);
      }
    }
    return kNone;
  }

  int predecessor(int node) const { return arcs_[nodes_[node].arrivalArc ^ 1].target; }

  void drain(int source, int sink) {
    int amount = std::min(nodes_[source].weight, -nodes_[sink].weight);
    for (int node = sink; node != source; node = predecessor(node)) {
      amount = std::min(amount, arcs_[nodes_[node].arrivalArc].capacity);
    }
    for (int node = sink; node != source; node = predecessor(node)) {
      arcs_[nodes_[node].arrivalArc].capacity -= amount;
      arcs_[nodes_[node].arrivalArc ^ 1].capacity += amount;
    }
    nodes_[source].weight -= amount;
    nodes_[sink].weight += amount;
  }

  std::vector<Node> nodes_;
  std::vector<Arc> arcs_;
  std::vector<int> queue_;
  std::int64_t searches_ = 0;
};

// Improves a legal placement with the best parts of any other, which need not be legal.
//
// The cells where the two differ fall into groups that must be kept or replaced as a whole, because they hold
// each other's attackers. Keeping a knight also rules out the other placement's knights that would attack it.
// Within those rules every knight has the attackers that it had in its own placement, so the result is legal.
class Merger {
 public:
  explicit Merger(const Board& board)
      : board_(board), origins_(board.cellCount()), groups_(board.cellCount()) {}

  void merge(Placement& legal, const Placement& offer) {
    for (const int cell : board_.openCells()) {
      origins_[cell] = static_cast<Origin>(legal[cell] * kOld + offer[cell] * kNew);
      groups_[cell] = kNoGroup;
    }
    changed_.clear();
    int groupCount = 0;
    for (const int cell : board_.openCells()) {
      if (differs(cell) && groups_[cell] == kNoGroup) growGroup(cell, groupCount++);
    }
    kept_.reset(groupCount);
    for (const int cell : changed_) describe(cell, offer);
    kept_.solve();
    // Ties go to the offer, so that the placement keeps moving.
    for (const int cell : changed_) {
      if (!kept_.isTaken(groups_[cell])) legal[cell] = offer[cell];
    }
  }

 private:
  enum Origin : std::uint8_t { kNeither, kOld, kNew, kBoth };

  static constexpr int kNoGroup = -1;

  // More than the knights of any group, so that one with an invalid knight is never worth adopting.
  int veto() const { return board_.cellCount(); }

  bool differs(int cell) const { return origins_[cell] == kOld || origins_[cell] == kNew; }

  // A knight of both placements joins the group of its changed attackers, but two such knights are not tied.
  void growGroup(int first, int group) {
    groups_[first] = group;
    changed_.push_back(first);
    for (std::size_t next = changed_.size() - 1; next < changed_.size(); ++next) {
      const int cell = changed_[next];
      for (const int offset : board_.offsets()) {
        const int other = cell + offset;
        const bool isTied = (origins_[cell] & origins_[other]) != 0 && (differs(cell) || differs(other));
        if (!isTied || groups_[other] != kNoGroup) continue;
        groups_[other] = group;
        changed_.push_back(other);
      }
    }
  }

  // Tells the solver what keeping this cell as it is would gain, and what else it would mean keeping.
  void describe(int cell, const Placement& offer) {
    const int group = groups_[cell];
    if (offer[cell] && board_.attackers(cell, offer) != board_.need(cell)) kept_.addWeight(group, veto());
    if (origins_[cell] == kNew) kept_.addWeight(group, -1);
    if (origins_[cell] != kOld) return;
    kept_.addWeight(group, 1);
    for (const int offset : board_.offsets()) {
      if (origins_[cell + offset] == kNew) kept_.addRule(group, groups_[cell + offset]);
    }
  }

  const Board& board_;
  std::vector<Origin> origins_;
  std::vector<int> groups_;
  std::vector<int> changed_;  // The cells that are in a group.
  ClosureSolver kept_;
};

// A byte for each of kWidth cells, which the compiler maps to a vector register of the target CPU.
template <int kWidth>
struct Lanes {
  typedef std::int8_t Signed __attribute__((vector_size(kWidth)));
  typedef std::uint8_t Unsigned __attribute__((vector_size(kWidth)));

  // A view of bytes at any address.
  struct [[gnu::packed, gnu::may_alias]] View {
    Signed lanes;
  };

  static View& at(std::int8_t* bytes) { return *reinterpret_cast<View*>(bytes); }
};

// Metropolis sampling of placements, legal or not, that tries a whole vector of flips at once.
//
// Cells are dealt out to planes by their index modulo the plane count. That count is chosen so that two cells
// of a plane neither attack each other nor attack the same cell, so their flips are independent. And the
// cells a given move away from a run of one plane are a run of another, so they load as one vector.
class Sampler {
 public:
  Sampler(const Board& board, double relief, Random& random)
      : board_(board),
        relief_(relief),
        random_(random),
        planeCount_(choosePlaneCount(board)),
        firstCell_(board.openCells().front()),
        runLength_((board.openCells().back() - firstCell_) / planeCount_ + 1),
        padding_(roundUp(board.offsets().back() / planeCount_ + 1)),
        planeSize_(roundUp(runLength_) + padding_),
        moves_(planeCount_),
        slots_(board.cellCount()),
        states_(padding_ + planeCount_ * planeSize_),
        isOpen_(states_.size()),
        surcharges_(states_.size()),
        knightFines_(states_.size()),
        noise_(kNoiseSize + planeSize_) {
    for (const int cell : board.openCells()) {
      slots_[cell] = slotOf(cell);
      isOpen_[slots_[cell]] = -1;
    }
    for (int plane = 0; plane < planeCount_; ++plane) {
      const int cell = firstCell_ + plane;
      for (int direction = 0; direction < kDirections; ++direction) {
        moves_[plane][direction] = slotOf(cell + board.offsets()[direction]) - slotOf(cell);
      }
    }
    for (std::int8_t& loss : noise_) loss = static_cast<std::int8_t>(-kScale * std::log(1 - random_.unit()));
  }

  // Starts afresh from `placement`, with no fine raised.
  void load(const Placement& placement) {
    std::ranges::fill(states_, 0);
    std::ranges::fill(surcharges_, 0);
    for (const int cell : board_.openCells()) {
      const int attackers = kRequiredAttackers - board_.need(cell) + board_.attackers(cell, placement);
      states_[slots_[cell]] = static_cast<std::int8_t>(attackers + kKnight * placement[cell]);
      // A stand-in, until the first sweep reaches the cell.
      knightFines_[slots_[cell]] = static_cast<std::int8_t>(kMaxFine * placement[cell]);
    }
  }

  void save(Placement& placement) const {
    for (const int cell : board_.openCells()) placement[cell] = states_[slots_[cell]] >= kKnight;
  }

  bool isLegal() const {
    // One test and not two: a branch on whether a cell has a knight would be mispredicted half the time.
    const auto isInvalid = [](int state) { return (state ^ kValidKnight) * (state & kKnight) != 0; };
    return std::ranges::none_of(states_, isInvalid);
  }

  // Offers every open cell a flip, `count` times over.
  void sweep(const Climate& climate, int count) {
    for (int pass = 0; pass < count; ++pass) sweep(draw(climate));
    sweepCount_ += count;
  }

  std::int64_t sweepCount() const { return sweepCount_; }

 private:
  using Bytes = std::vector<std::int8_t>;
  using Moves = std::array<int, kDirections>;

  // A Climate for one sweep, in units of 1 / kScale.
  struct Weather {
    std::int8_t reward;
    std::int8_t fine;
    std::int8_t rise;  // Of the surcharge on an invalid knight's cell.
    std::int8_t fall;  // Of every surcharge.
  };

  static constexpr int kScale = 2;               // Units for each multiple of the temperature.
  static constexpr std::int8_t kMaxFine = 31;    // Eight of them fit in a byte.
  static constexpr std::uint8_t kMaxTotal = 96;  // Leaves room for the reward in a signed byte.
  static constexpr int kMaxWidth = 32;
  static constexpr int kNoiseSize = 1 << 17;
  static constexpr std::int8_t kKnight = 16;
  static constexpr std::int8_t kValidKnight = kKnight + kRequiredAttackers;

  static int roundUp(int length) { return (length + kMaxWidth - 1) / kMaxWidth * kMaxWidth; }

  static int choosePlaneCount(const Board& board) {
    for (int count = kDirections + 1;; ++count) {
      std::vector<bool> isUsed(count);
      isUsed[0] = true;
      for (const int offset : board.offsets()) isUsed[(offset % count + count) % count] = true;
      if (std::ranges::count(isUsed, true) == kDirections + 1) return count;
    }
  }

  int slotOf(int cell) const {
    const int index = cell - firstCell_ + padding_ * planeCount_;
    return index % planeCount_ * planeSize_ + index / planeCount_;
  }

  // Rounds at random, so that the mean over many sweeps is exact.
  Weather draw(const Climate& climate) {
    const double dither = random_.unit();
    const auto round = [&](double amount) {
      return static_cast<std::int8_t>(
          std::clamp<double>(std::floor(amount * kScale + dither), -kMaxFine, kMaxFine));
    };
    return {round(climate.reward), round(climate.fine), random_.unit() < climate.pressure,
            random_.unit() < climate.pressure * relief_};
  }

  void sweep(Weather weather) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return sweepWithAvx2(weather);
#endif
    sweepWith<16>(weather);
  }

#ifdef __x86_64__
  [[gnu::target("avx2")]] void sweepWithAvx2(Weather weather) {
    sweepWith<32>(weather);
  }
#endif

  // A comparison of vectors gives -1 where it holds, and 0 elsewhere.
  template <int kWidth>
  [[gnu::always_inline]] void sweepWith(Weather weather) {
    using Signed = typename Lanes<kWidth>::Signed;
    using Unsigned = typename Lanes<kWidth>::Unsigned;
    constexpr auto at = Lanes<kWidth>::at;
    // Copied, because the compiler must assume that a store of bytes changes any member.
    std::int8_t* const states = states_.data();
    std::int8_t* const isOpen = isOpen_.data();
    std::int8_t* const surcharges = surcharges_.data();
    std::int8_t* const knightFines = knightFines_.data();
    const std::int8_t maxSurcharge = kMaxFine - weather.fine;

    for (int plane = 0; plane < planeCount_; ++plane) {
      const Moves moves = moves_[plane];
      const std::ptrdiff_t first = padding_ + plane * planeSize_;
      const std::ptrdiff_t end = first + runLength_;
      std::int8_t* noise = &noise_[random_.below(kNoiseSize)];
      for (std::ptrdiff_t slot = first; slot < end; slot += kWidth, noise += kWidth) {
        const Signed state = at(states + slot).lanes;
        const Signed hasKnight = state >= kKnight;
        const Signed attackers = state & (kKnight - 1);
        const Signed isWrong = attackers != kRequiredAttackers;

        Signed surcharge = at(surcharges + slot).lanes + (hasKnight & isWrong & weather.rise) - weather.fall;
        surcharge = surcharge > 0 ? surcharge : 0;
        surcharge = surcharge < maxSurcharge ? surcharge : maxSurcharge;
        at(surcharges + slot).lanes = surcharge;
        const Signed fine = surcharge + weather.fine;

        // A knight here would crowd the attacked knights that have enough without it, and help the others.
        const Signed enough = kValidKnight - hasKnight;
        Unsigned attacked{};
        Unsigned helped{};
#pragma GCC unroll 8
        for (const int move : moves) {
          const Signed theirFine = at(knightFines + slot + move).lanes;
          attacked += Unsigned(theirFine);
          helped += Unsigned(theirFine & (at(states + slot + move).lanes < enough));
        }

        // What a knight here costs against none. The caps only touch flips that are all but decided.
        Unsigned harm = attacked - helped;
        harm = harm < kMaxTotal ? harm : kMaxTotal;
        // Its own fine is due for each attacker too many or too few, up to three.
        harm += Unsigned((fine & isWrong) + (fine & ((attackers == 0) | (attackers > 3))) +
                         (fine & (attackers > 4)));
        harm = harm < kMaxTotal ? harm : kMaxTotal;
        helped = helped < kMaxTotal ? helped : kMaxTotal;
        const Signed cost = Signed(harm - helped) - weather.reward;

        const Signed loss = (cost ^ hasKnight) - hasKnight;  // Negated where the flip is a removal.
        const Signed flips = (loss <= at(noise).lanes) & at(isOpen + slot).lanes;
        at(states + slot).lanes = state ^ (flips & kKnight);
        at(knightFines + slot).lanes = fine & (hasKnight ^ flips);
        const Signed change = flips & (hasKnight | 1);
#pragma GCC unroll 8
        for (const int move : moves) at(states + slot + move).lanes += change;
      }
    }
  }

  const Board& board_;
  double relief_;
  Random& random_;
  int planeCount_;
  int firstCell_;
  int runLength_;  // The slots of a plane that may be open.
  int padding_;    // Slots between planes, for moves that leave the board.
  int planeSize_;
  std::vector<Moves> moves_;  // For each plane, the distances to the attacked slots.
  std::vector<int> slots_;    // For each open cell, its index in the four arrays below.
  Bytes states_;              // The attackers, plus kKnight if there is a knight. Exact on open cells only.
  Bytes isOpen_;              // -1 or 0, to serve as a mask.
  Bytes surcharges_;          // How far the fine has been raised.
  Bytes knightFines_;         // The whole fine if there is a knight, and otherwise 0.
  Bytes noise_;               // Losses to accept, drawn ahead of time: -ln(u), scaled.
  std::int64_t sweepCount_ = 0;
};

// Spends the rest of the budget on the open cells. Its best placement is legal at every moment.
class Search {
 public:
  Search(const Parameters& parameters, const Board& board, const Stopwatch& stopwatch)
      : parameters_(parameters),
        stopwatch_(stopwatch),
        random_(parameters.seed),
        sampler_(board, parameters.relief, random_),
        merger_(board),
        best_(board.cellCount()),
        sample_(board.cellCount()) {}

  Placement run() {
    annealFromEmpty();
    while (hasTime()) reheatBest();
    return best_;
  }

  std::int64_t sweepCount() const { return sampler_.sweepCount(); }

 private:
  // Sweeps between looks at the clock: under a millisecond on the largest board.
  static constexpr int kBatchSize = 32;
  // A merge costs as much as hundreds of sweeps while the sample is far from the best placement.
  static constexpr int kBatchesPerMerge = 128;
  // A reheating that is still illegal when squeezed this hard has seldom gained anything.
  static constexpr double kReheatTightness = 3;

  bool hasTime() const { return stopwatch_.elapsedMs() < parameters_.budgetMs; }

  void keepImprovements() {
    sampler_.save(sample_);
    merger_.merge(best_, sample_);
  }

  void annealFromEmpty() {
    sampler_.load(best_);
    const double startMs = stopwatch_.elapsedMs();
    const double lengthMs = (parameters_.budgetMs - startMs) * parameters_.firstShare;
    int batches = 0;
    for (double spentMs = 0; spentMs < lengthMs; spentMs = stopwatch_.elapsedMs() - startMs) {
      sampler_.sweep(parameters_.first.at(spentMs / lengthMs), kBatchSize);
      if (++batches % kBatchesPerMerge == 0) keepImprovements();
    }
    squeeze(parameters_.first.cold, batches, std::numeric_limits<double>::infinity());
    keepImprovements();
  }

  void reheatBest() {
    sampler_.load(best_);
    const double sweeps = parameters_.reheatSweeps * std::exp2(2 * random_.unit() - 1);
    const int batches = static_cast<int>(std::ceil(sweeps / kBatchSize));
    for (int batch = 0; batch < batches && hasTime(); ++batch) {
      sampler_.sweep(parameters_.reheat.at(static_cast<double>(batch) / batches), kBatchSize);
    }
    squeeze(parameters_.reheat.cold, batches, kReheatTightness);
    keepImprovements();
  }

  // Drives out the last invalid knights, by making knights worth ever less and faults ever dearer. The longer
  // the annealing was, the more there is to spoil, and the more gently it goes.
  void squeeze(const Climate& cold, int annealedBatches, double maxTightness) {
    const double step = 0.5 / std::sqrt(1 + annealedBatches);
    for (double tightness = 0; tightness < maxTightness && hasTime() && !sampler_.isLegal();
         tightness += step) {
      sampler_.sweep(cold.tightened(tightness), kBatchSize);
    }
  }

  const Parameters& parameters_;
  const Stopwatch& stopwatch_;
  Random random_;
  Sampler sampler_;
  Merger merger_;
  Placement best_;
  Placement sample_;
};

Placement solve(const Parameters& parameters, Board& board, const Stopwatch& stopwatch) {
  Placement placement(board.cellCount());
  const ExactSolver exact(board, stopwatch, parameters.budgetMs * parameters.exactShare);
  std::vector<int> solved;
  for (const std::vector<int>& component : board.components()) {
    if (exact.solve(component, placement)) solved.insert(solved.end(), component.begin(), component.end());
  }
  board.close(solved);
  std::cerr << "[DATA] unprovenCells = " << board.openCells().size() << '\n';
  if (board.openCells().empty()) return placement;

  Search search(parameters, board, stopwatch);
  const Placement found = search.run();
  for (const int cell : board.openCells()) placement[cell] = found[cell];
  std::cerr << "[DATA] sweeps = " << search.sweepCount() << '\n';
  return placement;
}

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

void printPlacement(const Board& board, const Placement& placement) {
  std::string text = std::to_string(board.height()) + '\n';
  for (int row = 0; row < board.height(); ++row) {
    for (int column = 0; column < board.width(); ++column) {
      text += placement[board.cellAt(row, column)] ? 'K' : '.';
    }
    text += '\n';
  }
  std::cout << text;
}

}  // namespace

int main() {
  const Stopwatch stopwatch;
  try {
    const Parameters parameters;
    Board board(readRows());
    printPlacement(board, solve(parameters, board, stopwatch));
  } catch (const std::invalid_argument& error) {
    std::cerr << "error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
