// The printf family, over a grid of flags, widths, precisions and edge values.
#define _GNU_SOURCE
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#define COUNT(array) (sizeof array / sizeof *array)

static void twice(const char *format, ...) {
  va_list first, second;
  va_start(first, format);
  va_copy(second, first);
  char text[vsnprintf(NULL, 0, format, first) + 1];
  vsprintf(text, format, second);
  va_end(second);
  va_end(first);
  puts(text);
}

int main(void) {
  const char *shapes[] = {"", "#", "+12", "-12.3", " 012", ".0", "#.0", "#014.5", ".17"};
  double reals[] = {0, -0.0, 1, 0.5, 2.5, -0.15, 9.9999999, 123456789, 1e-5, 1e21, 5e-324,
                    1.999999, 100000, INFINITY, -INFINITY, NAN, DBL_MIN};
  long integers[] = {0, 1, -1, 255, INT_MIN, LONG_MAX, LONG_MIN};
  char format[32];
  for (size_t s = 0; s < COUNT(shapes); s++) {
    for (const char *c = "feEgGa"; *c; c++)
      for (size_t i = 0; i < COUNT(reals); i++) {
        sprintf(format, "%%%s%c|%%%sL%c\n", shapes[s], *c, shapes[s], *c);
        printf(format, reals[i], isnan(reals[i]) ? 0 : (long double)reals[i] / 3);
      }
    for (const char *c = "duoxX"; *c; c++)
      for (size_t i = 0; i < COUNT(integers); i++) {
        snprintf(format, sizeof format, "%%%sl%c|%%%s%c|%%hh%c\n", shapes[s], *c, shapes[s], *c, *c);
        printf(format, integers[i], (int)integers[i], (int)integers[i]);
      }
  }
  char unterminated[3] = {'a', 'b', 'c'}, small[4], *allocated;
  int written;
  printf("%.3s|%-6s|%*s|%.*s|%5c|%%|%p|%ls%n\n", unterminated, "x", -4, "y", 1, "zz", 'q', NULL,
         L"wide", &written);
  printf("%2$s %1$d %2$s\n", written, "numbered");
  printf("%zu %td %jd %hd %f\n", sizeof(int), (ptrdiff_t)-3, INTMAX_MIN, 70000, DBL_MAX);
  printf("%d %s\n", snprintf(small, sizeof small, "%d", 1234567), small);
  if (asprintf(&allocated, "%Lg %La", LDBL_MAX, LDBL_MIN) > 0) puts(allocated);
  free(allocated);
  twice("%d %d %d %d %d %d %ld %s %g %g %g %g %g %g %g %g %g %Lg", 1, 2, 3, 4, 5, 6, 7L, "eight",
        1., 2., 3., 4., 5., 6., 7., 8., 9., 10.L);
}
