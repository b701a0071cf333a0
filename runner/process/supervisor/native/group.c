// Measures and kills a program by its process group, where orphans cannot be adopted, as on macOS.
#include "supervisor.h"

#ifndef ON_LINUX
#include <signal.h>
#include <unistd.h>

enum { MAX_GROUP = 1024 };

typedef struct {
  pid_t pid;
  int64_t cpu_us, memory_bytes;
  bool is_runnable;
} Member;

// Fills `members` and returns their number. This is the only part that differs between systems.
static int list_group(pid_t group, Member members[MAX_GROUP]);

TreeUsage measure_tree(pid_t root, pid_t group) {
  (void)root;
  static Member members[MAX_GROUP];
  TreeUsage usage = {0};
  for (int i = 0, count = list_group(group, members); i < count; i++) {
    if (members[i].pid == getpid()) continue;
    usage.processes++;
    usage.cpu_us += members[i].cpu_us;
    usage.memory_bytes += members[i].memory_bytes;
    usage.is_runnable = usage.is_runnable || members[i].is_runnable;
  }
  return usage;
}

void kill_tree(pid_t group) {
  kill(-group, SIGKILL);
}

#ifdef __APPLE__
#include <libproc.h>
#include <mach/mach_time.h>

static int list_group(pid_t group, Member members[MAX_GROUP]) {
  pid_t pids[MAX_GROUP];
  int listed = proc_listpids(PROC_PGRP_ONLY, group, pids, sizeof pids) / (int)sizeof *pids, count = 0;
  mach_timebase_info_data_t tick;
  mach_timebase_info(&tick);
  for (int i = 0; i < listed; i++) {
    struct rusage_info_v2 usage;
    struct proc_taskinfo task;
    if (proc_pid_rusage(pids[i], RUSAGE_INFO_V2, (rusage_info_t *)&usage) != 0 ||
        proc_pidinfo(pids[i], PROC_PIDTASKINFO, 0, &task, sizeof task) != sizeof task) {
      continue;
    }
    uint64_t ticks =
        usage.ri_user_time + usage.ri_system_time + usage.ri_child_user_time + usage.ri_child_system_time;
    // Unlike the resident size, the footprint includes pages that the system has compressed.
    members[count++] = (Member){pids[i], ticks * tick.numer / tick.denom / 1000, usage.ri_phys_footprint,
                                task.pti_numrunning > 0};
  }
  return count;
}

#else
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Lists nothing on a system without Linux's /proc. A program is then measured only once it has ended.
static int list_group(pid_t group, Member members[MAX_GROUP]) {
  DIR *entries = opendir("/proc");
  if (!entries) return 0;
  int count = 0;
  for (struct dirent *entry; count < MAX_GROUP && (entry = readdir(entries));) {
    pid_t pid = atoi(entry->d_name);
    if (pid <= 0 || getpgid(pid) != group) continue;
    char text[1024], state;
    snprintf(text, sizeof text, "/proc/%d/stat", pid);
    FILE *file = fopen(text, "re");
    const char *after_name = file && fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    if (file) fclose(file);
    long long user, system, pages;
    // Fields 3, 14, 15 and 24 of proc_pid_stat(5).
    const char *format =
        ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %*s %*s %*s %*s %*s %*s %*s %*s %lld";
    if (!after_name || sscanf(after_name, format, &state, &user, &system, &pages) != 4) continue;
    members[count++] = (Member){pid, (user + system) * 1000000 / sysconf(_SC_CLK_TCK),
                                pages * sysconf(_SC_PAGESIZE), state == 'R'};
  }
  closedir(entries);
  return count;
}
#endif
#endif
