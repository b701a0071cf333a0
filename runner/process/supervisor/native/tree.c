// Finds, measures and kills every descendant. The supervisor adopts orphans and runs one program at a time,
// so its descendants are exactly that program's processes, whichever group or session they have moved to.
#include "supervisor.h"

#include <signal.h>

#ifdef ON_LINUX
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// This is far above any process limit. Processes that do not fit are found by the next sweep.
enum { MAX_TREE = 8192 };
// The stack of a smaller process is not worth measuring.
enum { STACK_WATCHED_FROM_BYTES = 4 << 20 };

typedef struct {
  pid_t pid, parent;
  char state;
  long long threads, cpu_ticks, resident_pages;
} Process;

static Process tree[MAX_TREE];
static int tree_size;

static bool read_proc(pid_t pid, const char *name, char *text, size_t capacity) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  ssize_t length = read(file, text, capacity - 1);
  close(file);
  if (length <= 0) return false;
  text[length] = '\0';
  return true;
}

// Adds a process to the tree if it is a child of `parent`, or if `parent` is 0.
static void add_if_child(pid_t pid, pid_t parent) {
  char text[1024];
  if (tree_size == MAX_TREE || !read_proc(pid, "stat", text, sizeof text)) return;
  const char *after_name = strrchr(text, ')');
  Process process = {.pid = pid};
  long long user, system, reaped_user, reaped_system;
  // Fields 3, 4, 14 to 17, 20 and 24 of proc_pid_stat(5).
  const char *format =
      ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld %*s %*s %lld %*s %*s %*s %lld";
  if (!after_name || sscanf(after_name, format, &process.state, &process.parent, &user, &system, &reaped_user,
                            &reaped_system, &process.threads, &process.resident_pages) != 8) {
    return;
  }
  process.cpu_ticks = user + system + reaped_user + reaped_system;
  if ((process.parent == parent || parent == 0) && pid != getpid()) tree[tree_size++] = process;
}

static void add_children_of_thread(pid_t thread, pid_t parent) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, thread);
  FILE *children = fopen(path, "re");
  if (!children) return;
  for (pid_t child; fscanf(children, "%d", &child) == 1;) add_if_child(child, parent);
  fclose(children);
}

static void add_children(pid_t parent) {
  // Some kernels keep no lists of children. There, every process is asked for its parent.
  static int has_lists = -1;
  if (has_lists < 0) has_lists = access("/proc/thread-self/children", R_OK) == 0;

  char path[64] = "/proc";
  if (has_lists) snprintf(path, sizeof path, "/proc/%d/task", parent);
  DIR *entries = opendir(path);
  if (!entries) return;
  for (struct dirent *entry; (entry = readdir(entries));) {
    pid_t id = atoi(entry->d_name);
    if (id > 0) (has_lists ? add_children_of_thread : add_if_child)(id, parent);
  }
  closedir(entries);
}

// With `kill_each`, a process is killed before its children are listed, so it cannot start more.
static void find_tree(pid_t root, bool kill_each) {
  tree_size = 0;
  if (root == getpid()) {
    add_children(root);
  } else {
    add_if_child(root, 0);
  }
  for (int i = 0; i < tree_size; i++) {
    if (kill_each) kill(tree[i].pid, SIGKILL);
    add_children(tree[i].pid);
  }
}

// Returns resident memory, with each shared page divided among the processes that share it.
static int64_t proportional_bytes(const Process *process, int64_t page_bytes) {
  char text[2048];
  if (!read_proc(process->pid, "smaps_rollup", text, sizeof text)) {
    return kill(process->pid, 0) == 0 ? process->resident_pages * page_bytes : 0;
  }
  const char *line = strstr(text, "\nPss:");
  return line ? atoll(line + strlen("\nPss:")) * 1024 : 0;
}

static bool is_runnable(const Process *process) {
  if (process->state == 'R' || process->threads == 1) return process->state == 'R';
  char name[64], text[256];
  snprintf(name, sizeof name, "/proc/%d/task", process->pid);
  DIR *threads = opendir(name);
  if (!threads) return false;
  bool found = false;
  for (struct dirent *entry; !found && (entry = readdir(threads));) {
    snprintf(name, sizeof name, "task/%d/stat", atoi(entry->d_name));
    const char *after_name = read_proc(process->pid, name, text, sizeof text) ? strrchr(text, ')') : NULL;
    found = after_name && strncmp(after_name, ") R", 3) == 0;
  }
  closedir(threads);
  return found;
}

static int64_t stack_bytes(const Process *process) {
  char text[4096];
  const char *line = read_proc(process->pid, "status", text, sizeof text) ? strstr(text, "\nVmStk:") : NULL;
  return line ? atoll(line + strlen("\nVmStk:")) * 1024 : 0;
}

TreeUsage measure_tree(pid_t root, pid_t group) {
  (void)group;
  find_tree(root, false);
  TreeUsage usage = {.processes = tree_size};
  int64_t page_bytes = sysconf(_SC_PAGESIZE), ticks = 0, total = 0, largest = 0;
  for (int i = 0; i < tree_size; i++) {
    int64_t resident = tree[i].resident_pages * page_bytes;
    ticks += tree[i].cpu_ticks;
    total += resident;
    if (resident > largest) {
      largest = resident;
      if (resident > STACK_WATCHED_FROM_BYTES) usage.stack_bytes = stack_bytes(&tree[i]);
    }
    usage.is_runnable = usage.is_runnable || is_runnable(&tree[i]);
  }
  // A plain sum counts twice what forked processes share. The exact figure is slow to get, so it is only
  // asked for when more than one process matters.
  usage.memory_bytes = largest;
  if (total > largest + largest / 32) {
    usage.memory_bytes = 0;
    for (int i = 0; i < tree_size; i++) usage.memory_bytes += proportional_bytes(&tree[i], page_bytes);
  }
  usage.cpu_us = ticks * 1000000 / sysconf(_SC_CLK_TCK);
  return usage;
}

void kill_tree(pid_t group) {
  kill(-group, SIGKILL);
  find_tree(getpid(), true);
}

#endif
