import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Started as `Tester -exec command -seed N`. Makes the input, runs the solution and prints its score. */
public class Tester {
  public static void main(String[] arguments) throws IOException {
    List<String> words = List.of(arguments);
    Random random = new Random(Long.parseLong(words.get(words.indexOf("-seed") + 1)));
    int[][] points = new int[20 + random.nextInt(81)][];
    for (int index = 0; index < points.length; index++) {
      points[index] = new int[] {random.nextInt(1000), random.nextInt(1000)};
    }

    Process solution = new ProcessBuilder(words.get(words.indexOf("-exec") + 1)).start();
    PrintStream input = new PrintStream(solution.getOutputStream());
    input.println(points.length);
    for (int[] point : points) input.println(point[0] + " " + point[1]);
    input.flush();
    System.out.println("Score = " + score(points, new Scanner(solution.getInputStream())));
    solution.destroy();
  }

  static double score(int[][] points, Scanner output) {
    boolean[] visited = new boolean[points.length];
    int[] last = null;
    double length = 0;
    for (int step = 0; step < points.length; step++) {
      int index = output.hasNextInt() ? output.nextInt() : -1;
      if (index < 0 || index >= points.length || visited[index]) {
        // As in TopCoder's testers, a wrong answer is a reason and the score -1.
        System.out.println("step " + step + ": expected the number of a point not yet visited");
        return -1;
      }
      visited[index] = true;
      int[] next = points[index];
      if (last != null)
        length += Math.abs(next[0] - last[0]) + Math.abs(next[1] - last[1]);
      last = next;
    }
    return length;
  }
}
