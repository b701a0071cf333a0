// Files and pipes that last for one run.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

_Noreturn void fail(const char *action) {
  fprintf(stderr, "cannot %s: %s\n", action, strerror(errno));
  remove_scratch_folders();
  exit(1);
}

int open_anonymous_file(void) {
#if defined(ON_LINUX) && defined(MFD_CLOEXEC)
  int in_memory = memfd_create("arbiter", MFD_CLOEXEC);
  if (in_memory >= 0) return in_memory;
#endif
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/arbiter-XXXXXX", scratch_parent());
  int file = mkstemp(path);
  if (file < 0) fail("create a temporary file");
  unlink(path);
  fcntl(file, F_SETFD, FD_CLOEXEC);
  return file;
}

int64_t file_size(int file) {
  struct stat status;
  return fstat(file, &status) == 0 ? status.st_size : 0;
}

void open_pipe(int ends[2]) {
  if (pipe(ends) != 0) fail("create a pipe");
  for (int end = 0; end < 2; end++) fcntl(ends[end], F_SETFD, FD_CLOEXEC);
}
