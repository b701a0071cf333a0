// Times four kinds of work, and prints the value for arbiter calibrate --judge-ms. It reads no input.
import java.util.Arrays;
import java.util.TreeSet;
import java.util.function.DoubleSupplier;

public class Main {
  static long state = 1;
  static volatile double sink;

  static int draw() {
    return (int) ((state = state * 6364136223846793005L + 1442695040888963407L) >>> 33);
  }

  static int[] drawn(int count) {
    int[] values = new int[count];
    Arrays.setAll(values, i -> draw());
    return values;
  }

  static double branches() {
    int[] values = drawn(1500000);
    Arrays.sort(values);
    return values[1000];
  }

  static double reals() {
    double total = 0;
    for (int i = 0; i < 15000000; i++) total += Math.exp(-Math.sqrt(draw() * 1e-9));
    return total;
  }

  static double memory() {
    int[] table = drawn(1 << 23);
    int at = 0;
    for (int i = 0; i < 1500000; i++) at = table[(at + i) & (table.length - 1)];
    return at;
  }

  static double containers() {
    TreeSet<Integer> keys = new TreeSet<>();
    for (int i = 0; i < 800000; i++) {
      int key = draw() % 50000;
      if (!keys.remove(key))
        keys.add(key);
    }
    return keys.size();
  }

  static long measure(DoubleSupplier work) {
    long start = System.nanoTime();
    sink = work.getAsDouble();
    return (System.nanoTime() - start) / 1000000 + 1;
  }

  public static void main(String[] args) {
    System.out.printf("%d,%d,%d,%d%n", measure(Main::branches), measure(Main::reals), measure(Main::memory),
        measure(Main::containers));
  }
}
