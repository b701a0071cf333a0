// Files and folders that last for one run.
#include "supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILES_SENT = 16 };

static const char *scratch_parent;
static char scratch_folder[PATH_MAX];

_Noreturn void fail(const char *action) {
  fprintf(stderr, "cannot %s: %s\n", action, strerror(errno));
  remove_scratch_folder();
  exit(1);
}

void set_scratch_parent(const char *path) {
  scratch_parent = path;
}

int open_anonymous_file(void) {
#if defined(ON_LINUX) && defined(MFD_CLOEXEC)
  int in_memory = memfd_create("arbiter", MFD_CLOEXEC);
  if (in_memory >= 0) return in_memory;
#endif
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/arbiter-XXXXXX", scratch_parent);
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

const char *make_scratch_folder(void) {
  snprintf(scratch_folder, sizeof scratch_folder, "%s/arbiter-XXXXXX", scratch_parent);
  if (mkdtemp(scratch_folder)) return scratch_folder;
  scratch_folder[0] = '\0';
  fail("create a working folder");
}

// Given files are read-only, which is also how they are told from those that the program writes.
int create_given_file(const char *name) {
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", scratch_folder, name);
  int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0400);
  if (file < 0) fail("write a file for a checker");
  return file;
}

static void send_files_under(int parent, const char *name, int depth, int64_t limit, int *room) {
  int entry = openat(parent, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  struct stat status;
  if (entry < 0) return;
  bool is_known = fstat(entry, &status) == 0;
  DIR *entries = is_known && S_ISDIR(status.st_mode) && depth > 0 ? fdopendir(entry) : NULL;
  if (!entries) {
    bool is_new = is_known && S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR);
    if (is_new && !strchr(name, '\n') && (*room)-- > 0) send_file(name, entry, limit);
    close(entry);
    return;
  }
  for (struct dirent *child; (child = readdir(entries));) {
    if (child->d_name[0] != '.') send_files_under(entry, child->d_name, depth - 1, limit, room);
  }
  closedir(entries);
}

void send_new_files(int64_t limit) {
  int room = MAX_FILES_SENT;
  send_files_under(AT_FDCWD, scratch_folder, 2, limit, &room);
}

// Never follows a link, and takes back the permissions that a program may have removed.
static void remove_entry(int parent, const char *name) {
  struct stat status;
  if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return;
  if (!S_ISDIR(status.st_mode)) {
    unlinkat(parent, name, 0);
    return;
  }
  fchmodat(parent, name, 0700, 0);
  int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  DIR *entries = folder < 0 ? NULL : fdopendir(folder);
  if (!entries) return;
  for (struct dirent *entry; (entry = readdir(entries));) {
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      remove_entry(folder, entry->d_name);
  }
  closedir(entries);
  unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_scratch_folder(void) {
  if (scratch_folder[0] && rmdir(scratch_folder) != 0) remove_entry(AT_FDCWD, scratch_folder);
  scratch_folder[0] = '\0';
}
