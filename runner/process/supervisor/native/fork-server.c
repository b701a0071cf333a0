// The supervisor's entry points as a library: for fork-server.py, and for preloading into a compiled tool.
#include "supervisor.h"

#include <dlfcn.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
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

#if defined(__GLIBC__) && defined(AS_LIBRARY)
// glibc caches freed blocks by exact size up to here, and splits larger ones.
enum { CACHED_BYTES = 1032, SIZE_STEP = 16, LARGE_BLOCK_BYTES = CACHED_BYTES << 6 };

void *__libc_malloc(size_t size);

// Takes all the heap that the server may have used. Contest code often counts on `new int[n]` being zero, as
// it is in a new process.
static void skip_used_heap(void) {
  void *end = sbrk(0), *block;
  for (int size = LARGE_BLOCK_BYTES; size > 0; size -= size > CACHED_BYTES ? size / 2 : SIZE_STEP)
    while ((block = __libc_malloc(size)) && block < end) continue;
}

typedef int Start(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack);

// Takes the place of glibc's entry point, which runs the program's initialisers and then its main. So each
// forked process begins with none of the tool's own code run. The server's arguments are the supervisor's two
// folders.
EXPORTED int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                               void *stack) {
  Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
  start_serving(argv[1], argv[2]);
  while ((argv = fork_server_next())) {
    pid_t pid = fork();
    if (pid < 0) fail("start a process");
    if (pid == 0) {
      fork_server_enter();
      skip_used_heap();
      environ = request.envp;
      for (argc = 0; argv[argc];) argc++;
      return start(main, argc, argv, init, fini, loader_fini, stack);
    }
    if (!finish_run(pid)) break;
  }
  exit(0);
}
#endif
