// What a program asks of its system: signals, time, error texts, mappings, devices and wide text.
#define _GNU_SOURCE
#include <complex.h>
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <search.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

static volatile double half = 0.5;

static void informed(int number, siginfo_t *info, void *context) { printf("got %d %d\n", number, info->si_signo); }

static void reentrant(int number) {
  static int calls;
  if (calls++ == 0) raise(number);
  printf("call %d\n", calls);
}

static void signals(void) {
  struct sigaction action = {.sa_sigaction = informed, .sa_flags = SA_SIGINFO | SA_RESETHAND};
  sigset_t set, old;
  sigaction(SIGUSR1, &action, NULL);
  sigfillset(&set);
  sigdelset(&set, SIGINT);
  sigprocmask(SIG_BLOCK, &set, &old);
  kill(getpid(), SIGUSR1);
  sigpending(&set);
  printf("%s is pending: %d %d\n", strsignal(SIGUSR1), sigismember(&set, SIGUSR1), sigismember(&set, SIGUSR2));
  sigprocmask(SIG_SETMASK, &old, NULL);
  sigaction(SIGUSR1, NULL, &action);
  printf("%d %d\n", action.sa_handler == SIG_DFL, signal(SIGKILL, reentrant) == SIG_ERR);
  signal(SIGUSR2, reentrant);
  raise(SIGUSR2);
}

static void calendar(void) {
  char text[100];
  time_t when = 86400 * 365 + 3600 * 13;
  struct tm parts = {0};
  struct timespec now;
  setenv("TZ", "UTC", 1);
  strftime(text, sizeof text, "%Z %s %P %_d %^a %010Y %3e %-j %5B %-H", localtime(&when));
  puts(text);
  strftime(text, sizeof text, "%Z", gmtime(&when));
  puts(text);
  puts(strptime("29 feb 2024  1:05:09 PM rest", "%d %b %Y %r", &parts));
  printf("%d %d %ld\n", parts.tm_wday, parts.tm_yday, (long)timegm(&parts));
  printf("%d %d\n", !strptime("2024-13-01", "%F", &parts), !strptime("20", "%Y-%m", &parts));
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  printf("%d %d\n", now.tv_sec > 1000000000, clock_gettime(999, &now));
}

static void files(void) {
  char directory[] = "dirXXXXXX";
  struct stat facts;
  printf("%d\n", chdir(mkdtemp(directory)));
  FILE *file = fopen("data", "w");
  setvbuf(file, NULL, _IOLBF, 64);
  fputs("line\n", file);
  stat("data", &facts);
  fclose(file);
  file = fopen("data", "a");
  printf("%ld %ld\n", (long)facts.st_size, ftell(file));
  fclose(file);
  printf("%d %m\n", !fopen("data/below", "r"));
  int descriptor = open("data", O_RDONLY);
  char *mapped = mmap(NULL, 5, PROT_READ, MAP_PRIVATE, descriptor, 0);
  printf("%s%d\n", mapped, mmap(NULL, 5, PROT_READ, MAP_PRIVATE, 99, 0) == MAP_FAILED);
  munmap(mapped, 5);
  remove("data");
  chdir("..");
  printf("%d\n", rmdir(directory));
  file = fopen("/dev/null", "r+");
  printf("%d %d", fprintf(file, "gone"), fflush(file));
  printf(" %d %d %d\n", fgetc(file), fgetc(fopen("/dev/zero", "r")), fgetc(fopen("/dev/urandom", "r")) >= 0);
  char *first = sbrk(64), *second = sbrk(64);
  first[64] = 7;
  printf("%d\n", *second);
}

static void wide(void) {
  wchar_t text[12], *end;
  printf("%d ", swprintf(text, 12, L"%d-%ls-%s", 4, L"ab", "c"));
  printf("%ls %d ", text, (int)(wcsstr(text, L"ab") - text));
  printf("%ld ", wcstol(L" 42x", &end, 10));
  printf("%lc %g %d ", *end, wcstod(L"1.5e1", NULL), swprintf(text, 3, L"%d", 123));
  printf("%ls %zu\n", wcsncat(wcsncpy(text, L"xy", 4), L"zw", 1), wcsnlen(L"abc", 2));
}

static void numbers(void) {
  double complex (*functions[])(double complex) = {casin, cacos, catan, casinh, cacosh, catanh};
  double complex points[] = {__builtin_complex(half, 2.0), __builtin_complex(-3.0, -half), __builtin_complex(2.0, 0.0),
                             __builtin_complex(-2.0, -0.0)};
  for (int i = 0; i < 6; i++)
    for (int k = 0; k < 4; k++) {
      double complex z = functions[i](points[k]);
      printf("%.10g %.10g%c", creal(z), cimag(z), k == 3 ? '\n' : ' ');
    }
  int sign;
  unsigned short state[] = {1, 2, 3};
  printf("%.10g ", lgamma(-half));
  printf("%.10g ", lgamma_r(-3 * half, &sign));
  printf("%d %d %g ", signgam, sign, erand48(state));
  printf("%ld\n", jrand48(state));
}

static void locks(void) {
  pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
  printf("%d ", pthread_rwlock_trywrlock(&lock));
  printf("%d\n", pthread_rwlock_tryrdlock(&lock));
  struct triple { long a, b, c; } expected = {1, 2, 3}, next = {4, 5, 6};
  _Atomic struct triple shared;
  atomic_store(&shared, next);
  printf("%d ", atomic_compare_exchange_strong(&shared, &expected, next));
  next.c = 7;
  printf("%d ", atomic_compare_exchange_strong(&shared, &expected, next));
  expected = atomic_exchange(&shared, expected);
  next = atomic_load(&shared);
  printf("%ld %ld\n", expected.c, next.c);
}

static void semaphores(void) {
  sem_t semaphore;
  pthread_spinlock_t spin;
  sem_init(&semaphore, 0, 1);
  sem_wait(&semaphore);
  printf("%d ", sem_trywait(&semaphore));
  printf("%d ", errno);
  sem_post(&semaphore);
  printf("%d ", sem_trywait(&semaphore));
  pthread_spin_init(&spin, 0);
  pthread_spin_lock(&spin);
  printf("%d\n", pthread_spin_trylock(&spin));
}

static int differ(const void *a, const void *b) { return *(char *)a != *(char *)b; }

static void surroundings(void) {
  char name[256];
  struct termios terminal;
  struct tms usage;
  size_t count = 3;
  printf("%d %d %d ", gethostname(name, sizeof name), tcgetattr(1, &terminal), times(&usage) != -1);
  printf("%s %p\n", (char *)lfind("b", "abcd", &count, 1, differ), lfind("d", "abcd", &count, 1, differ));
}

static void farewell(int status, void *word) { printf("%s %d\n", (char *)word, status); }

int main(void) {
  for (int number = 0; number < 135; number++) puts(strerror(number));
  signals();
  calendar();
  files();
  wide();
  numbers();
  locks();
  semaphores();
  surroundings();
  on_exit(farewell, "bye");
  error(3, ENOENT, "last %s", "words");
}
