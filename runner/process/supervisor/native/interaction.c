// Relays data between the solution and its peer, an interactor or a tester. The relay records the transcript,
// notes which side ended first, and lets the two run in different sandboxes.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  TRANSCRIPT_BYTES = 1 << 20,
  // A rejected solution may crash just before the interactor ends. An interactor that ends within this time,
  // without being told of the crash, counts as having ended first.
  LINGER_US = 100000,
  // The end of an interactor's output is withheld from the solution for this long. We then learn of its exit
  // first, and do not blame the solution's crash at the end of input.
  HOLD_END_US = 50000,
  // A rejected solution has this long to end by itself, and to say why on stderr.
  REJECTION_GRACE_US = 400000,
  POLL_US = 50000,
};

typedef struct {
  int from, to;  // Each is -1 once closed. Data for a closed end is dropped.
  char mark;
  size_t start, end;
  char bytes[1 << 15];
} Stream;

// A supervisor runs one interaction at a time, so its state is global.
static Stream inward, outward;
static int connection, output_file, received_file;
static char role, last_mark;
static bool peer_is_gone, at_line_start, wrote_after_input;
static int64_t rejected_us, input_ended_us, last_message_us, waited_us, transcript_bytes;
// The time that the peer has spent computing since the last message of either side.
static int64_t peer_busy_us;
static FILE *transcript;

static void close_end(int *end) {
  if (*end >= 0) close(*end);
  *end = -1;
}

static void transcribe(const Stream *stream) {
  for (size_t at = 0; at < stream->end && transcript_bytes <= TRANSCRIPT_BYTES; at++) {
    if (!at_line_start && last_mark != stream->mark) putc('\n', transcript);
    if (at_line_start || last_mark != stream->mark) fprintf(transcript, "%c ", stream->mark);
    putc(stream->bytes[at], transcript);
    last_mark = stream->mark;
    at_line_start = stream->bytes[at] == '\n';
    if (++transcript_bytes > TRANSCRIPT_BYTES) fputs("\n[the rest is not kept]\n", transcript);
  }
}

static int64_t peer_work_us(void) {
  int64_t silent_us = now_us() - last_message_us;
  return peer_busy_us < silent_us ? peer_busy_us : silent_us;
}

// Adds a silence to the waiting time: all of it if the peer ended it, and otherwise the peer's busy time.
static void end_silence(bool by_peer) {
  int64_t now = now_us();
  waited_us += by_peer ? now - last_message_us : peer_work_us();
  last_message_us = now;
  peer_busy_us = 0;
}

// The peer sends one PEER_BUSY byte for each interval of work, and another byte if it ends with a rejection.
static void read_peer_status(void) {
  char bytes[256];
  ssize_t length = read(connection, bytes, sizeof bytes);
  if (length < 0 && (errno == EAGAIN || errno == EINTR)) return;
  peer_is_gone = length <= 0 || bytes[length - 1] != PEER_BUSY;
  if (length > 0 && peer_is_gone) rejected_us = now_us();
  if (!peer_is_gone) peer_busy_us += length * PEER_BUSY_US;
}

static void take(Stream *stream) {
  ssize_t length = read(stream->from, stream->bytes, sizeof stream->bytes);
  if (length < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (length <= 0) {
    close_end(&stream->from);
    if (stream == &inward) input_ended_us = now_us();
    return;
  }
  stream->start = 0;
  stream->end = length;
  transcribe(stream);
  end_silence(stream == &inward);
  if (stream == &outward && inward.to < 0) wrote_after_input = true;
  if (write(stream == &outward ? output_file : received_file, stream->bytes, length) != length)
    fail("hold what the solution reads and writes");
}

static void pass_on(Stream *stream) {
  ssize_t length =
      stream->to < 0 ? -1 : write(stream->to, stream->bytes + stream->start, stream->end - stream->start);
  if (length >= 0) stream->start += length;
  if (length >= 0 || (stream->to >= 0 && (errno == EAGAIN || errno == EINTR))) return;
  close_end(&stream->to);
  stream->start = stream->end;
}

static bool is_empty(const Stream *stream) {
  return stream->start == stream->end;
}

static void pass_on_end_of_input(void) {
  if (inward.from >= 0 || inward.to < 0 || !is_empty(&inward)) return;
  int64_t now = now_us();
  if (role == ROLE_INTERACTOR && !peer_is_gone && now - input_ended_us < HOLD_END_US) return;
  close_end(&inward.to);
  end_silence(true);
}

void relay(int64_t timeout_us) {
  pass_on_end_of_input();
  Stream *streams[] = {&inward, &outward};
  WaitSet waiting = {0};
  for (int i = 0; i < 2; i++) {
    if (is_empty(streams[i])) wait_to_read(&waiting, streams[i]->from);
    if (!is_empty(streams[i])) wait_to_write(&waiting, streams[i]->to);
  }
  if (!peer_is_gone) wait_to_read(&waiting, connection);
  if (!wait_for(&waiting, timeout_us)) return;

  if (FD_ISSET(connection, &waiting.readable)) read_peer_status();
  for (int i = 0; i < 2; i++) {
    Stream *stream = streams[i];
    if (stream->from >= 0 && FD_ISSET(stream->from, &waiting.readable)) take(stream);
    if (!is_empty(stream)) pass_on(stream);
  }
  pass_on_end_of_input();
}

static bool accept_streams(const char *folder, int streams[2]) {
  int endpoint = open_peer_socket(folder, true);
  send_notice("listening");
  WaitSet waiting;
  do {
    waiting = (WaitSet){0};
    wait_to_read(&waiting, endpoint);
  } while (!wait_for(&waiting, POLL_US) && !told_to_stop());
  if (told_to_stop()) return false;

  connection = accept(endpoint, NULL, NULL);
  close(endpoint);
  int place = open(folder, O_RDONLY);
  unlinkat(place, PEER_SOCKET, 0);
  close(place);
  StreamMessage message;
  prepare_stream_message(&message, 0, -1, -1);
  if (recvmsg(connection, &message.header, 0) != 1 || !CMSG_FIRSTHDR(&message.header))
    fail("connect to the peer");
  memcpy(streams, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), 2 * sizeof(int));
  role = message.role;
  peer_is_gone = write(connection, "+", 1) != 1;
  return true;
}

bool begin_interaction(const char *folder, int output, int solution_streams[2]) {
  int peer[2], to_solution[2], from_solution[2];
  if (!accept_streams(folder, peer)) return false;
  open_pipe(to_solution);
  open_pipe(from_solution);
  solution_streams[0] = to_solution[0];
  solution_streams[1] = from_solution[1];
  inward.from = peer[0], inward.to = to_solution[1], inward.mark = '<';
  outward.from = from_solution[0], outward.to = peer[1], outward.mark = '>';
  inward.start = inward.end = outward.start = outward.end = 0;
  const int ours[] = {connection, inward.from, inward.to, outward.from, outward.to};
  for (size_t i = 0; i < sizeof ours / sizeof *ours; i++) {
    fcntl(ours[i], F_SETFD, FD_CLOEXEC);
    fcntl(ours[i], F_SETFL, fcntl(ours[i], F_GETFL) | O_NONBLOCK);
  }
  output_file = output;
  received_file = open_anonymous_file();
  transcript = fdopen(open_anonymous_file(), "w");
  at_line_start = true;
  wrote_after_input = false;
  rejected_us = waited_us = peer_busy_us = transcript_bytes = 0;
  last_message_us = now_us();
  return true;
}

bool peer_is_finished(void) {
  if (role == ROLE_TESTER) return peer_is_gone;
  return rejected_us && now_us() - rejected_us > REJECTION_GRACE_US;
}

int64_t time_spent_waiting_us(void) {
  return waited_us + peer_work_us();
}

void end_interaction(Report *report) {
  report->waited_us = time_spent_waiting_us();
  report->silent_us = now_us() - last_message_us - peer_work_us();
  bool input_had_ended = inward.from < 0 && inward.to < 0;
  close_end(&inward.to);
  inward.start = inward.end;
  while (!told_to_stop() && (outward.from >= 0 || !is_empty(&outward))) {
    if (peer_is_gone) {
      close_end(&outward.to);
      outward.start = outward.end;
    }
    relay(POLL_US);
  }
  report->outlived_input = input_had_ended && !wrote_after_input;
  int64_t linger_until = report->status != 0 ? now_us() + LINGER_US : 0;
  while (!told_to_stop() && !peer_is_gone && now_us() < linger_until) relay(linger_until - now_us());
  report->peer_ended_first = peer_is_gone;

  close_end(&outward.to);
  if (write(connection, &report->status, sizeof report->status) < 0) peer_is_gone = true;
  // Reading on spares the peer a broken pipe, which would look like its own crash.
  while (!told_to_stop() && !peer_is_gone) relay(POLL_US);
  close_end(&inward.from);
  close(connection);
  fflush(transcript);
  if (!told_to_stop()) send_file("transcript", fileno(transcript), 0);
  if (!told_to_stop() && role == ROLE_TESTER) send_file("arbiter-received", received_file, 0);
  fclose(transcript);
  close(received_file);
}
