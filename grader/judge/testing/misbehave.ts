/** Does what its input names, then prints `ok`. Every loop and fill in it has a bound. */
export const misbehaving = String.raw`
#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>
#include <fcntl.h>
#include <pthread.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
using namespace std;
const size_t MB = 1 << 20;
volatile int zero;
void touch(void *memory, size_t size) { for (size_t at = 0; at < size; at += 4096) ((volatile char *)memory)[at] = 1; }
void burn(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) for (volatile int i = 0; i < 20000; i = i + 1); }
int recurse(int depth) { volatile char frame[1024]; frame[depth % 1024] = 1; return depth ? recurse(depth - 1) + frame[depth % 1024] : 0; }
__attribute__((noinline)) void bigLocal() { volatile char array[4 * MB]; touch((void *)array, sizeof array); }
void children(int count, void (*work)()) {
  for (int i = 0; i < count; i++) if (fork() == 0) work(), _exit(0);
  while (wait(nullptr) > 0);
}
int main() {
  string what;
  cin >> what;
  if (what == "heap") touch(malloc(30 * MB), 30 * MB);
  if (what == "gigabyte") touch(malloc(1024 * MB), 1024 * MB);
  if (what == "refused-malloc") touch(malloc((size_t)1 << 46), 1);
  if (what == "refused-new") touch(new char[((size_t)1 << 46) + zero], 1);
  if (what == "survives-refusal") { void *volatile memory = malloc((size_t)1 << 46); assert(!memory); }
  if (what == "reserves") touch(malloc(600 * MB), MB);
  if (what == "ten-megabytes") touch(malloc(10 * MB), 10 * MB);
  if (what == "recursion") recurse(4096);
  if (what.find("lifts-stack") == 0) { rlimit all{RLIM_INFINITY, RLIM_INFINITY}; assert(setrlimit(RLIMIT_STACK, &all) == 0); }
  if (what == "lifts-stack-and-recurses") recurse(4096);
  if (what == "local-array") bigLocal();
  if (what == "thread-recursion") thread([] { recurse(4096); }).join();
  if (what == "null") *(volatile int *)(size_t)zero = 1;
  if (what == "wild") *(volatile int *)((size_t)1 << 44) = 1;
  if (what == "assertion") assert(zero == 1);
  if (what == "division") zero = 7 / zero;
  if (what == "exception") throw runtime_error("no such peg");
  if (what == "exit") { fputs("giving up\n", stderr); return 3; }
  if (what == "exit-127") return 127;
  if (what == "signal") raise(SIGKILL);
  if (what == "trace") ptrace(PTRACE_TRACEME, 0, 0, 0);
  if (what == "socket" && socket(AF_INET, SOCK_STREAM, 0) < 0) return 1;
  if (what == "spin") burn(5);
  if (what == "flushes") { int null = open("/dev/null", O_WRONLY); for (int i = 0; i < 50000000; i++) write(null, "1", 1); }
  if (what == "threads") { vector<thread> all; for (int i = 0; i < 4; i++) all.emplace_back(burn, 5); for (auto &t : all) t.join(); }
  if (what == "calm-threads") { vector<thread> all; for (int i = 0; i < 4; i++) all.emplace_back([] { zero = 0; }); for (auto &t : all) t.join(); }
  if (what == "sleep") sleep(30);
  if (what == "short-sleep") usleep(300000);
  if (what == "stopped") alarm(30), raise(SIGSTOP);
  if (what == "flood") for (int i = 0; i < 4000000; i++) puts("for ever and ever and ever");
  if (what == "flood-file") { FILE *file = fopen("x", "w"); for (int i = 0; i < 4000000; i++) fputs("for ever and ever and ever", file); }
  if (what == "flood-ignoring") { signal(SIGXFSZ, SIG_IGN); for (int i = 0; i < 4000000; i++) puts("for ever and ever and ever"); }
  if (what == "flood-stderr") { string line(65536, 'e'); for (int i = 0; i < 64; i++) cerr << line; cerr << "\nthe end\n"; return 1; }
  if (what == "many-files") for (int i = 0; i < 500; i++) close(creat(to_string(i).c_str(), 0600));
  if (what == "large-files") for (int i = 0; i < 8; i++) ftruncate(creat(to_string(i).c_str(), 0600), MB / 2);
  if (what == "deleted-files") { for (int i = 0; i < 8; i++) ftruncate(creat("x", 0600), MB / 2), unlink("x"); sleep(30); }
  if (what == "deep-folders") for (int i = 0; i < 90; i++) mkdir("d", 0300), chdir("d");
  if (what == "many-processes") children(60, [] { sleep(2); });
  if (what == "child-time") children(4, [] { burn(0.12); });
  if (what == "unwaited-time") { signal(SIGCHLD, SIG_IGN); children(4, [] { burn(0.12); }); }
  if (what == "child-memory") children(3, [] { touch(malloc(8 * MB), 8 * MB), sleep(30); });
  if (what == "shared-memory") { touch(malloc(10 * MB), 10 * MB); children(3, [] { usleep(50000); }); }
  if (what == "memory-after-main") { thread([] { usleep(20000); touch(malloc(500 * MB), 500 * MB); }).detach(); pthread_exit(nullptr); }
  puts("ok");
  if (what == "pause") touch(malloc(10 * MB), 10 * MB), system("pause"), system("cls"), cin.get(), cin.get();
}
`;
