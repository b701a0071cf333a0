#include "supervisor.h"

#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: supervisor FOLDER_FOR_SCRATCH_FILES\n");
    return 2;
  }
  set_scratch_parent(argv[1]);
  prepare_to_supervise();

  Request request;
  while (read_request(&request) && run(&request)) free_request(&request);
  return 0;
}
