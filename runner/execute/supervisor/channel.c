// Requests in, replies out. Bulk data passes through small buffers, because a program's reported peak memory
// is never below the supervisor's own.
#include "supervisor.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char chunk[1 << 16];

static size_t chunk_length(int64_t remaining) {
  return remaining < (int64_t)sizeof chunk ? (size_t)remaining : sizeof chunk;
}

static void parse_fields(Request *request, size_t length) {
  size_t count = 0;
  for (size_t i = 0; i < length; i++) count += request->fields[i] == '\0';
  char **next_argument = request->argv = calloc(count + 1, sizeof(char *));
  char **next_variable = request->envp = calloc(count + 1, sizeof(char *));
  if (!next_argument || !next_variable) fail("allocate a request");

  Limits *limits = &request->limits;
  for (char *value = request->fields; value < request->fields + length; value += strlen(value) + 1) {
    const char *key = strsep(&value, "=");
    errno = EINVAL;
    if (!value) fail("read a request");
    if (strcmp(key, "env") == 0)
      *next_variable++ = value;
    else if (strcmp(key, "arg") == 0)
      *next_argument++ = value;
    else if (strcmp(key, "folder") == 0)
      request->folder = value;
    else if (strcmp(key, "live") == 0)
      request->live = true;
    else if (strcmp(key, "cpuMs") == 0)
      limits->cpu_ms = atoll(value);
    else if (strcmp(key, "wallMs") == 0)
      limits->wall_ms = atoll(value);
    else if (strcmp(key, "memoryBytes") == 0)
      limits->memory_bytes = atoll(value);
    else if (strcmp(key, "stackBytes") == 0)
      limits->stack_bytes = atoll(value);
    else if (strcmp(key, "outputBytes") == 0)
      limits->output_bytes = atoll(value);
    else if (strcmp(key, "fileBytes") == 0)
      limits->file_bytes = atoll(value);
    else if (strcmp(key, "processes") == 0)
      limits->processes = atoll(value);
    else
      fail("read a request");
  }
}

static bool read_input(int file, int64_t length) {
  for (int64_t offset = 0; offset < length;) {
    size_t size = chunk_length(length - offset);
    if (fread(chunk, 1, size, stdin) != size) return false;
    if (pwrite(file, chunk, size, offset) != (ssize_t)size) fail("hold the input");
    offset += size;
  }
  return true;
}

bool read_request(Request *request) {
  char header[64];
  size_t fields_length;
  int64_t input_length;
  if (!fgets(header, sizeof header, stdin)) return false;
  if (sscanf(header, "run %zu %" SCNd64, &fields_length, &input_length) != 2) return false;

  *request = (Request){.fields = calloc(fields_length + 1, 1), .input = open_anonymous_file()};
  if (!request->fields) fail("allocate a request");
  if (fread(request->fields, 1, fields_length, stdin) != fields_length) return false;
  parse_fields(request, fields_length);
  return read_input(request->input, input_length);
}

void free_request(Request *request) {
  close(request->input);
  free(request->argv);
  free(request->envp);
  free(request->fields);
}

void send_capture(Capture *capture, int64_t limit) {
  int64_t end = file_size(capture->file);
  if (limit && end > limit) end = limit;
  if (end <= capture->sent) return;
  printf("%s %" PRId64 "\n", capture->name, end - capture->sent);
  while (capture->sent < end) {
    size_t size = chunk_length(end - capture->sent);
    // A running program may have truncated the file, but the length is already promised.
    if (pread(capture->file, chunk, size, capture->sent) != (ssize_t)size) memset(chunk, ' ', size);
    fwrite(chunk, 1, size, stdout);
    capture->sent += size;
  }
}

void send_report(const Report *report) {
  char text[256];
  int length =
      snprintf(text, sizeof text, "%d %d %d %" PRId64 " %" PRId64 " %" PRId64 " %s", report->start_errno,
               WIFEXITED(report->status) ? WEXITSTATUS(report->status) : -1,
               WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0, report->cpu_us, report->wall_us,
               report->memory_bytes, report->stopped_for ? report->stopped_for : "-");
  printf("report %d\n%s", length, text);
}

void flush_replies(void) {
  fflush(stdout);
}
