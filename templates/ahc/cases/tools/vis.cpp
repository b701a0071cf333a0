// Started as `vis input output`. Prints the score, and draws the path in vis.svg.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <vector>

struct Point {
  int x, y;
  bool visited = false;
};

// As in AtCoder's tools, a wrong answer is a reason and the score 0, not an exit code.
int reject(const char *reason) {
  std::cout << reason << "\nScore = 0\n";
  return 0;
}

int main(int argc, char **argv) {
  if (argc < 3) return 1;
  std::ifstream input(argv[1]), output(argv[2]);
  int count;
  if (!(input >> count)) return 1;
  std::vector<Point> points(count);
  for (Point &point : points) input >> point.x >> point.y;

  std::vector<Point> path;
  for (int index; output >> index;) {
    if (index < 0 || index >= count) return reject("there is no such point");
    if (points[index].visited) return reject("a point is visited twice");
    points[index].visited = true;
    path.push_back(points[index]);
  }
  if (!output.eof() || path.size() != points.size())
    return reject("expected each point's number, and no more");

  long long length = 0;
  for (int step = 1; step < count; step++)
    length += std::abs(path[step].x - path[step - 1].x) + std::abs(path[step].y - path[step - 1].y);
  std::cout << "Score = " << length << '\n';

  std::ofstream picture("vis.svg");
  picture << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1000 1000'>"
          << "<polyline fill='none' stroke='teal' stroke-width='3' points='";
  for (const Point &point : path) picture << point.x << ',' << point.y << ' ';
  picture << "'/></svg>\n";
}
