// math.h in the three precisions. Transcendental results are printed short of their last bits.
#define _GNU_SOURCE
#include <errno.h>
#include <math.h>
#include <stdio.h>

static void show(int digits, long double value) {
  printf(isnan(value) ? " nan" : " %.*Lg", digits, value);
}
#define EACH(name, ...)                                                              \
  printf("%s", #name);                                                               \
  for (int i = 0; i < 9; i++) {                                                      \
    double x = inputs[i];                                                            \
    errno = 0, show(13, name(__VA_ARGS__)), printf("/%d", errno);                    \
    show(4, name##f(__VA_ARGS__)), show(16, name##l(__VA_ARGS__));                   \
  }                                                                                  \
  puts("");

static volatile double inputs[] = {0, 0.3, -0.75, 1, 2.5, -3.5, 17, 1000, INFINITY};

int main(void) {
  EACH(sin, x) EACH(cos, x) EACH(tan, x) EACH(asin, x) EACH(acos, x) EACH(atan, x)
  EACH(sinh, x) EACH(cosh, x) EACH(tanh, x) EACH(asinh, x) EACH(acosh, x) EACH(atanh, x)
  EACH(exp, x) EACH(exp2, x) EACH(exp10, x) EACH(expm1, x) EACH(log, x) EACH(log2, x)
  EACH(log10, x) EACH(log1p, x) EACH(cbrt, x) EACH(erf, x) EACH(tgamma, x) EACH(lgamma, x)
  EACH(pow, x, 1.7) EACH(atan2, x, -2) EACH(hypot, x, 3) EACH(sqrt, x) EACH(fmod, x, 0.7)
  EACH(remainder, x, 2) EACH(floor, x) EACH(ceil, x) EACH(trunc, x) EACH(round, x) EACH(rint, x)
  EACH(fmin, x, 1) EACH(fmax, x, NAN) EACH(fdim, x, 1) EACH(copysign, 2, x) EACH(fma, x, 3, 1)
  EACH(ldexp, x, 5) EACH(nextafter, x + 5, 4) EACH(logb, x) EACH(fabs, x)
  for (int i = 1; i < 8; i++) {
    double x = inputs[i], whole, sine, cosine;
    int exponent, quotient;
    double fraction = frexp(x, &exponent), part = modf(x, &whole), rest = remquo(x, 0.25, &quotient);
    sincos(x, &sine, &cosine);
    printf("%a %d %a %a %ld %lld %d %.13g %.13g %a %d %.13g\n", fraction, exponent, part, whole, lround(x),
           llrint(x), ilogb(x), sine, cosine, rest, quotient % 8, erfc(x));
  }
}
