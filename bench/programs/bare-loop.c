// The floor: starts the same programs on the same cases as arbiter does, and does nothing else.
// usage: bare-loop JOBS COUNT CASES_FOLDER SOLUTION [SCORER]
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void run(char *const argv[], const char *input, const char *output) {
  pid_t pid = vfork();
  if (pid == 0) {
    dup2(open(input, O_RDONLY), STDIN_FILENO);
    dup2(open(output, O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
    execv(argv[0], argv);
    _exit(127);
  }
  int status;
  if (waitpid(pid, &status, 0) != pid || status != 0) exit(1);
}

int main(int argc, char **argv) {
  int jobs = atoi(argv[1]), count = atoi(argv[2]), failed = 0;
  for (int job = 0; job < jobs; job++) {
    if (fork() != 0) continue;
    char input[4096], answer[4096], output[64];
    snprintf(output, sizeof output, "/dev/shm/bare-loop-%d", getpid());
    for (int index = job; index < count; index += jobs) {
      snprintf(input, sizeof input, "%s/%d.in", argv[3], index);
      snprintf(answer, sizeof answer, "%s/%d.out", argv[3], index);
      run((char *[]){argv[4], NULL}, input, output);
      if (argc > 5) run((char *[]){argv[5], input, output, answer, NULL}, "/dev/null", "/dev/null");
    }
    return unlink(output);
  }
  for (int status; wait(&status) > 0;) failed |= status;
  return failed != 0;
}
