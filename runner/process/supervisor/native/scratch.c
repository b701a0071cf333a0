// Manages the empty folder that a program starts in. Reusing it is far cheaper than making a new one.
#include "supervisor.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_MODE = 0700 };

typedef struct {
  const char *parent;
  char path[PATH_MAX];
  DIR *entries;  // NULL until the folder is made.
  ino_t inode;
} Scratch;

// A solution's files go to disk, or they would be extra memory. A checker's may be in memory.
static Scratch on_disk, in_memory, *in_use;

void set_scratch_parents(const char *disk, const char *memory) {
  on_disk.parent = disk;
  in_memory.parent = memory;
}

int open_anonymous_file(void) {
#if defined(ON_LINUX) && defined(MFD_CLOEXEC)
  int in_memory = memfd_create("arbiter", MFD_CLOEXEC);
  if (in_memory >= 0) return in_memory;
#endif
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/arbiter-XXXXXX", on_disk.parent);
  int file = mkstemp(path);
  if (file < 0) fail("create a temporary file");
  unlink(path);
  fcntl(file, F_SETFD, FD_CLOEXEC);
  return file;
}

static bool is_dot(const char *name) {
  return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static void remove_entry(int parent, const char *name);

static void remove_entries(DIR *entries) {
  rewinddir(entries);
  for (struct dirent *entry; (entry = readdir(entries));) {
    if (!is_dot(entry->d_name)) remove_entry(dirfd(entries), entry->d_name);
  }
}

// Removes a file or a folder. It follows no link, and restores permissions that a program has removed.
static void remove_entry(int parent, const char *name) {
  if (unlinkat(parent, name, 0) == 0) return;
  struct stat status;
  if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(status.st_mode)) return;
  fchmodat(parent, name, FOLDER_MODE, 0);
  DIR *entries = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
  if (!entries) return;
  remove_entries(entries);
  closedir(entries);
  unlinkat(parent, name, AT_REMOVEDIR);
}

static void discard(Scratch *scratch) {
  if (!scratch->entries) return;
  closedir(scratch->entries);
  scratch->entries = NULL;
  remove_entry(AT_FDCWD, scratch->path);
}

const char *take_scratch_folder(bool may_be_in_memory) {
  Scratch *scratch = in_use = may_be_in_memory ? &in_memory : &on_disk;
  if (scratch->entries) return scratch->path;
  snprintf(scratch->path, sizeof scratch->path, "%s/arbiter-XXXXXX", scratch->parent);
  struct stat status;
  if (!mkdtemp(scratch->path) || stat(scratch->path, &status) != 0 ||
      !(scratch->entries = opendir(scratch->path))) {
    fail("create a working folder");
  }
  scratch->inode = status.st_ino;
  return scratch->path;
}

static bool is_empty(DIR *entries) {
  rewinddir(entries);
  for (struct dirent *entry; (entry = readdir(entries));) {
    if (!is_dot(entry->d_name)) return false;
  }
  return true;
}

void release_scratch_folder(void) {
  if (!in_use) return;
  struct stat status;
  bool is_intact = lstat(in_use->path, &status) == 0 && status.st_ino == in_use->inode &&
                   (status.st_mode & 07777) == FOLDER_MODE;
  if (is_intact && in_use == &in_memory) remove_entries(in_use->entries);
  if (!is_intact || !is_empty(in_use->entries)) discard(in_use);
  in_use = NULL;
}

void remove_scratch_folders(void) {
  discard(&on_disk);
  discard(&in_memory);
}

void forget_scratch_folders(void) {
  on_disk.entries = in_memory.entries = NULL;
}

// Given files are read-only, which tells them from those that a checker writes. `name` may include one
// folder.
int create_given_file(char *name, bool writable) {
  int folder = dirfd(in_use->entries);
  char *slash = strchr(name, '/');
  if (slash) {
    *slash = '\0';
    mkdirat(folder, name, FOLDER_MODE);
    *slash = '/';
  }
  int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, writable ? 0600 : 0400);
  if (file < 0) fail("write a program's file");
  return file;
}

DIR *scratch_entries(void) {
  return in_use ? in_use->entries : NULL;
}
