// Starts a program, watches its limits, kills what it leaves behind, and reports.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef ON_LINUX
#include <sys/prctl.h>
#include <sys/sysinfo.h>
#endif

enum {
  SAMPLE_INTERVAL_US = 10000,
  // Long runs are sampled less often, to take less of the processor from them.
  LONG_RUN_US = 1000000,
  LONG_RUN_INTERVAL_US = 25000,
  HEARTBEAT_US = 2000000,
  SPARE_THREADS = 4096,
  START_FAILED = 127,
};

typedef struct {
  const Request *request;
  Capture out, err;
  int streams[2];  // The program's stdin and stdout.
  pid_t pid;
  bool ended;
  int64_t started_us, sampled_us, runnable_us, reaped_cpu_us, previous_memory_bytes;
  Report report;
} Run;

static Run current;

// A child that cannot exec writes its errno here.
static int start_errors[2];

static rlim_t stack_cap;

static int kept_output = -1;

int output_before(void) {
  return kept_output;
}

// Removes the limit that the user's shell has set, as far as permitted. Returns the hard limit.
static rlim_t lift_limit(int resource) {
  struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  if (setrlimit(resource, &limit) != 0 && getrlimit(resource, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
  }
  return limit.rlim_max;
}

void prepare_to_supervise(void) {
  // Programs that are given no stack limit keep the user's own.
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_max = stack_cap = lift_limit(RLIMIT_STACK);
  setrlimit(RLIMIT_STACK, &stack);
  const int others[] = {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) lift_limit(others[i]);
#ifdef ON_LINUX
  if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) fail("adopt orphans");
  // Keeps programs of the same user from tracing us or opening our files through /proc.
  prctl(PR_SET_DUMPABLE, 0);
#endif
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  fcntl(CANCEL_PIPE, F_SETFD, FD_CLOEXEC);
  watch_signals();
  open_pipe(start_errors);
  fcntl(start_errors[0], F_SETFL, O_NONBLOCK);
}

static void raise_to(int64_t *peak, int64_t value) {
  if (value > *peak) *peak = value;
}

static void set_limit(int resource, int64_t value) {
  struct rlimit limit;
  if (value == 0 || getrlimit(resource, &limit) != 0) return;
  if ((rlim_t)value < limit.rlim_max) limit.rlim_max = value;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(resource, &limit);
}

// The hard limit stays, as solutions often raise their own stack. The memory limit bounds it all the same.
static void set_stack(int64_t bytes) {
  if (bytes)
    setrlimit(RLIMIT_STACK,
              &(struct rlimit){(rlim_t)bytes < stack_cap ? (rlim_t)bytes : stack_cap, stack_cap});
}

// Applies the limits, streams and folder in the new process. Returns whether that succeeded.
static bool set_up_process(const Run *run) {
  const Request *request = run->request;
  const Limits *limits = &request->limits;
  setpgid(0, 0);
  set_stack(limits->stack_bytes);
  set_limit(RLIMIT_FSIZE, limits->file_bytes);
  if (limits->cpu_ms) set_limit(RLIMIT_CPU, limits->cpu_ms / 1000 + 2);
#ifdef ON_LINUX
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // This bounds a fork bomb until the next sample. The kernel counts all of the user's threads, so the limit
  // starts from their current number.
  struct sysinfo system;
  if (limits->processes && sysinfo(&system) == 0) set_limit(RLIMIT_NPROC, system.procs + SPARE_THREADS);
#endif
  signal(SIGPIPE, SIG_DFL);
  hold_signals(false);
  return dup2(run->streams[0], STDIN_FILENO) >= 0 && dup2(run->streams[1], STDOUT_FILENO) >= 0 &&
         dup2(run->err.file, STDERR_FILENO) >= 0 && chdir(request->folder) == 0;
}

static _Noreturn void fail_to_start(void) {
  int error = errno;
  _exit(write(start_errors[1], &error, sizeof error) > 0 ? START_FAILED : 1);
}

void enter_forked_run(void) {
  if (!set_up_process(&current)) fail_to_start();
}

static pid_t start_program(void) {
#ifdef ON_LINUX
  pid_t pid = vfork();
#else
  pid_t pid = fork();
#endif
  if (pid == 0) {
    if (set_up_process(&current))
      execve(current.request->argv[0], current.request->argv, current.request->envp);
    fail_to_start();
  }
  if (pid < 0) fail("start a process");
  return pid;
}

// Collects every process that has ended. Returns whether any is left.
static bool reap(Run *run) {
  for (;;) {
    int status;
    struct rusage usage;
    pid_t pid = wait4(-1, &status, WNOHANG, &usage);
    if (pid <= 0) return pid == 0;
    if (pid == run->pid) {
      run->ended = true;
      run->report.status = status;
      run->report.wall_us = now_us() - run->started_us;
    }
    run->reaped_cpu_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * INT64_C(1000000) +
                          usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    raise_to(&run->report.cpu_us, run->reaped_cpu_us);
#ifdef __APPLE__
    raise_to(&run->report.memory_bytes, usage.ru_maxrss);
#else
    raise_to(&run->report.memory_bytes, usage.ru_maxrss * INT64_C(1024));
#endif
  }
}

static bool over(int64_t value, int64_t limit) {
  return limit && value > limit;
}

static bool over_output_limit(const Run *run) {
  int64_t limit = run->request->limits.output_bytes;
  return over(file_size(run->out.file), limit) || over(file_size(run->err.file), limit);
}

// Takes a sample, and returns the limit that the program has passed, if any.
static const char *sample(Run *run) {
  const Limits *limits = &run->request->limits;
  TreeUsage usage = measure_tree(getpid(), run->pid);
  raise_to(&run->report.cpu_us, run->reaped_cpu_us + usage.cpu_us);
  // Between vfork and exec two processes show the same memory, so a tree's sum must be seen twice to count.
  int64_t confirmed = usage.memory_bytes;
  if (usage.processes > 1 && run->previous_memory_bytes < confirmed) confirmed = run->previous_memory_bytes;
  run->previous_memory_bytes = usage.memory_bytes;
  raise_to(&run->report.memory_bytes, confirmed);
  raise_to(&run->report.stack_bytes, usage.stack_bytes);
  int64_t now = now_us();
  if (usage.is_runnable) run->runnable_us += now - run->sampled_us;
  run->report.asleep_us = usage.is_runnable ? 0 : run->report.asleep_us + now - run->sampled_us;
  run->sampled_us = now;
  run->report.starved_us = run->runnable_us > run->report.cpu_us ? run->runnable_us - run->report.cpu_us : 0;

  if (over(usage.processes, limits->processes)) return "processes";
  if (over(run->report.memory_bytes, limits->memory_bytes)) return "memory";
  if (over_output_limit(run)) return "output";
  if (over(run->report.cpu_us, limits->cpu_ms * 1000)) return "cpu";
  int64_t waited_us = run->request->interactive && !limits->counts_peer ? time_spent_waiting_us() : 0;
  if (!limits->wall_is_strict) waited_us += run->report.starved_us;
  if (over(now - run->started_us - waited_us, limits->wall_ms * 1000)) return "wall";
  if (run->request->interactive && peer_is_finished()) return "peer";
  return NULL;
}

static void send_output(Run *run) {
  send_capture(&run->out, run->request->limits.output_bytes);
  send_capture(&run->err, run->request->limits.output_bytes);
}

static void watch(Run *run) {
  int64_t next_sample_us = run->started_us + SAMPLE_INTERVAL_US, heartbeat_us = run->started_us;
  while (!told_to_stop() && !run->report.stopped_for) {
    if (run->request->interactive) {
      relay(next_sample_us - now_us());
    } else {
      wait_for(&(WaitSet){0}, next_sample_us - now_us());
    }
    reap(run);
    if (run->ended) return;
    if (now_us() < next_sample_us) continue;
    run->report.stopped_for = sample(run);
    if (run->sampled_us - heartbeat_us > HEARTBEAT_US) {
      heartbeat_us = run->sampled_us;
      send_heartbeat();
    }
    flush_replies_if_room();
    if (run->request->live) {
      send_output(run);
      flush_replies();
    }
    bool long_run = now_us() - run->started_us > LONG_RUN_US;
    next_sample_us = now_us() + (long_run ? LONG_RUN_INTERVAL_US : SAMPLE_INTERVAL_US);
  }
}

static void kill_what_is_left(Run *run) {
#ifndef ON_LINUX
  // Orphans are not ours to reap here, so there may be some although `reap` sees none.
  kill_tree(run->pid);
#endif
  while (reap(run)) {
    kill_tree(run->pid);
    if (!run->ended) kill(run->pid, SIGKILL);
    wait_for(&(WaitSet){0}, SAMPLE_INTERVAL_US);
  }
}

static void reply(Run *run) {
  Report *report = &run->report;
  if (!report->stopped_for && over_output_limit(run)) report->stopped_for = "output";
  bool may_have_failed = WIFEXITED(report->status) && WEXITSTATUS(report->status) == START_FAILED;
  if (may_have_failed && read(start_errors[0], &report->start_errno, sizeof(int)) < 0)
    report->start_errno = 0;
  if ((rlim_t)run->request->limits.stack_bytes > stack_cap) report->stack_cap_bytes = stack_cap;
  send_output(run);
  if (run->request->collects) send_new_files(run->request->limits.output_bytes);
  // One extra byte shows that a file is over the limit.
  for (char **name = run->request->outputs; *name; name++)
    send_named_file(run->request->folder, *name, run->request->limits.output_bytes + 1);
  send_report(report);
  (run->request->may_wait || run->request->leads ? flush_replies_soon : flush_replies)();
}

bool begin_run(const Request *request) {
  int out = open_anonymous_file(), err = open_anonymous_file();
  current = (Run){.request = request,
                  .out = {"stdout", out, 0},
                  .err = {"stderr", err, 0},
                  .streams = {request->input, out}};
  hold_signals(true);
  if (request->interactive && !begin_interaction(request->folder, out, current.streams)) return false;
  current.started_us = current.sampled_us = now_us();
  return true;
}

bool finish_run(pid_t pid) {
  Run *run = &current;
  run->pid = pid;
  if (run->request->interactive) {
    close(run->streams[0]);
    close(run->streams[1]);
  }
  watch(run);
  kill_what_is_left(run);
  if (run->request->interactive) end_interaction(&run->report);
  hold_signals(false);

  if (!told_to_stop()) reply(run);
  // Cleaning up after the reply lets arbiter score the output meanwhile.
  release_scratch_folder();
  close(run->request->input);
  if (kept_output >= 0) close(kept_output);
  bool keeps = run->request->leads && run->report.status == 0 && !run->report.stopped_for;
  kept_output = keeps ? run->out.file : -1;
  if (!keeps) close(run->out.file);
  close(run->err.file);
  return !told_to_stop();
}

bool run(const Request *request) {
  if (!request->follows || kept_output >= 0) return begin_run(request) && finish_run(start_program());
  send_skipped();
  release_scratch_folder();
  close(request->input);
  return true;
}
