// Variadic calls and the sizes of C's types. It needs no headers, so it compiles for any target.
#include <stdarg.h>
#include <stddef.h>

int printf(const char *, ...);
int vprintf(const char *, va_list);
int vsnprintf(char *, size_t, const char *, va_list);
int sscanf(const char *, const char *, ...);
long long strtoll(const char *, char **, int);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *malloc(size_t);
void *realloc(void *, size_t);
void free(void *);

struct Small { char tag; short count; };
struct Pair { double weight; long long id; };
struct Floats { float x, y, z; };
struct Large { long long cells[5]; const char *name; };

__attribute__((noinline)) static void describe(const char *kinds, ...) {
  va_list list, again;
  va_start(list, kinds);
  va_copy(again, list);
  for (const char *kind = kinds; *kind; kind++) {
    switch (*kind) {
      case 'i': printf("%d ", va_arg(list, int)); break;
      case 'l': printf("%lld ", va_arg(list, long long)); break;
      case 'd': printf("%g ", va_arg(list, double)); break;
      case 'L': printf("%Lg ", va_arg(list, long double)); break;
      case 's': printf("%s ", va_arg(list, const char *)); break;
      case 'S': { struct Small s = va_arg(list, struct Small); printf("%c%d ", s.tag, s.count); break; }
      case 'P': { struct Pair p = va_arg(list, struct Pair); printf("%g:%lld ", p.weight, p.id); break; }
      case 'F': { struct Floats f = va_arg(list, struct Floats); printf("%g,%g,%g ", f.x, f.y, f.z); break; }
      case 'B': { struct Large b = va_arg(list, struct Large); printf("%s=%lld ", b.name, b.cells[4]); }
    }
  }
  printf("| %d\n", va_arg(again, int));
  va_end(again);
  va_end(list);
}

__attribute__((noinline)) static void twice(const char *format, ...) {
  char text[80];
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
  va_start(list, format);
  int length = vsnprintf(text, sizeof text, format, list);
  va_end(list);
  printf("%d %s", length, text);
}

static int by_first_letter(const void *a, const void *b) { return **(char **)a - **(char **)b; }

int main(void) {
  describe("ildsil", -1, 1LL << 40, 2.5, "text", 'x', -5LL);
  describe("iiiiiiiiidddddddddd", 1, 2, 3, 4, 5, 6, 7, 8, 9, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1.);
  describe("iSPiFBLi", 7, (struct Small){'q', -300}, (struct Pair){.25, 99}, 8, (struct Floats){1, 2, 3},
           (struct Large){{1, 2, 3, 4, 5}, "large"}, 1.25L, 9);
  twice("%d %lld %c %.2f %s %zu %ld\n", -3, -1LL << 35, 'c', 1.005, "s", (size_t)77, -9L);

  short narrow;
  long word;
  double real;
  int count = sscanf("-12 34 5.5", "%hd %ld %lf", &narrow, &word, &real);
  printf("%d %d %ld %g %lld\n", count, narrow, word, real, strtoll("-0x123456789a", NULL, 0));
  const char **names = malloc(2 * sizeof *names);
  names[0] = "pear", names[1] = "fig";
  names = realloc(names, 3 * sizeof *names);
  names[2] = "apple";
  qsort(names, 3, sizeof *names, by_first_letter);
  printf("%s %s %s\n", names[0], names[1], names[2]);
  free(names);
}
