// The supervisor starts programs for arbiter, measures them and kills all that they leave behind.
//
// It exists because Node cannot do this well: it has no wait4, its children inherit its peak memory, and it
// cannot adopt orphans. This is mechanism only; which limits apply and what they mean is decided in
// TypeScript. protocol.ts describes the messages.
#pragma once

// These macros select the system's features, so this header comes before all others.
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include <dirent.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/types.h>

// Defining PORTABLE builds the code for other systems on Linux, so that it can be tested.
#if defined(__linux__) && !defined(PORTABLE)
#define ON_LINUX 1
#endif

#define EXPORTED __attribute__((visibility("default")))

// arbiter never writes to this pipe. It closes when arbiter cancels or exits.
enum { CANCEL_PIPE = 3 };

// The limits of one run. Zero means no limit.
typedef struct {
  int64_t cpu_ms, wall_ms, memory_bytes, stack_bytes, output_bytes, file_bytes, processes;
  int64_t wall_is_strict;  // Time spent waiting for a core counts towards wall_ms.
  int64_t counts_peer;     // Time spent waiting for the peer counts towards wall_ms.
} Limits;

// One program to run. The strings are valid until the next request is read.
typedef struct {
  char **argv, **envp;
  const char *folder;  // The working folder: a scratch folder, unless the request names one.
  Limits limits;
  bool live;  // Send output as it appears, and not only at the end.
  char **outputs;
  bool collects;     // Send back every file that the program leaves in its folder.
  bool in_memory;    // The scratch folder may be in memory.
  bool interactive;  // The program's stdin and stdout come from a peer.
  bool may_wait;     // The reply may be held back, to be sent together with the next ones.
  bool leads;        // Keep stdout for the next request.
  bool follows;      // Run only if the last program ended well.
  int input;
} Request;

typedef struct {
  int64_t cpu_us, wall_us, waited_us, memory_bytes;
  int64_t starved_us;       // The time spent waiting for a core.
  int64_t stack_bytes;      // The largest sampled size of a main thread's stack.
  int64_t stack_cap_bytes;  // The system's hard limit, if that is below the requested one.
  int status;
  int start_errno;
  int64_t silent_us;  // The time from an interaction's last message to the solution's end.
  int64_t asleep_us;  // The time for which every sample has found the program blocked.
  bool peer_ended_first;
  bool outlived_input;      // The peer closed the input, and the solution wrote nothing after that.
  const char *stopped_for;  // Why the program was killed, or NULL.
} Report;

// One of the program's output streams. It goes to a file, so a busy reader never slows the program down.
typedef struct {
  const char *name;
  int file;
  int64_t sent;
} Capture;

// channel.c
bool read_request(Request *request);
void send_capture(Capture *capture, int64_t limit);
void send_file(const char *name, int file, int64_t limit);
void send_notice(const char *name);
// A heartbeat never blocks.
void send_heartbeat(void);
void send_skipped(void);
void send_report(const Report *report);
void flush_replies(void);
// Flushes, unless another request is waiting and the held replies are small and recent.
void flush_replies_soon(void);
// Flushes only if that cannot block, for use while a program runs.
void flush_replies_if_room(void);

// run.c
void prepare_to_supervise(void);
// These three return whether to go on.
bool run(const Request *request);
// The two halves of `run`, for a caller that starts the process by forking itself.
bool begin_run(const Request *request);
bool finish_run(pid_t pid);
void enter_forked_run(void);
// The stdout of the last program if that leads and ended well, and otherwise -1.
int output_before(void);

// main.c
EXPORTED void start_serving(const char *disk_folder, const char *memory_folder);

// fork-server.c
// Returns the next request's arguments, or NULL when there are no more.
EXPORTED char **fork_server_next(void);
// Prepares the forked process as if it had just been started.
EXPORTED void fork_server_enter(void);
EXPORTED bool fork_server_finish(pid_t pid);

// tree.c on Linux, and group.c elsewhere
typedef struct {
  int64_t cpu_us, memory_bytes, stack_bytes, processes;
  bool is_runnable;  // Some thread is running, or waiting for a core.
} TreeUsage;
// Measures the descendants of `root` on Linux, and the process group `group` elsewhere. `root` is this
// process or the leader of its group. This process never counts.
TreeUsage measure_tree(pid_t root, pid_t group);
void kill_tree(pid_t group);

// files.c
int64_t file_size(int file);
// With a negative `target`, the file is only read, which brings it into the system's cache.
void copy_file(int source, int target);
void open_pipe(int ends[2]);
_Noreturn void fail(const char *action);

// scratch.c
void set_scratch_parents(const char *disk, const char *memory);
int open_anonymous_file(void);
const char *take_scratch_folder(bool may_be_in_memory);
int create_given_file(char *name, bool writable);
// The open folder that is in use, or NULL.
DIR *scratch_entries(void);
void release_scratch_folder(void);
void remove_scratch_folders(void);
// Keeps a forked process from removing the folders as it exits.
void forget_scratch_folders(void);

// written-files.c
void send_new_files(int64_t limit);
void send_named_file(const char *folder, const char *name, int64_t limit);

// waiting.c
typedef struct {
  fd_set readable, writable;
  int count;
} WaitSet;
void watch_signals(void);
// Held signals are taken only inside wait_for, so none is missed between a check and a sleep.
void hold_signals(bool held);
bool told_to_stop(void);
int64_t now_us(void);
void wait_to_read(WaitSet *waiting, int file);
void wait_to_write(WaitSet *waiting, int file);
// Sleeps for less than a second, or until a signal comes. Returns whether a file is ready.
bool wait_for(WaitSet *waiting, int64_t timeout_us);

// peer.c
#define PEER_SOCKET "socket"
enum { ROLE_TESTER = 't', ROLE_INTERACTOR = 'i' };
// A peer sends the byte PEER_BUSY for each PEER_BUSY_US that it spends computing.
enum { PEER_BUSY = '.', PEER_BUSY_US = 10000 };
typedef struct {
  struct msghdr header;
  struct iovec body;
  _Alignas(struct cmsghdr) char control[64];
  char role;
} StreamMessage;
int open_peer_socket(const char *folder, bool listening);
void prepare_stream_message(StreamMessage *message, char role, int to_solution, int from_solution);
// Acts as the solution towards a tester, which starts it and talks through its stdin and stdout.
int run_solution_proxy(const char *folder);
// `rejections` has a bit set for each exit code after which the solution need not go on.
int run_interactor(const char *folder, uint64_t rejections, char **argv);

// interaction.c
// Waits for a peer, and gives the solution's stdin and stdout. Returns false if told to stop first.
bool begin_interaction(const char *folder, int output, int solution_streams[2]);
void relay(int64_t timeout_us);
bool peer_is_finished(void);
// The total time for which the solution has waited for the peer.
int64_t time_spent_waiting_us(void);
// Finishes the relay and sends the transcript. The solution's processes must all have ended.
void end_interaction(Report *report);

// probe.c
int run_speed_probe(void);
