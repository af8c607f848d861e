// Small numeric kernels that clang vectorizes, so that calibration sees vector code.
#include <math.h>
#include <stdint.h>

#define LOOP(name, T, body)                                                     \
  void name(T *restrict o, const T *restrict a, const T *restrict b, int n) {   \
    for (int i = 0; i < n; i++) o[i] = body;                                    \
  }
#define FOLD(name, R, T, step)                                                  \
  R name(const T *a, const T *b, int n) {                                       \
    R s = 0;                                                                    \
    for (int i = 0; i < n; i++) s = step;                                       \
    return s;                                                                   \
  }
#define PACK(name, T, lanes, body)                                              \
  void name(T *restrict o, const T *restrict a, const T *restrict b) {          \
    _Pragma("clang loop unroll(full)") for (int i = 0; i < lanes; i++) o[i] = body; \
  }

LOOP(axpy, float, 2.5f * a[i] + b[i])
LOOP(ratio, double, a[i] / (b[i] + 1))
LOOP(magnitude, float, fabsf(a[i] - b[i]))
LOOP(average, uint8_t, (a[i] + b[i] + 1) >> 1)
LOOP(blend, uint8_t, (a[i] * 77 + b[i] * 179) >> 8)
LOOP(saturate, uint8_t, a[i] + b[i] > 255 ? 255 : a[i] + b[i])
LOOP(fixed_multiply, int16_t, (a[i] * b[i]) >> 15)
LOOP(clamp, int32_t, a[i] < 0 ? 0 : a[i] > b[i] ? b[i] : a[i])
LOOP(scramble, uint32_t, (a[i] << 5 | a[i] >> 27) ^ b[i] * 2654435761u)
LOOP(wide_product, int64_t, a[i] * b[i] + 1)
LOOP(backwards, int32_t, a[n - 1 - i] - b[i])
LOOP(pairs, float, a[2 * i] + a[2 * i + 1])
LOOP(thirds, int32_t, a[i] / 3)
LOOP(truncated, float, (int)a[i] + (a[i] > b[i]))
FOLD(dot, int32_t, int16_t, s + a[i] * b[i])
FOLD(distance, int32_t, uint8_t, s + (a[i] > b[i] ? a[i] - b[i] : b[i] - a[i]))
FOLD(largest, int32_t, int32_t, a[i] > s ? a[i] : s)
FOLD(total, int64_t, int32_t, s + a[i])
FOLD(matches, int32_t, int8_t, s + (a[i] == b[i]))
FOLD(parity, uint64_t, uint64_t, s ^ (a[i] & b[i]))
FOLD(inner, double, double, s + a[i] * b[i])
PACK(add4, float, 4, a[i] + b[i] * b[i])
PACK(swap4, double, 4, a[i ^ 1] - b[i])
PACK(shift8, int32_t, 8, (a[i] + b[i]) >> 3)
PACK(least16, int16_t, 16, a[i] < b[i] ? a[i] : b[i])
PACK(scale4, float, 4, a[i] * b[0] + b[1])
PACK(matrix, float, 16,
     a[i & 12] * b[i & 3] + a[(i & 12) + 1] * b[(i & 3) + 4] +
         a[(i & 12) + 2] * b[(i & 3) + 8] + a[(i & 12) + 3] * b[(i & 3) + 12])
