import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Simulated annealing for Knights and Pawns. The search maximises knights - PENALTY * invalid knights, so it
 * can cross illegal states, and prints the best legal state it met. annealing.cpp is the same program in C++.
 *
 * <p>Besides the marked constants below, it reads BUDGET_MS, RNG_SEED and ACCEPT from the environment, as
 * annealing.cpp does. The budget includes the JVM's start.
 */
public final class Annealing {
  private static final int REQUIRED_ATTACKERS = 2;
  private static final int DIRECTIONS = 8;

  private static final double START_TEMP = 0.6; // tune: 0.1..2:log
  private static final double END_TEMP = 0.0; // tune: 0..0.3
  /** The cost of an invalid knight. */
  private static final double PENALTY = 2.0; // tune: 1..6
  /** How often an invalid knight is removed instead of repaired. */
  private static final double REMOVE_CHANCE = 0.1; // tune: 0..0.5

  public static void main(String[] args) throws IOException {
    try {
      Parameters parameters = new Parameters();
      Board board = new Board(readRows());
      Annealer annealer = new Annealer(parameters, board);
      long iterations = annealer.run();
      printPlacement(board, annealer.best);
      // Printed in two parts because a JVM's first string concatenation takes milliseconds to link.
      System.err.print("[DATA] iterations = ");
      System.err.println(iterations);
    } catch (IllegalArgumentException error) {
      System.err.println("error: " + error.getMessage());
      System.exit(1);
    }
  }

  private static String[] readRows() throws IOException {
    String[] tokens = new String(System.in.readAllBytes(), StandardCharsets.US_ASCII).strip().split("\\s+");
    if (!tokens[0].matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException("the input must start with a row count");
    }
    int height = Integer.parseInt(tokens[0]);
    for (int row = 1; row <= height; row++) {
      if (row >= tokens.length || tokens[row].length() != tokens[1].length()) {
        throw new IllegalArgumentException("the input must have " + height + " rows of equal width");
      }
    }
    return Arrays.copyOfRange(tokens, 1, height + 1);
  }

  private static void printPlacement(Board board, BestPlacement placement) {
    StringBuilder text = new StringBuilder().append(board.height).append('\n');
    for (int row = 0; row < board.height; row++) {
      for (int column = 0; column < board.width; column++) {
        text.append(placement.hasKnight(board.cellAt(row, column)) ? 'K' : '.');
      }
      text.append('\n');
    }
    System.out.print(text);
    System.out.flush();
  }

  private enum Acceptance { TABLE, METROPOLIS }

  /** Constructing this reads the environment. */
  private static final class Parameters {
    final double budgetMs =
        readNonNegative("BUDGET_MS", 0.95 * readNonNegative("ARBITER_TIME_LIMIT_MS", 10_000));
    // The large odd multiplier keeps seed 1, repeat 2 apart from seed 2, repeat 1.
    final long seed = readInteger("RNG_SEED", 1) + readInteger("ARBITER_REPEAT", 0) * 0xD1342543DE82EF95L;
    final Acceptance acceptance = readAcceptance();

    private static double readNonNegative(String name, double fallback) {
      String expected = "a non-negative number";
      String text = System.getenv(name);
      if (text == null)
        return fallback;
      double value;
      try {
        // Double.parseDouble would let "NaN" and "2f" through.
        value = new BigDecimal(text).doubleValue();
      } catch (NumberFormatException error) {
        throw malformed(name, expected, text);
      }
      if (value < 0 || value > Double.MAX_VALUE)
        throw malformed(name, expected, text);
      return value;
    }

    private static long readInteger(String name, long fallback) {
      String text = System.getenv(name);
      try {
        return text == null ? fallback : Long.parseLong(text);
      } catch (NumberFormatException error) {
        throw malformed(name, "a 64-bit integer", text);
      }
    }

    private static Acceptance readAcceptance() {
      String text = System.getenv("ACCEPT");
      if (text == null || text.equals("table"))
        return Acceptance.TABLE;
      if (text.equals("metropolis"))
        return Acceptance.METROPOLIS;
      throw malformed("ACCEPT", "table or metropolis", text);
    }

    private static IllegalArgumentException malformed(String name, String expected, String text) {
      return new IllegalArgumentException(name + " must be " + expected + ", not \"" + text + "\"");
    }
  }

  /** SplitMix64: much cheaper than java.util.Random, and good from any seed. */
  private static final class Random {
    private long state;

    Random(long seed) {
      state = seed;
    }

    /** Uniform in [0, bound), scaled by a multiplication because division is slow. */
    int below(int bound) {
      return (int) ((next32() * bound) >>> 32);
    }

    /** Uniform in [0, 1). */
    double unit() {
      return next32() * 0x1p-32;
    }

    private long next32() {
      state += 0x9E3779B97F4A7C15L;
      long bits = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
      bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
      return (bits ^ (bits >>> 31)) >>> 32;
    }
  }

  /** A set of cells with O(1) insert, delete and access by position, which gives an O(1) random pick. */
  private static final class CellSet {
    private static final int ABSENT = -1;

    private final int[] members;
    private final int[] positions;
    private int size;

    CellSet(int cellCount) {
      members = new int[cellCount];
      positions = new int[cellCount];
      Arrays.fill(positions, ABSENT);
    }

    int size() {
      return size;
    }

    int at(int position) {
      return members[position];
    }

    /** Inserts the cell if it is absent, and deletes it otherwise. */
    void toggle(int cell) {
      if (positions[cell] == ABSENT) {
        positions[cell] = size;
        members[size++] = cell;
      } else {
        int last = members[--size];
        members[positions[cell]] = last;
        positions[last] = positions[cell];
        positions[cell] = ABSENT;
      }
    }
  }

  /**
   * The current placement. Cells are indices into flat arrays, with a margin so that no move leaves them.
   * Most proposals are rejected, so {@link #flip} does the bookkeeping and pricing a move is one look-up.
   */
  private static final class Board {
    private static final int MARGIN = 2;

    final int height;
    final int width;
    final int cellCount;
    final int[] freeCells;
    final CellSet invalidKnights;

    private final int stride;
    private final int[] offsets;
    private final byte[] knights; // 0 or 1, so that it can be used in arithmetic.
    private final byte[] attackers;
    private final byte[] invalidChange; // How the number of invalid knights would change if the cell flipped.
    private final byte[] freeDirections; // A bit per move that lands on the board and not on a pawn.
    private final byte[] knightDirections; // A bit per move that lands on a knight.
    private int knightCount;

    Board(String[] rows) {
      height = rows.length;
      width = rows[0].length();
      stride = width + 2 * MARGIN;
      cellCount = stride * (height + 2 * MARGIN);
      offsets = new int[] {-2 * stride - 1, -2 * stride + 1, -stride - 2, -stride + 2, stride - 2, stride + 2,
          2 * stride - 1, 2 * stride + 1};
      invalidKnights = new CellSet(cellCount);
      knights = new byte[cellCount];
      attackers = new byte[cellCount];
      invalidChange = new byte[cellCount];
      freeDirections = new byte[cellCount];
      knightDirections = new byte[cellCount];

      int[] free = new int[cellCount];
      int freeCount = 0;
      for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
          int cell = cellAt(row, column);
          boolean isPawn = rows[row].charAt(column) == 'P';
          if (!isPawn)
            free[freeCount++] = cell;
          for (int direction = 0; direction < DIRECTIONS; direction++) {
            int source = cell - offsets[direction];
            if (isPawn) {
              attackers[source]++;
            } else {
              freeDirections[source] |= 1 << direction;
            }
          }
        }
      }
      freeCells = Arrays.copyOf(free, freeCount);
      for (int cell : freeCells) invalidChange[cell] = (byte) invalidity(attackers[cell]);
    }

    int cellAt(int row, int column) {
      return (row + MARGIN) * stride + column + MARGIN;
    }

    int neighbour(int cell, int direction) {
      return cell + offsets[direction];
    }

    int knightCount() {
      return knightCount;
    }

    boolean hasKnight(int cell) {
      return knights[cell] != 0;
    }

    int attackers(int cell) {
      return attackers[cell];
    }

    int knightDirections(int cell) {
      return Byte.toUnsignedInt(knightDirections[cell]);
    }

    int emptyDirections(int cell) {
      return Byte.toUnsignedInt(freeDirections[cell]) & ~knightDirections(cell);
    }

    /** What flipping the cell would add to knights - penalty * invalid. */
    double gain(int cell, double penalty) {
      return (1 - 2 * knights[cell]) - penalty * invalidChange[cell];
    }

    /** Adds a knight to an empty cell, or removes the one that is there. */
    void flip(int cell) {
      int step = 1 - 2 * knights[cell];
      // Worked out first, because the loop below disturbs this cell's own entry.
      int undoChange = -invalidChange[cell];
      int ownAttackers = attackers[cell];
      for (int direction = 0; direction < DIRECTIONS; direction++) {
        int target = cell - offsets[direction];
        knightDirections[target] ^= 1 << direction;
        invalidChange[target] += step * effect(ownAttackers, knights[target]);
        changeAttackers(target, step);
      }
      if (ownAttackers != REQUIRED_ATTACKERS)
        invalidKnights.toggle(cell);
      knights[cell] ^= 1;
      invalidChange[cell] = (byte) undoChange;
      knightCount += step;
    }

    private void changeAttackers(int cell, int step) {
      int before = attackers[cell];
      int after = before + step;
      int becameInvalid = invalidity(after) - invalidity(before);
      attackers[cell] = (byte) after;
      if (!hasKnight(cell)) {
        invalidChange[cell] += becameInvalid;
        return;
      }
      invalidChange[cell] -= becameInvalid;
      if (becameInvalid != 0)
        invalidKnights.toggle(cell);
      for (int offset : offsets) {
        int around = cell + offset;
        invalidChange[around] += effect(after, knights[around]) - effect(before, knights[around]);
      }
    }

    /** 1 if a knight with this many attackers is invalid, otherwise 0. */
    private static int invalidity(int attackerCount) {
      return attackerCount == REQUIRED_ATTACKERS ? 0 : 1;
    }

    /**
     * A knight's share of invalidChange in a neighbouring cell: flipping that cell gives the knight an
     * attacker if the cell is empty, and takes one away if it is not.
     */
    private static int effect(int attackerCount, int knightsOnNeighbour) {
      return invalidity(attackerCount + 1 - 2 * knightsOnNeighbour) - invalidity(attackerCount);
    }
  }

  /**
   * The best legal placement so far. It tracks where the board differs from it, so that a new record costs
   * only those cells and not a copy of the board.
   */
  private static final class BestPlacement {
    private final boolean[] knights;
    private final CellSet differences;
    private int knightCount;

    BestPlacement(int cellCount) {
      knights = new boolean[cellCount];
      differences = new CellSet(cellCount);
    }

    boolean hasKnight(int cell) {
      return knights[cell];
    }

    /** Must be called after every flip. */
    void observe(Board board, int flippedCell) {
      differences.toggle(flippedCell);
      if (board.invalidKnights.size() > 0 || board.knightCount() <= knightCount)
        return;
      knightCount = board.knightCount();
      while (differences.size() > 0) {
        int cell = differences.at(0);
        knights[cell] = board.hasKnight(cell);
        differences.toggle(cell);
      }
    }
  }

  private static final class Annealer {
    // Reading the clock costs more than an iteration, so it is read once per batch.
    private static final int BATCH_SIZE = 2048;
    private static final int TABLE_SIZE = 1 << 16;

    final BestPlacement best;

    private final Parameters parameters;
    private final Board board;
    private final Random random;
    // -ln(u) for evenly spaced u in (0, 1).
    private final float[] negativeLogs = new float[TABLE_SIZE];
    // The set bits of every direction mask, spelled out so that picking one at random needs no loop.
    private final byte[] directionLists = new byte[(1 << DIRECTIONS) * DIRECTIONS];

    Annealer(Parameters parameters, Board board) {
      this.parameters = parameters;
      this.board = board;
      best = new BestPlacement(board.cellCount);
      random = new Random(parameters.seed);
      for (int index = 0; index < TABLE_SIZE; index++) {
        negativeLogs[index] = (float) -Math.log((index + 0.5) / TABLE_SIZE);
      }
      for (int mask = 0; mask < 1 << DIRECTIONS; mask++) {
        int next = mask * DIRECTIONS;
        for (byte direction = 0; direction < DIRECTIONS; direction++) {
          if (((mask >> direction) & 1) != 0)
            directionLists[next++] = direction;
        }
      }
    }

    /** Anneals until the budget is spent. Returns the number of iterations. */
    long run() {
      if (board.freeCells.length == 0)
        return 0;
      // The judge's clock has been running since the JVM started, so cooling gets only what is left.
      double availableMs = parameters.budgetMs - ManagementFactory.getRuntimeMXBean().getUptime();
      double cooling = START_TEMP - END_TEMP;
      long startNanos = System.nanoTime();
      for (long iterations = 0;; iterations += BATCH_SIZE) {
        double elapsedMs = (System.nanoTime() - startNanos) / 1e6;
        if (elapsedMs >= availableMs)
          return iterations;
        runBatch(START_TEMP - cooling * (elapsedMs / availableMs));
      }
    }

    private void runBatch(double temperature) {
      for (int iteration = 0; iteration < BATCH_SIZE; iteration++) {
        int cell = propose();
        if (!accepts(board.gain(cell, PENALTY), temperature))
          continue;
        board.flip(cell);
        best.observe(board, cell);
      }
    }

    /**
     * Chooses the cell to flip: any free cell on a legal board, otherwise one that helps an invalid knight.
     */
    private int propose() {
      CellSet invalid = board.invalidKnights;
      if (invalid.size() == 0)
        return board.freeCells[random.below(board.freeCells.length)];
      int knight = invalid.at(random.below(invalid.size()));
      if (random.unit() < REMOVE_CHANCE)
        return knight;
      boolean crowded = board.attackers(knight) > REQUIRED_ATTACKERS;
      int repairs = crowded ? board.knightDirections(knight) : board.emptyDirections(knight);
      // Crowded by pawns alone, or with nowhere to put an attacker: the knight can only go.
      if (repairs == 0)
        return knight;
      int choice = random.below(Integer.bitCount(repairs));
      return board.neighbour(knight, directionLists[repairs * DIRECTIONS + choice]);
    }

    /** Both rules take a loss with probability exp(gain / temperature); the table saves the call to exp. */
    private boolean accepts(double gain, double temperature) {
      if (gain >= 0)
        return true;
      if (parameters.acceptance == Acceptance.TABLE) {
        return -gain < temperature * negativeLogs[random.below(TABLE_SIZE)];
      }
      return temperature > 0 && random.unit() < Math.exp(gain / temperature);
    }
  }
}
