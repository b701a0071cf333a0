// Reads "<rounds> <MiB> <threads>": holds that much memory, and works that long in each thread.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static long rounds;

static void *work(void *unused) {
  for (volatile unsigned long state = 1, round = 0; round < (unsigned long)rounds; round++)
    state = state * state / 3 + 1;
  return unused;
}

int main(void) {
  long mib, count;
  if (scanf("%ld %ld %ld", &rounds, &mib, &count) != 3) return 1;
  volatile char *memory = malloc(mib << 20);
  for (long at = 0; at < mib << 20; at += 4096) memory[at] = 1;
  pthread_t threads[16];
  for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}
