// Loops of the kinds that programs spend their time in. Each takes three arrays and a size of at most 64.
// No header is included, so the file compiles for any target.
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef __SIZE_TYPE__ size_t;
typedef struct { float x, y, z; } point;
typedef struct { int key; short tag; u8 flags; long weight; int spare[3]; } item;

#define KERNEL(name, T, ...)                          \
  long name(void *pa, void *pb, void *pc, int n) {    \
    T *a = pa, *b = pb, *c = pc;                      \
    __VA_ARGS__                                       \
    return 0;                                         \
  }

KERNEL(copy, int, for (int i = 0; i < n; i++) a[i] = b[i];)
KERNEL(fill, short, for (int i = 0; i < n; i++) a[i] = 7;)
KERNEL(iota, int, for (int i = 0; i < n; i++) a[i] = i;)
KERNEL(sum, u32, u32 s = 0; for (int i = 0; i < n; i++) s += a[i]; return s;)
KERNEL(dot, float, float s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; c[0] = s;)
KERNEL(saxpy, float, float k = c[0]; for (int i = 0; i < n; i++) a[i] += k * b[i];)
KERNEL(triad, double, for (size_t i = 0; i < (size_t)n; i++) a[i] = b[i] + 3 * c[i];)
KERNEL(backwards, u32, for (int i = n - 1; i >= 0; i--) a[i] = b[i] + 1;)
KERNEL(reverse, int, for (int i = 0, j = n - 1; i < j; i++, j--) { int t = a[i]; a[i] = a[j]; a[j] = t; })
KERNEL(mirror, u16, for (int i = 0; i < n; i++) a[i] = b[n - 1 - i];)
KERNEL(widen_bytes, u8, int *out = pb; for (int i = 0; i < n; i++) out[i] = a[i];)
KERNEL(decimate, int, for (int i = 0; i < n; i++) a[i] = b[2 * i];)
KERNEL(stride_three, u32, for (int i = 0; i < 3 * n; i += 3) a[i] = b[i] ^ c[i];)
KERNEL(variable_stride, u32, u32 s = 0; for (int i = 0; i < n; i++) s += a[i * n]; return s;)
KERNEL(prefix_sum, u32, for (int i = 1; i < n; i++) a[i] += a[i - 1];)
KERNEL(stencil, float, for (int i = 1; i < n - 1; i++) a[i] = b[i - 1] + 2 * b[i] + b[i + 1];)
KERNEL(stencil_2d, u32,
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++)
      a[y * n + x] = b[(y - 1) * n + x] + b[(y + 1) * n + x] + b[y * n + x - 1] + b[y * n + x + 1];)
KERNEL(matmul, double,
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double s = 0;
      for (int k = 0; k < n; k++) s += b[i * n + k] * c[k * n + j];
      a[i * n + j] = s;
    })
KERNEL(matvec, u32,
  for (int i = 0; i < n; i++) {
    u32 s = 0;
    for (int j = 0; j < n; j++) s += b[i * n + j] * c[j];
    a[i] = s;
  })
KERNEL(transpose, int, for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[j * n + i] = b[i * n + j];)
KERNEL(triangle, u32, u32 s = 0; for (int i = 0; i < n; i++) for (int j = 0; j <= i; j++) s += a[i * 64 + j]; return s;)
KERNEL(fir, short,
  for (int i = 0; i < n; i++) {
    int s = 0;
    for (int k = 0; k < n / 2; k++) s += (b[i + k] >> 4) * (c[k] >> 4);
    a[i] = s >> 8;
  })
KERNEL(convolve, u32, for (int i = 0; i < n; i++) for (int k = 0; k <= i; k++) a[i] += b[k] * c[i - k];)
KERNEL(histogram, u8, u32 *bins = pb; for (int i = 0; i < n; i++) bins[a[i]]++;)
KERNEL(gather, int, u8 *index = pc; for (int i = 0; i < n; i++) a[i] = b[index[i]];)
KERNEL(arg_max, int, int best = 0; for (int i = 1; i < n; i++) if (a[i] > a[best]) best = i; return best;)
KERNEL(find, int, for (int i = 0; i < n; i++) if (a[i] == b[0]) return i; return -1;)
KERNEL(mismatch, u8, int i = 0; while (i < n && (a[i] | 1) != 0xff - b[i]) i++; return i;)
KERNEL(string_length, u8, a[n] = 0; size_t i = 0; while (a[i]) i++; return i;)
KERNEL(filter, int, int kept = 0; for (int i = 0; i < n; i++) if (b[i] & 1) a[kept++] = b[i]; return kept;)
KERNEL(pointer_walk, u32, u32 h = 0; for (u32 *p = a, *end = a + n; p != end; p++) h = h * 31 + *p; return h;)
KERNEL(count_down, u8, while (n--) *a++ = *b++ ^ *c++;)
KERNEL(rgb_to_gray, u8, for (int i = 0; i < n; i++) a[i] = (77 * b[3 * i] + 150 * b[3 * i + 1] + 29 * b[3 * i + 2]) >> 8;)
KERNEL(rgb_to_rgba, u8,
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < 3; k++) a[4 * i + k] = b[3 * i + k];
    a[4 * i + 3] = 255;
  })
KERNEL(move_points, point, for (int i = 0; i < n; i++) { a[i].x += b[i].x; a[i].y += b[i].y; a[i].z += b[i].z; })
KERNEL(scan_items, item, u32 s = 0; for (int i = 0; i < n; i++) if (a[i].flags & 2) s += a[i].key ^ a[i].tag; return s;)
KERNEL(insertion_sort, int,
  for (int i = 1; i < n; i++) {
    int v = a[i], j = i;
    for (; j > 0 && a[j - 1] > v; j--) a[j] = a[j - 1];
    a[j] = v;
  })
KERNEL(bubble_sort, short,
  for (int i = 0; i < n; i++)
    for (int j = 0; j + 1 < n - i; j++)
      if (a[j] > a[j + 1]) { short t = a[j]; a[j] = a[j + 1]; a[j + 1] = t; })
KERNEL(edit_distance, u16,
  u8 *s = pc;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++) {
      int up = a[(i - 1) * 65 + j] + 1, left = a[i * 65 + j - 1] + 1;
      int across = a[(i - 1) * 65 + j - 1] + (s[i] != s[64 + j]);
      int least = up < left ? up : left;
      a[i * 65 + j] = least < across ? least : across;
    })
KERNEL(sieve, u8, for (int i = 2; i < n; i++) for (int j = 2 * i; j < 16 * n; j += i) a[j] = 1;)
KERNEL(crc, u8,
  u32 r = ~0u;
  for (int i = 0; i < n; i++) {
    r ^= a[i];
    for (int k = 0; k < 8; k++) r = r >> 1 ^ (0xedb88320 & -(r & 1));
  }
  return r;)
KERNEL(long_add, u32, u64 carry = 0; for (int i = 0; i < n; i++) { carry += (u64)b[i] + c[i]; a[i] = carry; carry >>= 32; })
KERNEL(horner, double, double r = 0; for (int i = n; i > 0; i--) r = r * 0.5 + a[i - 1]; b[0] = r;)
KERNEL(ramp, int, for (int i = 0; i < n; i++) a[i] = 5 * i + n * i + 3;)
KERNEL(unsigned_index, u32, for (u32 i = 0; i < (u32)n; i++) a[i] = b[i] + c[i];)
KERNEL(series, int, int s = 0; for (int i = 0; i < n; i++) s += 3 * i + 1; return s;)
KERNEL(many_rows, u32,
  for (int i = 0; i < n; i++)
    a[i] = b[i] + b[n + i] + b[2 * n + i] + b[3 * n + i] + b[4 * n + i] + b[5 * n + i] + b[6 * n + i]
         + c[i] + c[n + i] + c[2 * n + i] + c[3 * n + i] + c[4 * n + i] + c[5 * n + i] + c[6 * n + i];)
KERNEL(butterfly, u32,
  for (int half = 1; half < n; half *= 2)
    for (int start = 0; start < n; start += 2 * half)
      for (int k = 0; k < half; k++) {
        u32 x = a[start + k], y = a[start + k + half];
        a[start + k] = x + y;
        a[start + k + half] = x - y;
      })
KERNEL(scale_back, double, for (int i = n - 1; i >= 0; i--) a[i] = 0.5 * b[i];)
KERNEL(column_sums, u16, for (int x = 0; x < n; x++) { u32 s = 0; for (int y = 0; y < n; y++) s += b[y * n + x]; a[x] = s; })
KERNEL(complex_mul, float, for (int i = 0; i < n; i++) {
  float re = b[2 * i] * c[2 * i] - b[2 * i + 1] * c[2 * i + 1];
  a[2 * i + 1] = b[2 * i] * c[2 * i + 1] + b[2 * i + 1] * c[2 * i];
  a[2 * i] = re;
})
KERNEL(interleave, short, for (int i = 0; i < n; i++) { a[2 * i] = b[i]; a[2 * i + 1] = c[i]; })
KERNEL(abs_diff, signed char, int s = 0; for (int i = 0; i < n; i++) { int d = b[i] - c[i]; s += d < 0 ? -d : d; } return s;)
KERNEL(string_copy, char, b[n] = 0; int i = 0; while ((a[i] = b[i])) i++; return i;)
KERNEL(trim_right, u8, while (n > 0 && a[n - 1] < 200) n--; return n;)
KERNEL(run_lengths, u8, int runs = 0; for (int i = 0; i < n; runs++) {
  int start = i;
  while (++i < n && (b[i] ^ b[start]) < 128) {}
  a[runs] = i - start;
} return runs;)
KERNEL(window_sum, u32, u32 s = 0; for (int i = 0; i < n; i++) { s += b[i + 8] - b[i]; a[i] = s; })
KERNEL(rotate_image, u8, for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) a[x * n + n - 1 - y] = b[y * n + x];)
KERNEL(diagonal, double, double s = 0; for (int i = 0; i < n; i++) s += b[i * n + i]; a[0] = s;)
KERNEL(shift_left, u64, for (int i = n; i > 0; i--) a[i] = a[i] << 3 | a[i - 1] >> 61;)
KERNEL(scale_digits, u32, u64 carry = 1; for (int i = 0; i < n; i++) { carry += (u64)b[i] * 1000003; a[i] = carry; carry >>= 32; })
KERNEL(knapsack, u16, for (int k = 1; k < n; k++) for (int w = 2 * n; w >= k; w--) { int v = a[w - k] + b[k]; if (v > a[w]) a[w] = v; })
KERNEL(adler, u8, u32 low = 1, high = 0; for (size_t i = 0; i < (size_t)n; i++) { low += a[i]; high += low; } return high << 16 ^ low;)
KERNEL(forward_solve, float, for (int i = 0; i < n; i++) { float s = c[i]; for (int j = 0; j < i; j++) s -= 0.01f * b[i * 64 + j] * a[j]; a[i] = s; })
KERNEL(differences, short, for (int i = 0; i < n; i++) a[i] = b[i + 1] - b[i];)
KERNEL(unpack_nibbles, u8, for (int i = 0; i < n; i++) { a[2 * i] = b[i] >> 4; a[2 * i + 1] = b[i] & 15; })
KERNEL(last_match, int, for (int i = n - 1; i >= 0; i--) if ((a[i] & 15) == 3) return i; return -1;)
KERNEL(blend, u8, for (int i = 0; i < n; i++) a[i] = (a[i] * c[i] + b[i] * (255 - c[i])) >> 8;)
KERNEL(smooth, double, for (int i = 2; i < n; i++) a[i] = 0.25 * (b[i - 2] + b[i + 2]);)
KERNEL(swap_rows, int, for (int j = 0; j < n; j++) { int t = a[j]; a[j] = a[n * 3 + j]; a[n * 3 + j] = t; })
KERNEL(count_above, u16, int count = 0; for (int i = 0; i < n; i += 2) count += a[i] > a[i + 1]; return count;)
KERNEL(merge, u32, int i = 0, j = 0, k = 0; while (i < n && j < n) a[k++] = b[i] < c[j] ? b[i++] : c[j++]; return k;)
KERNEL(row_max, short, for (int y = 0; y < n; y++) { short m = -32768; for (int x = 0; x < n; x++) m = b[y * 64 + x] > m ? b[y * 64 + x] : m; a[y] = m; })
KERNEL(compare_back, u32, for (int i = n; i-- > 0;) if ((a[i] ^ b[i]) % 16 == 0) return i; return -1;)
KERNEL(upsample, float, for (int i = 0; i < n; i++) { a[2 * i] = b[i]; a[2 * i + 1] = 0.5f * (b[i] + b[i + 1]); })
KERNEL(checksum_pairs, u8, u32 s = 0; u8 *p = a; while (n > 1) { s += p[0] << 8 | p[1]; p += 2; n -= 2; } return s;)
KERNEL(scatter, int, u8 *index = pc; for (int i = 0; i < n; i++) a[index[i]] = b[i];)
KERNEL(outer_product, float, for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i * n + j] = b[i] * c[j];)
KERNEL(pascal, u32, for (int i = 1; i < n; i++) for (int j = i; j > 0; j--) a[j] += a[j - 1];)
KERNEL(decode_base64, u8, for (int i = 0, k = 0; i + 3 < n; i += 4, k += 3) {
  u32 v = b[i] << 18 | b[i + 1] << 12 | b[i + 2] << 6 | b[i + 3];
  a[k] = v >> 16; a[k + 1] = v >> 8; a[k + 2] = v;
})
KERNEL(unique, u8, int kept = 1; for (int i = 1; i < n; i++) if ((a[i] ^ a[kept - 1]) & 3) a[kept++] = a[i]; return kept;)
KERNEL(weigh_items, item, u32 s = 0; for (item *p = a + n; p > a;) s += (u32)(--p)->weight; return s;)
KERNEL(skip_spaces, u8, a[n] = 255; u8 *p = a; while (*p < 240) p++; return p - a;)
KERNEL(biquad, float, float z1 = 0, z2 = 0; for (int i = 0; i < n; i++) { float y = 0.2f * b[i] + z1; z1 = z2 - 0.3f * y; z2 = 0.1f * b[i]; a[i] = y; })
KERNEL(selection_sort, u16, for (int i = 0; i + 1 < n; i++) {
  int least = i;
  for (int j = i + 1; j < n; j++) if (a[j] < a[least]) least = j;
  u16 t = a[i]; a[i] = a[least]; a[least] = t;
})
KERNEL(xor_words, u64, for (u32 i = 0; i != (u32)n; i++) a[i] ^= b[i];)
KERNEL(flip_rows, u8, for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) a[y * n + x] = b[(n - 1 - y) * n + x];)
KERNEL(every_fifth, double, double s = 0; for (int i = 4; i <= 5 * n; i += 5) s += a[i]; b[0] = s;)
KERNEL(move_up, u8, u8 *from = a + n, *to = from + 3; while (from != a) *--to = *--from;)
KERNEL(compare_strings, u8, a[n] = 0; while (*a && (*a & 1) == (*b & 1)) a++, b++; return *a - *b;)
KERNEL(fnv, u8, u32 h = 2166136261u; for (size_t i = 0; i < (size_t)n; i++) h = (h ^ a[i]) * 16777619; return h;)
KERNEL(binary_digits, u8, int k = 0; for (u32 v = n * 977; v; v >>= 1) a[k++] = '0' + (v & 1); return k;)
KERNEL(clamp, short, for (int i = 0; i < n; i++) { if (a[i] > 900) a[i] = 900; else if (a[i] < -900) a[i] = -900; })
KERNEL(eliminate, double, for (int k = 0; k < n / 4; k++) for (int i = k + 1; i < n / 4; i++) for (int j = k; j < n / 4; j++)
  a[i * n + j] -= 0.125 * a[k * n + j];)
KERNEL(pool, u16, for (int y = 0; y < n / 2; y++) for (int x = 0; x < n / 2; x++)
  a[y * 32 + x] = (b[2 * y * n + 2 * x] + b[2 * y * n + 2 * x + 1] + b[(2 * y + 1) * n + 2 * x] + b[(2 * y + 1) * n + 2 * x + 1]) / 4;)
KERNEL(sparse_rows, u32, u8 *column = pc; for (int r = 0; r < n; r++) { u32 s = 0; for (int k = 3 * r; k < 3 * r + column[r] % 9; k++) s += b[k] * b[column[k]]; a[r] = s; })
KERNEL(fibonacci, u64, a[0] = a[1] = 1; for (int i = 2; i <= n; i++) a[i] = a[i - 1] + a[i - 2];)
KERNEL(palindrome, u8, for (int i = 0; i < n / 2; i++) if ((a[i] ^ a[n - 1 - i]) > 250) return 0; return 1;)
KERNEL(ring_copy, int, for (int i = 0; i < n; i++) a[(i + 5) & 63] = b[i];)
KERNEL(norms, point, float *out = pc; for (int i = 0; i < n; i++) out[i] = a[i].x * a[i].x + a[i].y * a[i].y + a[i].z * a[i].z;)
KERNEL(byte_counter, u8, for (u8 i = 0; i < n; i++) a[i] = b[i] + i;)
KERNEL(swap_bytes, u8, for (int i = 0; i < 2 * n; i += 2) { u8 t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; })
KERNEL(do_while_sum, u32, u32 s = 0; int i = 0; do s += a[i] >> 3; while (++i <= n); return s;)
KERNEL(correlate, float, for (int lag = 0; lag < n / 4; lag++) { float s = 0; for (int i = lag; i < n; i++) s += b[i] * b[i - lag]; a[lag] = s; })
