// The peer's side of an interaction, which passes a stdin and a stdout to the solution's supervisor. The
// connection stays open while the peer lives, which tells that supervisor who ended first.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

int open_peer_socket(const char *folder, bool listening) {
  // The name is relative, because a socket's path may have only about a hundred bytes.
  struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = PEER_SOCKET};
  int here = open(".", O_RDONLY);
  int endpoint = socket(AF_UNIX, SOCK_STREAM, 0);
  if (endpoint < 0 || chdir(folder) != 0) fail("open a socket");
  fcntl(endpoint, F_SETFD, FD_CLOEXEC);
  if (listening) {
    if (bind(endpoint, (struct sockaddr *)&address, sizeof address) != 0 || listen(endpoint, 1) != 0)
      fail("listen");
  } else if (connect(endpoint, (struct sockaddr *)&address, sizeof address) != 0) {
    fail("start the solution, which may be started only once for each case");
  }
  if (here >= 0 && fchdir(here) == 0) close(here);
  return endpoint;
}

void prepare_stream_message(StreamMessage *message, char role, int to_solution, int from_solution) {
  memset(message, 0, sizeof *message);
  message->role = role;
  message->body = (struct iovec){&message->role, 1};
  message->header = (struct msghdr){
      .msg_iov = &message->body,
      .msg_iovlen = 1,
      .msg_control = message->control,
      .msg_controllen = CMSG_SPACE(2 * sizeof(int)),
  };
  struct cmsghdr *streams = CMSG_FIRSTHDR(&message->header);
  streams->cmsg_len = CMSG_LEN(2 * sizeof(int));
  streams->cmsg_level = SOL_SOCKET;
  streams->cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(streams), (int[]){to_solution, from_solution}, 2 * sizeof(int));
}

static int send_streams(const char *folder, char role, int to_solution, int from_solution) {
  int connection = open_peer_socket(folder, false);
  StreamMessage message;
  prepare_stream_message(&message, role, to_solution, from_solution);
  char started;
  if (sendmsg(connection, &message.header, 0) != 1 || read(connection, &started, 1) != 1)
    fail("start the solution");
  return connection;
}

static int exit_like(int status) {
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  signal(WTERMSIG(status), SIG_DFL);
  raise(WTERMSIG(status));
  return 1;
}

static void do_nothing(int signal_number) {
  (void)signal_number;
}

// Makes blocking calls return with EINTR at regular intervals.
static void start_ticking(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing}, NULL);
  struct timeval interval = {0, 2 * PEER_BUSY_US};
  setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

// Reports how long the peer has been computing, which must not count as the solution's time.
static void report_work(int connection) {
  static int64_t reported_us;
  int64_t now = now_us();
  if (reported_us == 0) reported_us = now - 2 * PEER_BUSY_US;
  bool is_busy = measure_tree(getpgrp(), getpgrp()).is_runnable;
  for (char busy = PEER_BUSY; now - reported_us >= PEER_BUSY_US; reported_us += PEER_BUSY_US)
    is_busy = is_busy && write(connection, &busy, 1) == 1;
}

int run_solution_proxy(const char *folder) {
  int connection = send_streams(folder, ROLE_TESTER, STDIN_FILENO, STDOUT_FILENO);
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  int status;
  ssize_t length;
  start_ticking();
  while ((length = read(connection, &status, sizeof status)) < 0 && errno == EINTR) report_work(connection);
  return length == sizeof status ? exit_like(status) : 1;
}

int run_interactor(const char *folder, uint64_t rejections, char **argv) {
  int to_solution[2], from_solution[2];
  open_pipe(to_solution);
  open_pipe(from_solution);
  int connection = send_streams(folder, ROLE_INTERACTOR, to_solution[0], from_solution[1]);
  close(to_solution[0]);
  close(from_solution[1]);

  pid_t pid = fork();
  if (pid == 0) {
    dup2(from_solution[0], STDIN_FILENO);
    dup2(to_solution[1], STDOUT_FILENO);
    execv(argv[0], argv);
    perror(argv[0]);
    // An exit code could be read as a verdict, and a signal cannot.
    raise(SIGKILL);
  }
  close(to_solution[1]);
  int status;
  if (pid < 0) fail("run the interactor");
  start_ticking();
  while (waitpid(pid, &status, 0) != pid) {
    if (errno != EINTR) fail("run the interactor");
    report_work(connection);
  }
  int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  if (code < 64 && (rejections >> code & 1) && write(connection, "-", 1) != 1) fail("pass on the rejection");
  close(connection);
  return exit_like(status);
}
