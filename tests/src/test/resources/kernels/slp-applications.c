// More kernels for dev.assay.bench.SlpKernels, from codecs, graphics, physics and hashing.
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
typedef struct { double x, y, z; } D3;
typedef struct { float x, y; } F2;
typedef struct { int left, top, right, bottom; } Rect;
typedef struct { float low[3], high[3]; } Box;

static inline int clamp(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline u64 rotr(u64 x, int n) { return x >> n | x << (64 - n); }

// Codecs
void mix_i16(i16 *R o, const i16 *a, const i16 *b) { EACH(i, 8) o[i] = clamp(a[i] + b[i], -32768, 32767); }
void gain_q15(i16 *R o, const i16 *a, i16 g) { EACH(i, 8) o[i] = a[i] * g >> 15; }
void mid_side(int *R o, const int *a) { EACH(i, 4) { o[2 * i] = (a[2 * i] + a[2 * i + 1]) >> 1; o[2 * i + 1] = a[2 * i] - a[2 * i + 1]; } }
void pcm_to_float(float *R o, const i16 *a) { EACH(i, 8) o[i] = a[i] * (1.0f / 32768); }
void stereo_to_mono(float *R o, const float *a) { EACH(i, 4) o[i] = (a[2 * i] + a[2 * i + 1]) * .5f; }
void fir4(float *R o, const float *x, const float *h) { EACH(i, 4) o[i] = x[i] * h[0] + x[i + 1] * h[1] + x[i + 2] * h[2] + x[i + 3] * h[3]; }
void six_tap(u8 *R o, const u8 *s) { EACH(i, 8) o[i] = clamp((s[i] - 5 * s[i + 1] + 20 * s[i + 2] + 20 * s[i + 3] - 5 * s[i + 4] + s[i + 5] + 16) >> 5, 0, 255); }
void add_residual(u8 *R p, const i16 *r) { EACH(i, 8) p[i] = clamp(p[i] + (r[i] + 32 >> 6), 0, 255); }
void dequantize(i16 *R c, const u16 *q) { EACH(i, 16) c[i] = c[i] * q[i] + 8 >> 4; }
void forward_dct_columns(i16 *R o, const i16 *a) {
  EACH(i, 4) {
    int s = a[i] + a[12 + i], t = a[4 + i] + a[8 + i], d = a[i] - a[12 + i], e = a[4 + i] - a[8 + i];
    o[i] = s + t; o[4 + i] = 2 * d + e; o[8 + i] = s - t; o[12 + i] = d - 2 * e;
  }
}
void haar(i16 *R lo, i16 *R hi, const i16 *a) { EACH(i, 8) { lo[i] = a[2 * i] + a[2 * i + 1] >> 1; hi[i] = a[2 * i] - a[2 * i + 1]; } }
void zigzag(i16 *R o, const i16 *a) { static const u8 z[] = {0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15}; EACH(i, 16) o[i] = a[z[i]]; }
void radix4(float *R o, const float *a) {
  float ar = a[0] + a[4], ai = a[1] + a[5], br = a[0] - a[4], bi = a[1] - a[5], cr = a[2] + a[6], ci = a[3] + a[7], dr = a[2] - a[6], di = a[3] - a[7];
  o[0] = ar + cr; o[1] = ai + ci; o[2] = br + di; o[3] = bi - dr; o[4] = ar - cr; o[5] = ai - ci; o[6] = br - di; o[7] = bi + dr;
}
void downsample(u8 *R o, const u8 *a, const u8 *b) { EACH(i, 8) o[i] = a[2 * i] + a[2 * i + 1] + b[2 * i] + b[2 * i + 1] + 2 >> 2; }
int energy(const i16 *a) { int s = 0; EACH(i, 8) s += a[i] * a[i] >> 4; return s; }

// Graphics
void premultiply(u8 *p) { EACH(i, 4) EACH(c, 3) p[4 * i + c] = p[4 * i + c] * p[4 * i + 3] >> 8; }
void rgb_to_rgba(u8 *R o, const u8 *a) { EACH(i, 4) { EACH(c, 3) o[4 * i + c] = a[3 * i + c]; o[4 * i + 3] = 255; } }
void to_565(u16 *R o, const u32 *a) { EACH(i, 8) o[i] = (a[i] >> 8 & 0xf800) | (a[i] >> 5 & 0x7e0) | (a[i] >> 3 & 31); }
void unpack_color(float *R o, u32 c) { EACH(i, 4) o[i] = (c >> 8 * i & 255) / 255.0f; }
u32 pack_color(const float *c) { u32 r = 0; EACH(i, 4) r |= (u32)(int)(c[i] * 255 + .5f) << 8 * i; return r; }
void to_yuv(int *R o, const int *p) { o[0] = 66 * p[0] + 129 * p[1] + 25 * p[2] >> 8; o[1] = -38 * p[0] - 74 * p[1] + 112 * p[2] >> 8; o[2] = 112 * p[0] - 94 * p[1] - 18 * p[2] >> 8; }
void bilinear(float *R o, const float *a, const float *b, float u, float v) { EACH(c, 4) { float s = a[c] + (a[4 + c] - a[c]) * u, t = b[c] + (b[4 + c] - b[c]) * u; o[c] = s + (t - s) * v; } }
void intersect(Rect *R o, const Rect *a, const Rect *b) { *o = (Rect){max(a->left, b->left), max(a->top, b->top), min(a->right, b->right), min(a->bottom, b->bottom)}; }
void inflate(Rect *r, int x, int y) { r->left -= x; r->top -= y; r->right += x; r->bottom += y; }
void grow_box(Box *R b, const float *p) { EACH(i, 3) { b->low[i] = p[i] < b->low[i] ? p[i] : b->low[i]; b->high[i] = p[i] > b->high[i] ? p[i] : b->high[i]; } }
void affine(F2 *R o, const F2 *p, const float *m) { EACH(i, 4) o[i] = (F2){m[0] * p[i].x + m[2] * p[i].y + m[4], m[1] * p[i].x + m[3] * p[i].y + m[5]}; }
void bezier(F2 *R o, const F2 *p, float t) { float s = 1 - t; o->x = s * s * p[0].x + 2 * s * t * p[1].x + t * t * p[2].x; o->y = s * s * p[0].y + 2 * s * t * p[1].y + t * t * p[2].y; }
void threshold(u8 *R o, const u8 *a, u8 t) { EACH(i, 16) o[i] = a[i] > t ? 255 : 0; }

// Physics
void attract(D3 *R f, const D3 *a, const D3 *b, double m) { double x = a->x - b->x, y = a->y - b->y, z = a->z - b->z, d = x * x + y * y + z * z, k = m / (d * sqrt(d)); f->x -= x * k; f->y -= y * k; f->z -= z * k; }
void reflect(D3 *R v, const D3 *n) { double d = 2 * (v->x * n->x + v->y * n->y + v->z * n->z); v->x -= d * n->x; v->y -= d * n->y; v->z -= d * n->z; }
void product3(double *R o, const double *a, const double *b) { EACH(i, 3) EACH(j, 3) o[3 * i + j] = a[3 * i] * b[j] + a[3 * i + 1] * b[3 + j] + a[3 * i + 2] * b[6 + j]; }
double determinant3(const double *m) { return m[0] * (m[4] * m[8] - m[5] * m[7]) - m[1] * (m[3] * m[8] - m[5] * m[6]) + m[2] * (m[3] * m[7] - m[4] * m[6]); }
void outer(float *R o, const float *a, const float *b) { EACH(i, 4) EACH(j, 4) o[4 * i + j] += a[i] * b[j]; }
void runge_kutta(double *R y, const double *k, double h) { EACH(i, 6) y[i] += h / 6 * (k[i] + 2 * k[6 + i] + 2 * k[12 + i] + k[18 + i]); }
void polynomial(float *R o, const float *x) { EACH(i, 6) o[i] = ((x[i] * .041f + .166f) * x[i] + .5f) * x[i] + 1; }
float distance5(const float *a, const float *b) { FAST float s = 0; EACH(i, 5) s += (a[i] - b[i]) * (a[i] - b[i]); return s; }
float weighted_mean(const float *a, const float *w) { FAST float s = 0, t = 0; EACH(i, 8) { s += a[i] * w[i]; t += w[i]; } return s / t; }

// Hashing and bookkeeping
void xor_block(u64 *R s, const u64 *b) { EACH(i, 9) s[i] ^= b[i]; }
void parity(u64 *R c, const u64 *a) { EACH(i, 5) c[i] = a[i] ^ a[5 + i] ^ a[10 + i] ^ a[15 + i] ^ a[20 + i]; }
void chi(u64 *R o, const u64 *b) { EACH(i, 5) o[i] = b[i] ^ (~b[(i + 1) % 5] & b[(i + 2) % 5]); }
void schedule(u64 *R o, const u64 *w) { EACH(i, 2) o[i] = w[i] + (rotr(w[i + 1], 1) ^ rotr(w[i + 1], 8) ^ w[i + 1] >> 7) + w[i + 9]; }
void xorshift(u32 *s) { EACH(i, 4) { u32 x = s[i]; x ^= x << 13; x ^= x >> 17; s[i] = x ^ x << 5; } }
void swap_bytes(u32 *R o, const u32 *a) { EACH(i, 5) o[i] = __builtin_bswap32(a[i]); }
void to_hex(char *R o, const u8 *a) { EACH(i, 8) { int h = a[i] >> 4, l = a[i] & 15; o[2 * i] = h + (h > 9 ? 87 : 48); o[2 * i + 1] = l + (l > 9 ? 87 : 48); } }
void lower_case(char *s) { EACH(i, 16) s[i] += (u8)(s[i] - 'A') < 26 ? 32 : 0; }
void counters(i64 *R c, int bytes, int errors) { c[0] += 1; c[1] += bytes; c[2] += errors; c[3] += errors > 0; }
void deltas(int *R o, const int *a) { EACH(i, 7) o[i] = a[i + 1] - a[i]; }
u32 checksum(const u16 *a) { u32 s = 0; EACH(i, 10) s += a[i]; return s; }
int dot_i8(const i8 *a, const i8 *b) { int s = 0; EACH(i, 16) s += a[i] * b[i]; return s; }
int range(const int *a) { int lo = a[0], hi = a[0]; EACH(i, 8) { lo = min(lo, a[i]); hi = max(hi, a[i]); } return hi - lo; }
int match_mask(const u8 *a, u8 c) { int m = 0; EACH(i, 8) m |= (a[i] == c) << i; return m; }
