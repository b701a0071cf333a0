// The supervisor's entry points as a library, for fork-server.py.
#include "supervisor.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>
#ifdef ON_LINUX
#include <sys/prctl.h>
#endif

enum { MAX_OWN_FILES = 16 };

static Request request;

char **fork_server_next(void) {
  return read_request(&request) && begin_run(&request) ? request.argv : NULL;
}

void fork_server_enter(void) {
  enter_forked_run();
#ifdef ON_LINUX
  prctl(PR_SET_DUMPABLE, 1);
#endif
  const int watched[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};
  for (size_t i = 0; i < sizeof watched / sizeof *watched; i++) signal(watched[i], SIG_DFL);
  for (int file = STDERR_FILENO + 1; file < MAX_OWN_FILES; file++) close(file);
  forget_scratch_folders();
}

bool fork_server_finish(pid_t pid) {
  return finish_run(pid);
}
