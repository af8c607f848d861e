// Kernels for dev.assay.bench.SlpKernels that are kept out of tuning: measure them, and do not
// study their code.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define R restrict
#define EACH(i, n) _Pragma("clang loop unroll(full)") for (int i = 0; i < (n); i++)
#define FAST _Pragma("clang fp reassociate(on)")

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t i8;
typedef int16_t i16;
typedef int64_t i64;
typedef struct { float r, g, b; } Rgb;
typedef struct { double x, y; } D2;
typedef struct { float re, im; } Cf;
typedef struct { i16 x, y, w, h; } Glyph;
typedef struct { u64 reads, writes, hits, misses, evictions, bytes; } Stats;

static inline int clamp(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
static inline u32 rotl(u32 x, int n) { return x << n | x >> (32 - n); }

void crossfade(float *R o, const float *a, const float *b, float t, float dt) { EACH(i, 8) o[i] = a[i] + (b[i] - a[i]) * (t + i * dt); }
void pan(float *R o, const float *a, float l, float r) { EACH(i, 4) { o[2 * i] += a[i] * l; o[2 * i + 1] += a[i] * r; } }
void float_to_pcm(i16 *R o, const float *a) { EACH(i, 8) o[i] = clamp((int)(a[i] * 32767), -32768, 32767); }
void window_fold(float *R o, const float *a, const float *w) { EACH(i, 4) o[i] = a[i] * w[i] - a[7 - i] * w[7 - i]; }
void twiddle(Cf *R a, const Cf *w) { EACH(i, 4) a[i] = (Cf){a[i].re * w[i].re + a[i].im * w[i].im, a[i].im * w[i].re - a[i].re * w[i].im}; }
void power_spectrum(float *R o, const Cf *a) { EACH(i, 8) o[i] = a[i].re * a[i].re + a[i].im * a[i].im; }
void biquad_pair(double *R y, double *R z, const double *x, const double *c) { EACH(i, 2) { y[i] = c[0] * x[i] + z[i]; z[i] = c[1] * x[i] - c[3] * y[i] + z[2 + i]; z[2 + i] = c[2] * x[i] - c[4] * y[i]; } }
i64 predict(const int *h, const int *c) { i64 s = 0; EACH(i, 8) s += (i64)c[i] * h[7 - i]; return s; }
void lifting(int *R d, const int *a) { EACH(i, 4) d[i] = a[2 * i + 1] - (a[2 * i] + a[2 * i + 2] >> 1); }
void fold_signs(u32 *R o, const int *a) { EACH(i, 6) o[i] = (u32)a[i] << 1 ^ a[i] >> 31; }
void weighted_prediction(u8 *R o, const u8 *a, int w, int b) { EACH(i, 8) o[i] = clamp((a[i] * w + 32 >> 6) + b, 0, 255); }
void diagonal_prediction(u8 *R o, const u8 *t) { EACH(y, 4) EACH(x, 4) o[4 * y + x] = t[x + y] + 2 * t[x + y + 1] + t[x + y + 2] + 2 >> 2; }
void chroma_dc(i16 *d) { int a = d[0] + d[1], b = d[0] - d[1], c = d[2] + d[3], e = d[2] - d[3]; d[0] = a + c; d[1] = b + e; d[2] = a - c; d[3] = b - e; }
void walsh_rows(int *R o, const u8 *a, const u8 *b) {
  EACH(i, 2) {
    int p = a[4 * i] - b[4 * i], q = a[4 * i + 1] - b[4 * i + 1], r = a[4 * i + 2] - b[4 * i + 2], s = a[4 * i + 3] - b[4 * i + 3];
    o[4 * i] = p + q + (r + s); o[4 * i + 1] = p - q + (r - s); o[4 * i + 2] = p + q - (r + s); o[4 * i + 3] = p - q - (r - s);
  }
}
int mean_of_edges(const u8 *t, const u8 *l) { int s = 8; EACH(i, 8) s += t[i] + l[i]; return s >> 4; }
void unfilter_average(u8 *R p, const u8 *left, const u8 *up) { EACH(i, 4) p[i] += left[i] + up[i] >> 1; }
void sobel(i16 *R o, const u8 *a, const u8 *b, const u8 *c) { EACH(i, 8) o[i] = a[i + 2] - a[i] + 2 * (b[i + 2] - b[i]) + c[i + 2] - c[i]; }
void erode(u8 *R o, const u8 *a) { EACH(i, 16) { u8 m = a[i] < a[i + 1] ? a[i] : a[i + 1]; o[i] = m < a[i + 2] ? m : a[i + 2]; } }
void split_yuyv(u8 *R y, u8 *R u, u8 *R v, const u8 *a) { EACH(i, 4) { y[2 * i] = a[4 * i]; u[i] = a[4 * i + 1]; y[2 * i + 1] = a[4 * i + 2]; v[i] = a[4 * i + 3]; } }
void gray_to_rgb(u8 *R o, const u8 *a) { EACH(i, 4) EACH(c, 3) o[3 * i + c] = a[i]; }
void invert_colors(u8 *p) { EACH(i, 4) EACH(c, 3) p[4 * i + c] ^= 255; }
void over(float *R d, const float *s) { EACH(c, 4) d[c] = s[c] + d[c] * (1 - s[3]); }
void tone_map(Rgb *p) { EACH(i, 2) p[i] = (Rgb){p[i].r / (1 + p[i].r), p[i].g / (1 + p[i].g), p[i].b / (1 + p[i].b)}; }
void barycentric(Rgb *R o, const Rgb *v, float a, float b, float c) { *o = (Rgb){v[0].r * a + v[1].r * b + v[2].r * c, v[0].g * a + v[1].g * b + v[2].g * c, v[0].b * a + v[1].b * b + v[2].b * c}; }
void glyph_quad(float *R o, const Glyph *g, float s) { o[0] = g->x * s; o[1] = g->y * s; o[2] = (g->x + g->w) * s; o[3] = (g->y + g->h) * s; }
void project(float *R o, const float *p) { float w = 1 / p[3]; o[0] = (p[0] * w + 1) * 320; o[1] = (1 - p[1] * w) * 240; o[2] = p[2] * w; o[3] = w; }
void edge_steps(int *R e, const int *x, const int *y) { EACH(i, 3) { e[i] = y[i] - y[(i + 1) % 3]; e[3 + i] = x[(i + 1) % 3] - x[i]; } }
int inside_planes(const float *a, const float *b, const float *d, float x, float y) { int in = 1; EACH(i, 4) in &= a[i] * x + b[i] * y + d[i] >= 0; return in; }
void rotate_points(D2 *p, double c, double s) { EACH(i, 2) p[i] = (D2){p[i].x * c - p[i].y * s, p[i].x * s + p[i].y * c}; }
void spring(D2 *R f, const D2 *p, double k) { double x = (p[1].x - p[0].x) * k, y = (p[1].y - p[0].y) * k; f[0].x += x; f[0].y += y; f[1].x -= x; f[1].y -= y; }
void verlet(double *R x, double *R old, const double *a, double h) { EACH(i, 3) { double n = 2 * x[i] - old[i] + a[i] * h; old[i] = x[i]; x[i] = n; } }
void product2(double *R o, const double *a, const double *b) { EACH(i, 2) EACH(j, 2) o[2 * i + j] = a[2 * i] * b[j] + a[2 * i + 1] * b[2 + j]; }
void symmetrize(float *R o, const float *m) { EACH(i, 3) EACH(j, 3) o[3 * i + j] = (m[3 * i + j] + m[3 * j + i]) * .5f; }
void givens(double *R a, double *R b, double c, double s) { EACH(i, 5) { double t = c * a[i] + s * b[i]; b[i] = c * b[i] - s * a[i]; a[i] = t; } }
void momentum(float *R w, float *R v, const float *g, float r) { EACH(i, 12) { v[i] = .9f * v[i] - r * g[i]; w[i] += v[i]; } }
void leaky(float *a) { EACH(i, 10) a[i] = a[i] < 0 ? a[i] * .01f : a[i]; }
void max_pool(int *R o, const int *a) { EACH(i, 4) o[i] = a[2 * i] > a[2 * i + 1] ? a[2 * i] : a[2 * i + 1]; }
void requantize(i8 *R o, const int *a, int m) { EACH(i, 8) o[i] = clamp(a[i] * m >> 16, -128, 127); }
double variance(const double *a, double mean) { FAST double s = 0; EACH(i, 6) s += (a[i] - mean) * (a[i] - mean); return s / 6; }
int manhattan(const int *a, const int *b) { int s = 0; EACH(i, 12) s += abs(a[i] - b[i]); return s; }
void merge_stats(Stats *R a, const Stats *b) { a->reads += b->reads; a->writes += b->writes; a->hits += b->hits; a->misses += b->misses; a->evictions += b->evictions; a->bytes = a->bytes > b->bytes ? a->bytes : b->bytes; }
void murmur_lanes(u32 *R h, const u32 *k) { EACH(i, 4) h[i] = rotl(h[i] ^ rotl(k[i] * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64; }
void mix_column(u8 *c) { u8 a[4], all = c[0] ^ c[1] ^ c[2] ^ c[3]; EACH(i, 4) a[i] = c[i] ^ c[(i + 1) % 4]; EACH(i, 4) c[i] ^= all ^ a[i] << 1 ^ (a[i] >> 7) * 27; }
void swap_if(u64 *R a, u64 *R b, u64 mask) { EACH(i, 5) { u64 t = (a[i] ^ b[i]) & mask; a[i] ^= t; b[i] ^= t; } }
void shift_limbs(u32 *R o, const u32 *a, int n) { EACH(i, 7) o[i] = a[i] >> n | a[i + 1] << (32 - n); }
void reduce_mod(i16 *a) { EACH(i, 16) { i16 t = a[i] - 3329; a[i] = t + (t >> 15 & 3329); } }
void unpack_bits(u8 *R o, u32 w) { EACH(i, 8) o[i] = w >> 4 * i & 15; }
int is_zero(const u64 *a) { u64 s = 0; EACH(i, 6) s |= a[i]; return s == 0; }
int parse_digits(const u8 *s) { static const int p[] = {10000000, 1000000, 100000, 10000, 1000, 100, 10, 1}; int v = 0; EACH(i, 8) v += (s[i] - '0') * p[i]; return v; }
void widen_text(u16 *R o, const u8 *s) { EACH(i, 12) o[i] = s[i]; }
