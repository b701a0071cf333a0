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

const char *make_scratch_folder(void) {
  snprintf(scratch_folder, sizeof scratch_folder, "%s/arbiter-XXXXXX", scratch_parent);
  if (mkdtemp(scratch_folder)) return scratch_folder;
  scratch_folder[0] = '\0';
  fail("create a working folder");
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
