// Seeded random conversions through printf, scanf, strtod and strtol.
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state = 88172645463325252;
static uint64_t next(void) { return state ^= state << 13, state ^= state >> 7, state ^= state << 17; }
static int below(int bound) { return next() % bound; }
static char one_of(const char *choices) { return choices[below(strlen(choices))]; }

static double any_double(void) {
  uint64_t bits = next();
  double value;
  memcpy(&value, &bits, sizeof value);
  switch (below(4)) {
    case 0: return value;
    case 1: return (below(2001) - 1000) / 8.0;
    case 2: return (int64_t)bits * 1e-15;
    default: return (1 - 1e-7 * below(3)) * (below(2) ? 1e6 : 1e-4);
  }
}

// No "%#g": when rounding carries into the exponent, glibc drops the zeros that C asks for.
static void print_one(void) {
  char format[24] = "[%", *end = format + 2, kind = one_of("diuoxXfeEgGacs");
  for (int flags = below(3); flags; flags--) *end++ = one_of(strchr("cs", kind) ? "-" : strchr("diugG", kind) ? "-+ 0" : "-+ 0#");
  if (below(2)) end += sprintf(end, "%d", 1 + below(24));
  if (below(2) && kind != 'c') end += sprintf(end, ".%d", below(20));
  int integer = strchr("diuoxX", kind) != NULL, length = below(4);
  sprintf(end, "%s%c]\n", integer ? (const char *[]){"", "hh", "h", "l"}[length] : "", kind);
  printf("%.*s ", (int)strlen(format) - 1, format);
  long number = (long)next() >> below(64);
  if (kind == 's') printf(format, "some text" + below(10));
  else if (kind == 'c') printf(format, 33 + below(90));
  else if (integer) length == 3 ? printf(format, number) : printf(format, (int)number);
  else printf(format, any_double());
}

static void parse_one(void) {
  char text[32] = "", word[32] = "", *end;
  for (int i = 0, length = below(24); i < length; i++) text[i] = one_of(below(5) ? "0123456789" : below(2) ? "+-.e" : " xf0");
  errno = 0;
  double real = strtod(text, &end);
  printf("\"%s\" %a %d %d", text, real, (int)(end - text), errno);
  errno = 0;
  long whole = strtol(text, &end, (int[]){0, 8, 10, 16, 36}[below(5)]);
  printf(" %ld %d %d %a %lu", whole, (int)(end - text), errno, strtof(text, NULL), strtoul(text, NULL, 10));
  int first = 0, second = 0, used = 0, count = sscanf(text, "%4d%2[0-5e.]%3u%n", &first, word, &second, &used);
  printf(" %d %d %s %d %d\n", count, first, word, second, used);
}

int main(int argc, char **argv) {
  for (int i = argc > 1 ? atoi(argv[1]) : 1500; i > 0; i--) print_one(), parse_one();
}
