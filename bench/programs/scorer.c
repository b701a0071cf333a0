#include <stdio.h>

int main(int argc, char **argv) {
  long a, b, sum;
  if (argc < 3 || fscanf(fopen(argv[1], "r"), "%ld %ld", &a, &b) != 2) return 1;
  return fscanf(fopen(argv[2], "r"), "%ld", &sum) != 1 || printf("Score = %ld\n", sum == a + b ? sum : 0) < 0;
}
