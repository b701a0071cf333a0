// Makes a compiled tool resident. Preloaded into it, this takes over where its libraries are loaded and none
// of its own code has run, not even a static initialiser, and forks there for each request.
#include "supervisor.h"

#if defined(AS_LIBRARY) && defined(ON_LINUX) && defined(__GLIBC__)
#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

// Far more than the supervisor's own calls take.
enum { USED_STACK_BYTES = 1 << 17, USUAL_MMAP_THRESHOLD = 1 << 17, ALIGNMENT = 16, OFFSETS = 1 << 20 };

typedef int Start(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack);

// A careless program counts on new memory being zero, and some take their seed from an address. So the stack
// and the heap go on in untouched memory, at another place each time. Until now there has been no heap, as
// the process was started with MALLOC_MMAP_THRESHOLD_=0.
static size_t new_offset(void) {
  return now_us() % OFFSETS * ALIGNMENT;
}

EXPORTED int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                               void *stack) {
  Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
  if (!start || argc != 3) fail("become resident");
  start_serving(argv[1], argv[2]);
  while ((argv = hosted_next())) {
    pid_t pid = fork();
    if (pid < 0) fail("start a process");
    if (pid == 0) {
      environ = hosted_enter();
      for (argc = 0; argv[argc];) argc++;
      sbrk(new_offset());
      mallopt(M_MMAP_THRESHOLD, USUAL_MMAP_THRESHOLD);
      volatile char *gap = alloca(USED_STACK_BYTES + new_offset());
      *gap = 0;
      errno = 0;
      exit(start(main, argc, argv, init, fini, loader_fini, stack));
    }
    if (!hosted_finish(pid)) break;
  }
  exit(0);
}
#endif
