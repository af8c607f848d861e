// One loop for each hot library routine. Natively, main prints each one's nanoseconds per step.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

struct Record { const char *name; long id; Record *next; int small; };
static char text[1025], copy[1025];
static Record records[8];
static volatile long sizes[] = {40, 1024, 4 * sizeof(Record)};
static void *volatile kept;
static char *volatile line;
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int sort_thousand(unsigned state) {
  int numbers[1000];
  for (int &n : numbers) n = (state = state * 1103515245 + 12345) >> 12;
  qsort(numbers, 1000, sizeof(int), ascending);
  return numbers[500];
}

static int throw_and_catch() {
  try { throw std::out_of_range("index"); } catch (const std::exception &error) { return *error.what(); }
}

#define ROUTINES(X) \
  X(malloc_free, (kept = malloc(32), free(kept), 0)) \
  X(memcpy_40, *(char *)memcpy(copy, line, sizes[0])) \
  X(memcpy_1k, *(char *)memcpy(copy, line, sizes[1])) \
  X(memcpy_pointers, (records[i & 3].name = text, kept = memcpy(records + 4, records, sizes[2]), 0)) \
  X(memset_1k, (kept = memset(copy, i, sizes[1]), 0)) \
  X(strlen_40, strlen(line + 984)) \
  X(strlen_1k, strlen(line)) \
  X(strcmp_40, strcmp(line + 984, line + 985)) \
  X(memcmp_40, memcmp(line, line + 1, sizes[0])) \
  X(qsort_1000, sort_thousand(i)) \
  X(snprintf_integer, snprintf(copy, 99, "%ld: %s", i, "text")) \
  X(snprintf_float, snprintf(copy, 99, "%.3f", i * 0.37)) \
  X(fputc, (i % 1000 || (rewind(file), 0), fputc('x', file))) \
  X(strtod, strtod(line = strcpy(copy, "1234.567"), nullptr)) \
  X(sqrt, sqrt(sizes[0] + i)) \
  X(sin, sin(i % 1000 * 0.01)) \
  X(exp, exp(i % 1000 * 0.01)) \
  X(pow, pow(i % 1000 + 1, 1.3)) \
  X(fmod, fmod(sizes[0] + i % 1000, 7.5)) \
  X(erf, erf(i % 1000 * 0.002)) \
  X(map_toggle, (map.erase(i * 37 % 1009) || map.emplace(i * 37 % 1009, 0).second)) \
  X(stream_integer, (i % 100 || (stream.str(""), 0), (stream << i << ' ').good())) \
  X(throw_catch, throw_and_catch()) \
  X(string_append, (string.size() > 500 ? string.erase(5) : string.append("word ")).size())

#define DEFINE(name, step) \
  extern "C" double loop_##name(long count) { \
    std::map<long, int> map; \
    std::string string; \
    std::ostringstream stream; \
    static FILE *file = fmemopen(copy, sizeof copy, "w"); \
    double total = 0; \
    line = (char *)memset(text, 'x', 1024); \
    for (long i = 0; i < count; i++) total += step; \
    return total; \
  }
ROUTINES(DEFINE)

static void report(const char *name, double (*volatile loop)(long)) {
  clock_t spent = 0;
  long count = 1;
  while (spent < CLOCKS_PER_SEC / 50) {
    clock_t start = clock();
    loop(count *= 2);
    spent = clock() - start;
  }
  printf("%s %.1f\n", name, spent * 1e9 / CLOCKS_PER_SEC / count);
}

int main() {
#define REPORT(name, step) report(#name, loop_##name);
  ROUTINES(REPORT)
}
