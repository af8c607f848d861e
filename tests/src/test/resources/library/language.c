// The corners of C that need more than plain loads, stores and calls.
#include <complex.h>
#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int Lanes __attribute__((vector_size(16)));
struct Header { unsigned version : 3, flags : 9; int delta : 5; uint64_t length : 40; };
struct __attribute__((packed)) Wire { char kind; uint32_t size; double value; };
struct Text { size_t length; char bytes[]; };
static _Thread_local int calls = 5;
static atomic_long counter;

__attribute__((constructor)) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }
static void release(struct Text **text) { free(*text); }

static long trace(int n) {
  long total = 0;
  for (int size = 1; size <= n; size++) {
    int square[size][size];
    for (int i = 0; i < size * size; i++) square[i / size][i % size] = i;
    for (int i = 0; i < size; i++) total += square[i][i];
  }
  return total + strlen(strcpy(__builtin_alloca(n), "abc"));
}

static int interpret(const unsigned char *code) {
  static void *const steps[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *steps[*code++];
add: value += *code++; goto *steps[*code++];
twice: value *= 2; goto *steps[*code++];
stop: return value;
}

static int odd(int n);
static int even(int n) { if (!n) return 1; __attribute__((musttail)) return odd(n - 1); }
static int odd(int n) { if (!n) return 0; __attribute__((musttail)) return even(n - 1); }

int main(int argc, char **argv) {
  struct Header header;
  header.version = 5, header.delta = -7 * argc, header.length = 1ULL << 39, header.flags = 300;
  struct Wire wire = {'w', 77, 0.5}, copy = wire;
  printf("%d %d %d %" PRIu64 " %u %g\n", header.version, header.flags, header.delta, (uint64_t)header.length, copy.size, copy.value);

  __attribute__((cleanup(release))) struct Text *text = malloc(sizeof *text + 6);
  text = (struct Text *)(((uintptr_t)text | 1) & ~(uintptr_t)1);
  memcpy(text->bytes, "tail.", text->length = 6);
  printf("%s %ld %d %d %d\n", text->bytes, trace(6 + argc), interpret((unsigned char[]){1, 20, 2, 1, 2, 0}), even(100001), ++calls);

  long expected = 0;
  atomic_compare_exchange_strong(&counter, &expected, 40);
  atomic_fetch_add(&counter, 2);
  atomic_thread_fence(memory_order_seq_cst);
  __asm__ volatile("" ::: "memory");
  __asm__ volatile("" : "+r"(expected));
  int product;
  printf("%ld %d %d\n", atomic_exchange(&counter, expected), __builtin_mul_overflow(argc << 20, 1 << 12, &product), __builtin_clzl(argc));

  unsigned __int128 big = ((unsigned __int128)0xfedcba9876543210 << 60) / (argc + 2);
  _BitInt(200) huge = ((_BitInt(200))argc << 170) % 1000000007;
  Lanes lanes = (Lanes){1, 2, 3, 4} * (argc + 2) >> 1;
  lanes = __builtin_shufflevector(lanes, lanes > 3, 3, 0, 7, 4);
  printf("%" PRIx64 " %g %d %d %d\n", (uint64_t)(big >> 40), (double)big, (int)huge, lanes[0], lanes[2]);

  double complex z = (3 + 4 * I) * argc, w = z * z / (1 - 2 * I);
  float complex f = (float complex)z * (float complex)w;
  printf("%g %.6f %.6f %g\n", cabs(z), carg(w), cimag(csqrt(w)), crealf(f));
  printf("%.6f %.6f %.6f %.6f %.6f\n", creal(cexp(z)), cimag(clog(w)), creal(cpow(z, 0.5 * I)), cimag(csin(z)), creal(ctanh(z)));
  _Float16 half = 0.1 * argc;
  __float128 quad = (__float128)argc / 3;
  printf("%.8f %.20Lf %.20Lf %d\n", (double)(half * half), (long double)(quad * quad), 1.0L / (6 + argc), fegetround() == FE_TONEAREST);
  return argv[argc] != NULL;
}
