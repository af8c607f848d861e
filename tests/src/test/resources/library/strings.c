// Strings, memory, character classes, sorting and allocation.
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// Keeps the compiler from working out the answers itself.
static char *hide(const char *text) {
  char *volatile hidden = (char *)text;
  return hidden;
}
static int sign(int n) { return (n > 0) - (n < 0); }
static int by_length(const void *a, const void *b) {
  return (int)strlen(*(char **)a) - (int)strlen(*(char **)b);
}

int main(void) {
  char *text = hide("the quick, brown fox"), buffer[40], *rest;
  printf("%zu %zu %zu %zu\n", strlen(text), strnlen(text, 4), strspn(text, "eht"), strcspn(text, ",x"));
  printf("%s|%s|%s|%s|%s\n", strchr(text, 'o'), strrchr(text, 'o'), strstr(text, "ck"),
         strpbrk(text, "wb"), strcasestr(text, "FOX"));
  printf("%d %d %s|%s|%s\n", !strchr(text, 'z'), !*strchrnul(text, 'z'), (char *)memchr(text, 'q', 99),
         (char *)memrchr(text, ' ', 12), (char *)memmem(text, 20, "ro", 2));
  printf("%d %d %d %d %d\n", sign(strcmp(text, "the \xff")), sign(strncmp(text, "then", 3)),
         sign(strcasecmp(text, "THE")), sign(strncasecmp(text, "THF", 3)), sign(memcmp(text, "tha", 3)));
  strncpy(buffer, hide("ab"), 6);
  strncat(strcat(buffer, hide("cd")), text, 3);
  memmove(buffer + 1, buffer, (size_t)(stpcpy(buffer + 7, hide("!")) - buffer) + 1);
  puts(buffer);
  for (char *word = strtok(strcpy(buffer, text), " ,"); word; word = strtok(NULL, " ,")) puts(word);
  rest = strcpy(buffer, "a,,b");
  while (rest) printf("[%s]", strsep(&rest, ","));
  printf("%s %zu\n", strerror(ENOENT), wcslen(L"four"));

  unsigned hash = 0;
  for (int c = EOF; c < 256; c++) {
    int classes[] = {isalnum(c), isalpha(c), isblank(c), iscntrl(c), isdigit(c), isgraph(c), islower(c),
                     isprint(c), ispunct(c), isspace(c), isupper(c), isxdigit(c), (isalpha)(c)};
    for (int i = 0; i < 13; i++) hash = hash * 33 + !classes[i];
    hash = hash * 33 + tolower(c) + 3 * toupper(c);
  }
  printf("%u\n", hash);

  char *words[] = {"three", "a", "seven", "of", "eleven", "b"}, *key = "xx";
  qsort(words, 6, sizeof *words, by_length);
  for (int i = 0; i < 6; i++) printf("%s ", words[i]);
  puts(*(char **)bsearch(&key, words, 6, sizeof *words, by_length));

  char **list = calloc(2, sizeof *list);
  list[0] = strndup(text, 3);
  list = realloc(list, 1000 * sizeof *list);
  void *aligned = aligned_alloc(256, 256), *other;
  int status = posix_memalign(&other, 64, 10);
  printf("%s %d %d %d %d\n", list[0], !list[1], (int)((uintptr_t)aligned % 256), status,
         (int)((uintptr_t)other % 64));
  free(list[0]), free(list), free(aligned), free(other), free(NULL);

  printf("%d ", rand());
  srand(7);
  printf("%d ", rand());
  srand48(3);
  printf("%.17g %d %d\n", drand48(), div(-7, 2).rem, (int)ldiv(-7, 2).quot);
}
