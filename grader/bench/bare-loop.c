/* The floor: runs a program COUNT times with nothing around it. Usage: bare-loop COUNT INPUT PROGRAM [ARGUMENT...] */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc < 4 || dup2(open(argv[2], O_RDONLY), 0) < 0 || dup2(open("/dev/null", O_WRONLY), 1) < 0) return 2;
  char *no_environment[] = {NULL};
  for (int left = atoi(argv[1]); left > 0; left--) {
    int status;
    struct rusage usage;
    lseek(0, 0, SEEK_SET);
    pid_t child = vfork();
    if (child == 0) execve(argv[3], argv + 3, no_environment), _exit(127);
    if (wait4(child, &status, 0, &usage) < 0 || status != 0) return 1;
  }
  return 0;
}
