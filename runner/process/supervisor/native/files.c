#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Noreturn void fail(const char *action) {
  fprintf(stderr, "cannot %s: %s\n", action, strerror(errno));
  exit(1);
}

int64_t file_size(int file) {
  struct stat status;
  return fstat(file, &status) == 0 ? status.st_size : 0;
}

void open_pipe(int ends[2]) {
  if (pipe(ends) != 0) fail("create a pipe");
  for (int end = 0; end < 2; end++) fcntl(ends[end], F_SETFD, FD_CLOEXEC);
}

void copy_file(int source, int target) {
  static char chunk[1 << 16];
  off_t offset = 0;
  for (ssize_t count; (count = pread(source, chunk, sizeof chunk, offset)) != 0; offset += count) {
    if (count < 0) fail("read a program's file");
    if (target >= 0 && pwrite(target, chunk, count, offset) != count) fail("write a program's file");
  }
}
