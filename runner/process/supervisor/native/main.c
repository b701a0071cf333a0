#include "supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void start_serving(const char *disk_folder, const char *memory_folder) {
  set_scratch_parents(disk_folder, memory_folder);
  atexit(remove_scratch_folders);
  prepare_to_supervise();
}

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "--solution") == 0) return run_solution_proxy(argv[2]);
  if (argc > 4 && strcmp(argv[1], "--interactor") == 0)
    return run_interactor(argv[2], strtoull(argv[3], NULL, 10), argv + 4);
  if (argc == 2 && strcmp(argv[1], "--probe") == 0) return run_speed_probe();
  if (argc != 3) {
    fputs(
        "usage: supervisor DISK_FOLDER MEMORY_FOLDER\n"
        "       supervisor --solution FOLDER\n"
        "       supervisor --interactor FOLDER REJECTIONS COMMAND...\n"
        "       supervisor --probe\n",
        stderr);
    return 2;
  }
  start_serving(argv[1], argv[2]);
  Request request;
  while (read_request(&request) && run(&request)) continue;
  return 0;
}
