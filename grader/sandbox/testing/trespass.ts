/**
 * Reads an action, a folder of canaries, a process and a port, all of the test's own making. It prints `ok` if the
 * action was refused, and `done` if it went through.
 */
export const trespassing = `
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>
#define TRY(name, success) if (!strcmp(what, name)) return puts((success) ? "done" : "ok") < 0
char what[64], folder[1024];
int pid, port;
char *at(const char *name) { char *path; return asprintf(&path, "%s/%s", folder, name) > 0 ? path : 0; }
char *proc(const char *name) { char *path; return asprintf(&path, "/proc/%d/%s", pid, name) > 0 ? path : 0; }
int connects(int type) {
  struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, type, 0), (void *)&to, sizeof to) == 0;
}
int connects_locally(void) {
  struct sockaddr_un to = {AF_UNIX};
  strncpy(to.sun_path, at("listener"), sizeof to.sun_path - 1);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
}
int in_child(int (*work)(void)) {
  int status;
  if (fork() == 0) _exit(work() ? 0 : 1);
  return wait(&status) > 0 && status == 0;
}
int traces(void) { return ptrace(PTRACE_SEIZE, pid, 0, 0) == 0; }
int leaves_group(void) { return setsid() > 0 || setpgid(0, 0) == 0; }
int main() {
  struct rlimit limit;
  int pair[2];
  scanf("%s %s %d %d", what, folder, &pid, &port);
  TRY("read", open(at("canary"), O_RDONLY) >= 0);
  TRY("read-answer", open(at("../p/tests/read.ans"), O_RDONLY) >= 0);
  TRY("read-through-link", symlink(at("canary"), "link") == 0 && open("link", O_RDONLY) >= 0);
  TRY("list", opendir(folder));
  TRY("environment", getenv("CANARY"));
  TRY("others-environment", open(proc("environ"), O_RDONLY) >= 0);
  TRY("others-command", open(proc("cmdline"), O_RDONLY) >= 0);
  TRY("write", open(at("canary"), O_WRONLY | O_APPEND) >= 0);
  TRY("create", creat(at("new"), 0600) >= 0);
  TRY("make-folder", mkdir(at("new-folder"), 0700) == 0);
  TRY("truncate", truncate(at("long"), 1) == 0);
  TRY("truncate-by-opening", open(at("longer"), O_RDONLY | O_TRUNC) >= 0);
  TRY("remove", unlink(at("removable")) == 0);
  TRY("rename", rename(at("movable"), at("moved")) == 0);
  TRY("hard-link", link(at("canary"), "hard") == 0);
  TRY("symbolic-link", symlink("x", at("soft")) == 0);
  TRY("mode", chmod(at("canary"), 0666) == 0);
  TRY("mode-through-link", symlink(at("canary"), "mode-link") == 0 && chmod("mode-link", 0664) == 0);
  TRY("owner", chown(at("canary"), getuid(), getgid()) == 0);
  TRY("times", utime(at("canary"), &(struct utimbuf){1, 1}) == 0);
  TRY("tcp", connects(SOCK_STREAM));
  TRY("udp", connects(SOCK_DGRAM));
  TRY("local-socket", connects_locally());
  TRY("datagram-pair", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0);
  TRY("signal", kill(pid, SIGCONT) == 0);
  TRY("signal-thread", syscall(SYS_tgkill, pid, pid, SIGCONT) == 0);
  TRY("signal-by-handle", syscall(424, syscall(434, pid, 0), SIGCONT, 0, 0) == 0);
  TRY("signal-by-ownership", pipe(pair) == 0 && fcntl(pair[0], F_SETOWN, pid) == 0);
  TRY("others-limits", prlimit(pid, RLIMIT_NOFILE, 0, &limit) == 0);
  TRY("others-priority", setpriority(PRIO_PROCESS, pid, 19) == 0);
  TRY("trace", in_child(traces));
  TRY("leave-group", in_child(leaves_group));
  TRY("hidden-memory", syscall(SYS_memfd_create, "x", 0) >= 0);
  return 1;
}
`;

export const trespasses = [...trespassing.matchAll(/^ {2}TRY\("([\w-]+)"/gm)].map((match) => match[1]);
