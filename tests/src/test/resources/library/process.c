// Non-local jumps, signals, the environment, the calendar and exit handlers.
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static jmp_buf back;
static void descend(int depth) { depth ? descend(depth - 1) : longjmp(back, 7); }
static void first(void) { puts("registered first"); }
static void second(void) { puts("registered second"); }
static volatile sig_atomic_t received;
static void handle(int number) { received = number; }

int main(void) {
  atexit(first);
  atexit(second);
  switch (setjmp(back)) {
    case 0: descend(5); break;
    case 7: puts("jumped");
  }
  signal(SIGINT, handle);
  raise(SIGINT);
  setenv("COLOUR", "green", 1);
  setenv("COLOUR", "red", 0);
  printf("%d %s %d\n", received, getenv("COLOUR"), !getenv("NO_SUCH_VARIABLE"));

  time_t moment = 951782400 + 3723;
  struct tm parts = *gmtime(&moment);
  char text[200];
  strftime(text, sizeof text, "%a %A %b %B %c %D %e %F %G %I %j %p %U %V %W %y %%", &parts);
  printf("%s\n%s", text, asctime(&parts));
  parts.tm_mday += 400;
  moment = timegm(&parts);
  printf("%ld %d %d %g\n", (long)moment, parts.tm_mon, parts.tm_wday, difftime(moment, 5));
  struct timespec now;
  printf("%d %d\n", clock_gettime(CLOCK_MONOTONIC, &now), time(NULL) > 0 && clock() >= 0);
  exit(3);
}
