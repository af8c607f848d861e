// What command-line tools use beyond standard C: options, paths, directories and wide characters.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

extern char **environ;

static void options(void) {
  char *words[] = {"tool", "-vn3", "input", "--level", "7", "-x", "--name=a", "--qui", "-o", "out", "--", "-v", NULL};
  int quiet = 0, index = -1, count = 12;
  struct option longs[] = {{"level", required_argument, NULL, 'l'}, {"name", optional_argument, NULL, 'N'},
                           {"quiet", no_argument, &quiet, 1}, {0}};
  opterr = 0;
  for (int c; (c = getopt_long(count, words, "vn:o:", longs, &index)) != -1;)
    printf("%c %s %d; ", c ? c : '0', c == '?' ? (char[]){optopt, 0} : optarg ? optarg : "-", index);
  printf("%d: %s %s\n", quiet, words[optind], words[optind + 1]);
  optind = 1;
  char *missing[] = {"tool", "-a", "-b", NULL};
  for (int c; (c = getopt(3, missing, ":ab:")) != -1;) printf("%c ", c);
  printf("%d\n", optind);
}

static void files(void) {
  struct stat facts;
  mkdir("nest", 0777);
  int descriptor = open("nest/data", O_RDWR | O_CREAT, 0666);
  dprintf(descriptor, "0123456789");
  char part[4] = "";
  printf("%zd ", pwrite(descriptor, "ab", 2, 4));
  printf("%zd %s ", pread(descriptor, part, 3, 3), part);
  printf("%d ", ftruncate(descriptor, 7) | fsync(descriptor));
  fstat(descriptor, &facts);
  printf("%ld %d ", (long)facts.st_size, S_ISREG(facts.st_mode));
  close(descriptor);
  stat("nest", &facts);
  printf("%d ", S_ISDIR(facts.st_mode));
  printf("%d\n", stat("nest/none", &facts) ? errno : 0);
  DIR *listing = opendir("nest");
  for (struct dirent *entry; (entry = readdir(listing));)
    if (entry->d_name[0] != '.') printf("%s %d\n", entry->d_name, entry->d_type == DT_REG);
  closedir(listing);
  char pattern[] = "nest/scratchXXXXXX", here[PATH_MAX];
  close(mkstemp(pattern));
  printf("%d %d\n", unlink(pattern) | unlink("nest/data") | rmdir("nest"), getcwd(here, sizeof here) != NULL);
  printf("%s %s\n", basename((char[]){"/usr/lib/"}), dirname((char[]){"/usr/lib/x"}));
}

static void memory_streams(void) {
  char *text, source[] = "12 monkeys";
  size_t size;
  int count;
  FILE *in = fmemopen(source, strlen(source), "r"), *out = open_memstream(&text, &size);
  if (fscanf(in, "%d ", &count) == 1) fprintf(out, "%d %c", count * 2, getc(in));
  fclose(in);
  fclose(out);
  printf("%s %zu\n", text, size);
  free(text);
}

static void wide(void) {
  wchar_t text[32];
  char back[32];
  printf("%zu ", mbstowcs(text, "Wide text", 32));
  wcscat(text, L"!");
  text[1] = towupper(text[1]);
  printf("%zu ", wcstombs(back, wcschr(text, L'I'), sizeof back));
  printf("%s %d %d %ls\n", back, !!iswalpha(text[0]), !!iswspace(text[0]), wcsrchr(text, L't'));
}

int main(void) {
  options();
  files();
  memory_streams();
  wide();
  struct rusage usage;
  unsigned seed = 7;
  setenv("ONE", "1", 1);
  int found = 0;
  for (char **entry = environ; *entry; entry++) found += !strcmp(*entry, "ONE=1");
  printf("%d %d %d\n", found, getrusage(RUSAGE_SELF, &usage) || usage.ru_utime.tv_sec < 0, rand_r(&seed));
}
