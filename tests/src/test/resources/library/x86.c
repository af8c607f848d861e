// The x86 intrinsics past SSE2, on lanes that include NaN, infinity and zeros of both signs.
#include <immintrin.h>
#include <math.h>
#include <stdio.h>

#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)

static volatile __m256 a = {1.5, -0.0, NAN, 2.5, -3e9, 1e-8, 3e9, -7.5};
static volatile __m256 b = {-1, 0.0, 4, 0.25, INFINITY, 1, -2, -NAN};

static void print(__m256i lanes) {
  for (int i = 0; i < 4; i++) printf("%016llx%c", lanes[i], i == 3 ? '\n' : ' ');
}

int main(void) {
  print((__m256i)_mm256_max_ps(a, b));
  print((__m256i)_mm256_min_pd((__m256d)a, (__m256d)b));
  print((__m256i)_mm256_hadd_ps(a, b));
  print((__m256i)_mm256_hsub_pd((__m256d)a, (__m256d)b));
  print((__m256i)_mm256_blendv_ps(a, b, a));
  print((__m256i)_mm256_blendv_pd((__m256d)a, (__m256d)b, (__m256d)b));
  print(_mm256_blendv_epi8((__m256i)a, (__m256i)b, (__m256i)b));
  print(_mm256_shuffle_epi8((__m256i)a, (__m256i)b));
  print(_mm256_cvtps_epi32(a));
  print(_mm256_cvttps_epi32(a));
}

#pragma clang attribute pop
