// Started as `interactor input output answer`, as testlib's are. It talks with the solution on stdin and
// stdout.
#include <fstream>
#include <iostream>

enum Verdict { ACCEPTED = 0, WRONG_ANSWER = 1, JUDGE_ERROR = 3 };
constexpr int MAX_GUESSES = 10;

int conclude(Verdict verdict, const char *reason) {
  std::cerr << reason << '\n';
  return verdict;
}

int main(int argc, char **argv) {
  int secret;
  if (argc < 2 || !(std::ifstream(argv[1]) >> secret))
    return conclude(JUDGE_ERROR, "the case holds no number");

  for (int turn = 0; turn < MAX_GUESSES; turn++) {
    int guess;
    if (!(std::cin >> guess)) return conclude(WRONG_ANSWER, "expected a guess");
    std::cout << (guess < secret ? "higher" : guess > secret ? "lower" : "correct") << std::endl;
    if (guess == secret) return ACCEPTED;
  }
  return conclude(WRONG_ANSWER, "too many guesses");
}
