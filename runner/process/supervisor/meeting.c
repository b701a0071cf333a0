// The Unix socket over which a peer passes its streams to the solution's supervisor.
#include "supervisor.h"

#include <fcntl.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

int open_meeting_socket(const char *folder, bool listening) {
  // The name is relative, because a socket's path may have only about a hundred bytes.
  struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = MEETING_SOCKET};
  int here = open(".", O_RDONLY);
  int meeting = socket(AF_UNIX, SOCK_STREAM, 0);
  if (meeting < 0 || chdir(folder) != 0) fail("open a socket");
  fcntl(meeting, F_SETFD, FD_CLOEXEC);
  if (listening) {
    if (bind(meeting, (struct sockaddr *)&address, sizeof address) != 0 || listen(meeting, 1) != 0)
      fail("listen");
  } else if (connect(meeting, (struct sockaddr *)&address, sizeof address) != 0) {
    fail("start the solution, which may be started only once for each case");
  }
  if (here >= 0 && fchdir(here) == 0) close(here);
  return meeting;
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
