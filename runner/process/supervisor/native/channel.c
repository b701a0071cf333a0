// Reads requests and writes replies. Bulk data passes through small buffers, because a program's reported
// peak memory is never below the supervisor's own.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  FOLDER_MARK = 1,
  MAX_KIND_BYTES = 1024,
  // Waking arbiter costs more than a trivial program does, so quick replies are sent together.
  MAX_HELD_US = 60000,
  // A socket that is ready for writing takes this much without blocking.
  MAX_HELD_BYTES = 2048,
};

static char chunk[1 << 16];

// These buffers replace stdio's, which cannot tell whether they hold more input.
static struct {
  char bytes[1 << 17];
  size_t start, end;
} incoming, outgoing;

static int64_t held_since_us;

typedef struct {
  char *bytes;
  size_t capacity;
} ReusedBuffer;

static void *reserve(ReusedBuffer *buffer, size_t size) {
  if (size > buffer->capacity && !(buffer->bytes = realloc(buffer->bytes, buffer->capacity = 2 * size)))
    fail("allocate a request");
  return buffer->bytes;
}

static bool receive(char *place, size_t length) {
  while (length > 0) {
    if (incoming.start == incoming.end) {
      flush_replies();
      ssize_t count = read(STDIN_FILENO, incoming.bytes, sizeof incoming.bytes);
      if (count <= 0) return false;
      incoming.start = 0;
      incoming.end = count;
    }
    size_t size = incoming.end - incoming.start < length ? incoming.end - incoming.start : length;
    memcpy(place, incoming.bytes + incoming.start, size);
    incoming.start += size;
    place += size;
    length -= size;
  }
  return true;
}

static bool receive_line(char *line, size_t capacity) {
  for (size_t i = 0; i < capacity && receive(line + i, 1); i++) {
    if (line[i] != '\n') continue;
    line[i] = '\0';
    return true;
  }
  return false;
}

// `length` must not exceed the size of `chunk`.
static void put(const char *bytes, size_t length) {
  if (outgoing.end + length > sizeof outgoing.bytes) flush_replies();
  if (outgoing.end == 0) held_since_us = now_us();
  memcpy(outgoing.bytes + outgoing.end, bytes, length);
  outgoing.end += length;
}

static void begin_reply(int64_t length, const char *kind) {
  char header[MAX_KIND_BYTES + 32];
  put(header, sprintf(header, "%" PRId64 " %s\n", length, kind));
}

static size_t chunk_length(int64_t remaining) {
  return remaining < (int64_t)sizeof chunk ? (size_t)remaining : sizeof chunk;
}

static bool read_into(int file, int64_t length) {
  for (int64_t offset = 0; offset < length;) {
    size_t size = chunk_length(length - offset);
    if (!receive(chunk, size)) return false;
    if (pwrite(file, chunk, size, offset) != (ssize_t)size) fail("hold the input");
    offset += size;
  }
  return true;
}

static int64_t *limit_named(Limits *limits, const char *key) {
  if (strcmp(key, "cpuMs") == 0) return &limits->cpu_ms;
  if (strcmp(key, "wallMs") == 0) return &limits->wall_ms;
  if (strcmp(key, "memoryBytes") == 0) return &limits->memory_bytes;
  if (strcmp(key, "stackBytes") == 0) return &limits->stack_bytes;
  if (strcmp(key, "outputBytes") == 0) return &limits->output_bytes;
  if (strcmp(key, "fileBytes") == 0) return &limits->file_bytes;
  if (strcmp(key, "processes") == 0) return &limits->processes;
  if (strcmp(key, "wallIsStrict") == 0) return &limits->wall_is_strict;
  if (strcmp(key, "countsPeer") == 0) return &limits->counts_peer;
  errno = EINVAL;
  fail("read a request");
}

// Copies an argument to `*text` and advances that. Each FOLDER_MARK becomes the program's folder.
static char *with_folder(const char *argument, const char *folder, char **text) {
  char *copy = *text;
  do {
    if (*argument == FOLDER_MARK) {
      *text = stpcpy(*text, folder);
    } else {
      *(*text)++ = *argument;
    }
  } while (*argument++);
  return copy;
}

// An empty path means the last program's stdout, which a request that will be skipped does not get.
static int open_source(const char *path) {
  if (!*path) return output_before() < 0 ? open_anonymous_file() : fcntl(output_before(), F_DUPFD_CLOEXEC, 0);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) fail("open a program's file");
  return file;
}

// A file's field is "<length> <name>". Its bytes come next on the control pipe, or from the path `source`.
// They are copied even then, so that no program can change the original.
static bool read_file(char *field, bool writable, const char *source) {
  int64_t length = strtoll(field, &field, 10);
  int file = create_given_file(field + 1, writable);
  if (source) {
    int original = open_source(source);
    copy_file(original, file);
    close(original);
  }
  bool whole = read_into(file, length);
  close(file);
  return whole;
}

static int open_input(const char *source) {
  if (!source) return open_anonymous_file();
  int file = open_source(source);
  // The program's time must not include a wait for the disk.
  if (*source) copy_file(file, -1);
  lseek(file, 0, SEEK_SET);
  return file;
}

static bool apply_fields(Request *request, char *fields, size_t length) {
  size_t count = 1, marks = 0;
  for (size_t i = 0; i < length; i++) {
    count += fields[i] == '\0';
    marks += fields[i] == FOLDER_MARK;
  }
  static ReusedBuffer lists, arguments;
  size_t list_bytes = 3 * count * sizeof(char *);
  char **next_argument = request->argv = memset(reserve(&lists, list_bytes), 0, list_bytes);
  char **next_variable = request->envp = request->argv + count;
  char **next_output = request->outputs = request->envp + count;
  char *text = NULL;
  const char *source = NULL;

  for (char *value = fields; value < fields + length; value += strlen(value) + 1) {
    const char *key = strsep(&value, "=");
    if (!value) return false;
    if (strcmp(key, "env") == 0) {
      *next_variable++ = value;
    } else if (strcmp(key, "caseEnv") == 0) {
      *next_variable++ = with_folder(value, request->folder, &text);
    } else if (strcmp(key, "folder") == 0) {
      request->folder = *value ? value : take_scratch_folder(request->in_memory);
      text = reserve(&arguments, length + marks * strlen(request->folder));
    } else if (strcmp(key, "arg") == 0) {
      *next_argument++ = with_folder(value, request->folder, &text);
    } else if (strcmp(key, "file") == 0 || strcmp(key, "writable") == 0) {
      if (!read_file(value, *key == 'w', source)) return false;
      source = NULL;
    } else if (strcmp(key, "from") == 0) {
      source = value;
    } else if (strcmp(key, "output") == 0) {
      *next_output++ = value;
    } else if (strcmp(key, "options") == 0) {
      request->live = strstr(value, "live");
      request->collects = strstr(value, "collect");
      request->interactive = strstr(value, "interact");
      request->may_wait = strstr(value, "wait");
      request->in_memory = strstr(value, "memory");
      request->leads = strstr(value, "leads");
      request->follows = strstr(value, "follows");
    } else {
      *limit_named(&request->limits, key) = atoll(value);
    }
  }
  request->input = open_input(source);
  return true;
}

bool read_request(Request *request) {
  char header[64];
  size_t fields_length;
  int64_t input_length;
  if (!receive_line(header, sizeof header)) return false;
  if (sscanf(header, "run %zu %" SCNd64, &fields_length, &input_length) != 2) return false;

  static ReusedBuffer buffer;
  char *fields = reserve(&buffer, fields_length + 1);
  fields[fields_length] = '\0';
  *request = (Request){0};
  return receive(fields, fields_length) && apply_fields(request, fields, fields_length) &&
         read_into(request->input, input_length);
}

void send_capture(Capture *capture, int64_t limit) {
  int64_t end = file_size(capture->file);
  if (limit && end > limit) end = limit;
  if (end <= capture->sent) return;
  begin_reply(end - capture->sent, capture->name);
  while (capture->sent < end) {
    size_t size = chunk_length(end - capture->sent);
    // A running program may have truncated the file, but the length is already promised.
    if (pread(capture->file, chunk, size, capture->sent) != (ssize_t)size) memset(chunk, ' ', size);
    put(chunk, size);
    capture->sent += size;
  }
}

void send_file(const char *name, int file, int64_t limit) {
  char kind[MAX_KIND_BYTES];
  snprintf(kind, sizeof kind, "file %s", name);
  send_capture(&(Capture){kind, file, 0}, limit);
}

void send_notice(const char *name) {
  begin_reply(0, name);
  flush_replies();
}

void send_heartbeat(void) {
  begin_reply(0, "heartbeat");
  flush_replies_if_room();
}

void send_skipped(void) {
  begin_reply(0, "skipped");
  flush_replies_soon();
}

// The order of the numbers must match `decodeReport` in protocol.ts.
void send_report(const Report *report) {
  const int64_t numbers[] = {
      report->start_errno,
      WIFEXITED(report->status) ? WEXITSTATUS(report->status) : -1,
      WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0,
      report->cpu_us,
      report->wall_us,
      report->waited_us,
      report->silent_us,
      report->starved_us,
      report->memory_bytes,
      report->stack_bytes,
      report->stack_cap_bytes,
      report->peer_ended_first,
      report->outlived_input,
      report->asleep_us,
  };
  char text[512];
  int length = sprintf(text, "%s", report->stopped_for ? report->stopped_for : "-");
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    length += sprintf(text + length, " %" PRId64, numbers[i]);
  begin_reply(length, "report");
  put(text, length);
}

void flush_replies(void) {
  while (outgoing.start < outgoing.end) {
    ssize_t count = write(STDOUT_FILENO, outgoing.bytes + outgoing.start, outgoing.end - outgoing.start);
    // Any other failure means that arbiter is gone, which the next read shows.
    if (count < 0 && (errno != EINTR || told_to_stop())) break;
    if (count > 0) outgoing.start += count;
  }
  outgoing.start = outgoing.end = 0;
}

void flush_replies_soon(void) {
  bool is_due = outgoing.end > MAX_HELD_BYTES || now_us() - held_since_us > MAX_HELD_US;
  if (is_due || incoming.start == incoming.end) flush_replies();
}

void flush_replies_if_room(void) {
  if (outgoing.end > 0 && poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) > 0) flush_replies();
}
