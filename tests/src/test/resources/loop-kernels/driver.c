// Runs each kernel at several sizes and prints a hash of all that it did. KERNELS lists them: K(copy) K(fill) ...
#include <stdint.h>
#include <stdio.h>

#define K(name) long name(void *, void *, void *, int);
KERNELS
#undef K

enum { WORDS = 4400 };
static uint64_t arrays[3][WORDS];

static void run(const char *name, long (*kernel)(void *, void *, void *, int)) {
  static const int sizes[] = {0, 1, 5, 18, 39, 64};
  uint64_t hash = 0, state = 1;
  // With these bits clear, no float or double is a NaN, whose payload could depend on operand order.
  for (int k = 0; k < 3; k++)
    for (int i = 0; i < WORDS; i++) arrays[k][i] = (state = state * 6364136223846793005u + 1) >> 7 & 0x3fffffff3fffffff;
  for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) hash = hash * 31 + kernel(arrays[0], arrays[1], arrays[2], sizes[s]);
  for (int k = 0; k < 3; k++)
    for (int i = 0; i < WORDS; i++) hash = hash * 31 + arrays[k][i];
  printf("%s %016llx\n", name, (unsigned long long)hash);
}

int main(void) {
#define K(name) run(#name, name);
  KERNELS
}
