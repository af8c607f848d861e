// Numbers from text: the strto and scanf families.
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const char *texts[] = {"", " +", "12abc", "-0x1F", "0x", "0777", "9223372036854775808",
      "-9223372036854775809", "18446744073709551616", "1e", "1e+3x", ".5", ".", "0x1.8p1", "0x.p1",
      "infinit", "-INFINITY", "nan(", "1e309", "4.9e-324", "2e-324", "1e-5000", "1e99999999999",
      "0e99999999999", "16777217", "9007199254740993", "0.1", "1.17549435e-38", "0x1p-1074"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    char *end;
#define SHOW(format, call) errno = 0, printf(format, call), printf(":%td:%d ", end - texts[i], errno)
    SHOW("%ld", strtol(texts[i], &end, 0));
    SHOW("%llu", strtoull(texts[i], &end, 10));
    SHOW("%jd", strtoimax(texts[i], &end, 36));
    SHOW("%a", strtod(texts[i], &end));
    SHOW("%a", strtof(texts[i], &end));
    SHOW("%La", strtold(texts[i], &end));
    puts(texts[i]);
  }
  printf("%d %ld %g\n", atoi(" -42x"), atol("77"), atof("1.5e2"));

  int a = 0, b = 0, used = 0;
  unsigned char byte;
  float single;
  double real;
  char word[8], set[8], pair[2];
  int n = sscanf("12, 0x1f 300 1.5 -2e3 hello-world]x", "%d ,%i%hhu%f%lf%5s-%[]a-z]%n", &a, &b, &byte,
                 &single, &real, word, set, &used);
  printf("%d %d %d %d %g %g %s %s %d\n", n, a, b, byte, single, real, word, set, used);
  n = sscanf("12345% ab;", "%2d%*d%% %2c%[^\n]", &a, pair, set);
  printf("%d %d %.2s %s\n", n, a, pair, set);
  printf("%d %d %d\n", sscanf("  ", "%d", &a), sscanf("x", "%d", &a), sscanf("1", "%d%d", &a, &b));

  const char *partial[] = {"nan(12)x", "-NANx", "nan(0x7)", "nan(abc)", "na", "infin", "infinityx", "infe",
                           "1e+x", "1ex", "1e2e", "0x", "0xg", "0x1p", "0xep-", "-"};
  for (size_t i = 0; i < sizeof partial / sizeof *partial; i++) {
    union { double real; unsigned long long bits; } scanned = {7}, parsed = {strtod(partial[i], NULL)};
    used = -1;
    n = sscanf(partial[i], "%lf%n", &scanned.real, &used);
    printf("%s: %d %d %llx %llx\n", partial[i], n, used, scanned.bits, parsed.bits);
  }
}
