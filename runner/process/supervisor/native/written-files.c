// Sends back the files that a program has written.
#include "supervisor.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILES_SENT = 64 };

// Sends only a regular file, as a link could lead to the answer and a pipe would block.
static void send_file_in(int folder, const char *name, int64_t limit) {
  int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return;
  struct stat status;
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) send_file(name, file, limit);
  close(file);
}

// `folder` is used for an interaction, which does not run in a scratch folder.
void send_named_file(const char *folder, const char *name, int64_t limit) {
  int place =
      scratch_entries() ? dup(dirfd(scratch_entries())) : open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  if (place < 0) return;
  send_file_in(place, name, limit);
  close(place);
}

// Sends the writable files in a folder and one level below it. `prefix` is empty at the top.
static void send_files_in(DIR *entries, const char *prefix, int64_t limit, int *room) {
  rewinddir(entries);
  for (struct dirent *entry; (entry = readdir(entries));) {
    const char *name = entry->d_name;
    struct stat status;
    if (strchr(name, '\n') || fstatat(dirfd(entries), name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    // Hidden files are sent, as a multi-pass validator may keep its state in them.
    if (name[0] == '.' && S_ISDIR(status.st_mode)) continue;
    char path[PATH_MAX];
    snprintf(path, sizeof path, S_ISDIR(status.st_mode) ? "%s%s/" : "%s%s", prefix, name);
    if (S_ISDIR(status.st_mode) && !*prefix) {
      DIR *inner = fdopendir(openat(dirfd(entries), name, O_RDONLY));
      if (!inner) continue;
      send_files_in(inner, path, limit, room);
      closedir(inner);
    } else if (S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR) && (*room)-- > 0) {
      send_file_in(dirfd(scratch_entries()), path, limit);
    }
  }
}

void send_new_files(int64_t limit) {
  int room = MAX_FILES_SENT;
  send_files_in(scratch_entries(), "", limit, &room);
}
