// Waits for files and signals, and notices when arbiter cancels.
#include "supervisor.h"

#include <signal.h>
#include <time.h>

static volatile sig_atomic_t stopping;
static sigset_t no_signals, watched_signals;

static void on_signal(int number) {
  if (number != SIGCHLD) stopping = true;
}

void watch_signals(void) {
  signal(SIGPIPE, SIG_IGN);
  sigemptyset(&no_signals);
  sigemptyset(&watched_signals);
  const int numbers[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    sigaddset(&watched_signals, numbers[i]);
    sigaction(numbers[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
  }
}

void hold_signals(bool held) {
  sigprocmask(SIG_SETMASK, held ? &watched_signals : &no_signals, NULL);
}

bool told_to_stop(void) {
  return stopping;
}

int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

static void add(WaitSet *waiting, fd_set *set, int file) {
  if (file < 0) return;
  FD_SET(file, set);
  if (file >= waiting->count) waiting->count = file + 1;
}

void wait_to_read(WaitSet *waiting, int file) {
  add(waiting, &waiting->readable, file);
}

void wait_to_write(WaitSet *waiting, int file) {
  add(waiting, &waiting->writable, file);
}

bool wait_for(WaitSet *waiting, int64_t timeout_us) {
  if (!stopping) wait_to_read(waiting, CANCEL_PIPE);
  struct timespec timeout = {0, timeout_us > 0 ? timeout_us * 1000 : 0};
  if (pselect(waiting->count, &waiting->readable, &waiting->writable, NULL, &timeout, &no_signals) <= 0)
    return false;
  if (FD_ISSET(CANCEL_PIPE, &waiting->readable)) stopping = true;
  return true;
}
