// The supervisor starts programs for arbiter, measures them and kills all that they leave behind.
//
// It exists because Node cannot do this well: it has no wait4, its children inherit its peak memory, and it
// cannot adopt orphans. This is mechanism only; which limits apply and what they mean is decided in
// TypeScript. protocol.ts describes the messages.
#pragma once

// These select the system's features, so this header comes before all others.
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// PORTABLE builds on Linux what other systems get, so that it can be tested.
#if defined(__linux__) && !defined(PORTABLE)
#define ON_LINUX 1
#endif

enum { CONTROL_IN = 0, CONTROL_OUT = 1 };

// Zero means no limit.
typedef struct {
  int64_t cpu_ms, wall_ms, memory_bytes, stack_bytes, output_bytes, file_bytes, processes;
} Limits;

typedef struct {
  char *fields;  // Owns every string below.
  char **argv, **envp;
  const char *folder;  // Where to run. NULL asks for a new, empty folder.
  Limits limits;
  bool live;  // Send output as it appears, and not only at the end.
  int input;
} Request;

typedef struct {
  int64_t cpu_us, wall_us, memory_bytes;
  int status;
  int start_errno;
  const char *stopped_for;  // The limit that made us kill it, or NULL.
} Report;

// One of the program's output streams. It goes to a file, so a busy reader never slows the program down.
typedef struct {
  const char *name;
  int file;
  int64_t sent;
} Capture;

// channel.c
bool read_request(Request *request);
void free_request(Request *request);
void send_capture(Capture *capture, int64_t limit);
void send_report(const Report *report);
void flush_replies(void);

// run.c
void prepare_to_supervise(void);
bool run(const Request *request);

// tree.c
typedef struct {
  int64_t cpu_us, memory_bytes, processes;
} TreeUsage;
TreeUsage measure_tree(void);
void kill_tree(pid_t group);

// files.c
void set_scratch_parent(const char *path);
int open_anonymous_file(void);
int64_t file_size(int file);
const char *make_scratch_folder(void);
void remove_scratch_folder(void);
_Noreturn void fail(const char *action);
