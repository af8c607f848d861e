// Straight-line kernels of the kinds that SLP vectorizers meet, for dev.assay.bench.SlpKernels.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define R restrict
#define EACH(i, n) _Pragma("clang loop unroll(full)") for (int i = 0; i < (n); i++)
#define FAST _Pragma("clang fp reassociate(on)")
#define ROTL(x, n) ((x) << (n) | (x) >> (32 - (n)))

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef struct { float x, y, z; } Vec3;
typedef struct { float x, y, z, w; } Quat;
typedef struct { double re, im; } Complex;
typedef struct { Vec3 position, velocity; } Particle;
typedef float F4 __attribute__((vector_size(16)));

static inline u8 clamp8(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

// Element by element
void add_i32(int *R o, const int *a, const int *b) { EACH(i, 8) o[i] = a[i] + b[i]; }
void axpy(float *R y, const float *x, float a) { EACH(i, 16) y[i] += a * x[i]; }
void axpy7(float *R y, const float *x, float a) { EACH(i, 7) y[i] += a * x[i]; }
void divide(double *R o, const double *a, const double *b) { EACH(i, 4) o[i] = a[i] / b[i]; }
void square_i64(u64 *R o, const u64 *a) { EACH(i, 2) o[i] = a[i] * a[i]; }
void relu(float *R o, const float *a) { EACH(i, 8) o[i] = a[i] > 0 ? a[i] : 0; }
void clamp_i32(int *R o, const int *a, int lo, int hi) { EACH(i, 8) o[i] = a[i] < lo ? lo : a[i] > hi ? hi : a[i]; }
void to_float(float *R o, const int16_t *a) { EACH(i, 8) o[i] = a[i] * (1.0f / 32768); }
void roots(float *R o, const float *a, const float *b) { EACH(i, 4) o[i] = sqrtf(a[i] * a[i] + b[i] * b[i]); }
void scale_by_index(int *R o, const int *a) { EACH(i, 8) o[i] = a[i] * (i + 1); }
void add_index(int *R o, const int *a) { EACH(i, 8) o[i] = a[i] + i; }
void unpack_nibbles(u32 *R o, u32 v) { EACH(i, 8) o[i] = v >> 4 * i & 15; }

// Narrow integers
void average_u8(u8 *R o, const u8 *a, const u8 *b) { EACH(i, 16) o[i] = (a[i] + b[i] + 1) >> 1; }
void blend_u8(u8 *R o, const u8 *a, const u8 *b, u8 t) { EACH(i, 16) o[i] = (a[i] * t + b[i] * (255 - t)) >> 8; }
void residual(u8 *R o, const u8 *p, const int16_t *r) { EACH(i, 8) o[i] = clamp8(p[i] + r[i]); }
void smooth_u8(u8 *R o, const u8 *a) { EACH(i, 16) o[i] = (a[i] + 2 * a[i + 1] + a[i + 2] + 2) >> 2; }
void quantize(int16_t *R o, const int16_t *a, const int16_t *q) { EACH(i, 16) o[i] = a[i] * q[i] >> 16; }
void difference_u8(int *R o, const u8 *a, const u8 *b) { EACH(i, 16) o[i] = a[i] - b[i]; }
void gray(u8 *R o, const u8 *p) { EACH(i, 8) o[i] = (77 * p[4 * i] + 150 * p[4 * i + 1] + 29 * p[4 * i + 2]) >> 8; }
void swap_red_blue(u8 *R o, const u8 *p) {
  EACH(i, 4) { o[4 * i] = p[4 * i + 2]; o[4 * i + 1] = p[4 * i + 1]; o[4 * i + 2] = p[4 * i]; o[4 * i + 3] = p[4 * i + 3]; }
}

// Lanes out of order
void reverse(int *R o, const int *a, const int *b) { EACH(i, 8) o[i] = a[7 - i] * 3 + b[7 - i]; }
void pair_sums(float *R o, const float *a) { EACH(i, 8) o[i] = a[2 * i] + a[2 * i + 1]; }
void interleave(float *R o, const float *a, const float *b) { EACH(i, 4) { o[2 * i] = a[i]; o[2 * i + 1] = b[i]; } }
void deinterleave(float *R l, float *R r, const float *a, float g) { EACH(i, 8) { l[i] = a[2 * i] * g; r[i] = a[2 * i + 1] * g; } }
void transpose(float *R o, const float *a) { EACH(i, 4) EACH(j, 4) o[4 * i + j] = a[4 * j + i]; }
void upsample(float *R o, const float *a, const float *w) { EACH(i, 8) o[i] = a[i / 2] * w[i]; }
void stencil(double *R o, const double *a) { EACH(i, 4) o[i] = 0.25 * a[i] + 0.5 * a[i + 1] + 0.25 * a[i + 2]; }
void strided(int *R o, const int *a, long n) { EACH(i, 4) o[i] = a[i * n] + 1; }
void look_up(int *R o, const int *t, const u8 *k) { EACH(i, 4) o[i] = t[k[i]] ^ o[i]; }
void mixed_order(int *R o, const int *a, const int *b, const int *c) {
  o[0] = (a[0] + b[0]) + c[0]; o[1] = (c[1] + a[1]) + b[1]; o[2] = (b[2] + c[2]) + a[2]; o[3] = (a[3] + c[3]) + b[3];
}

// Alternating operations
void add_subtract(float *R o, const float *a, const float *b) { EACH(i, 8) o[i] = i % 2 ? a[i] + b[i] : a[i] - b[i]; }
void complex_multiply(Complex *R o, const Complex *a, const Complex *b) {
  EACH(i, 2) { o[i].re = a[i].re * b[i].re - a[i].im * b[i].im; o[i].im = a[i].re * b[i].im + a[i].im * b[i].re; }
}
void butterfly(float *R x, float *R y, const float *w) {
  EACH(i, 8) { float t = y[i] * w[i]; y[i] = x[i] - t; x[i] += t; }
}
void hadamard(int *R o, const int *a) {
  EACH(i, 4) {
    int s0 = a[i] + a[4 + i], s1 = a[i] - a[4 + i], s2 = a[8 + i] + a[12 + i], s3 = a[8 + i] - a[12 + i];
    o[i] = s0 + s2; o[4 + i] = s1 + s3; o[8 + i] = s0 - s2; o[12 + i] = s1 - s3;
  }
}
void inverse_dct_rows(int16_t *R o, const int16_t *a) {
  EACH(i, 4) {
    const int16_t *r = a + 4 * i;
    int e = r[0] + r[2], f = r[0] - r[2], g = (r[1] >> 1) - r[3], h = r[1] + (r[3] >> 1);
    o[4 * i] = e + h; o[4 * i + 1] = f + g; o[4 * i + 2] = f - g; o[4 * i + 3] = e - h;
  }
}

// Geometry
void vec3_add(Vec3 *R o, const Vec3 *a, const Vec3 *b) { *o = (Vec3){a->x + b->x, a->y + b->y, a->z + b->z}; }
void cross(Vec3 *R o, const Vec3 *a, const Vec3 *b) {
  *o = (Vec3){a->y * b->z - a->z * b->y, a->z * b->x - a->x * b->z, a->x * b->y - a->y * b->x};
}
void normalize(Vec3 *v) {
  float n = sqrtf(v->x * v->x + v->y * v->y + v->z * v->z);
  *v = (Vec3){v->x / n, v->y / n, v->z / n};
}
void advance(Particle *p, float dt) {
  p->position.x += p->velocity.x * dt; p->position.y += p->velocity.y * dt; p->position.z += p->velocity.z * dt;
}
void quaternion(Quat *R o, const Quat *a, const Quat *b) {
  o->x = a->w * b->x + a->x * b->w + a->y * b->z - a->z * b->y;
  o->y = a->w * b->y - a->x * b->z + a->y * b->w + a->z * b->x;
  o->z = a->w * b->z + a->x * b->y - a->y * b->x + a->z * b->w;
  o->w = a->w * b->w - a->x * b->x - a->y * b->y - a->z * b->z;
}
void matrix_by_columns(float *R o, const float *m, const float *v) { EACH(i, 4) o[i] = m[i] * v[0] + m[4 + i] * v[1] + m[8 + i] * v[2] + m[12 + i] * v[3]; }
void matrix_by_rows(float *R o, const float *m, const float *v) { EACH(i, 4) o[i] = m[4 * i] * v[0] + m[4 * i + 1] * v[1] + m[4 * i + 2] * v[2] + m[4 * i + 3] * v[3]; }
void matrix_product(float *R o, const float *a, const float *b) {
  EACH(i, 4) EACH(j, 4) o[4 * i + j] = a[4 * i] * b[j] + a[4 * i + 1] * b[4 + j] + a[4 * i + 2] * b[8 + j] + a[4 * i + 3] * b[12 + j];
}
void inverse2(double *R o, const double *m) {
  double d = m[0] * m[3] - m[1] * m[2];
  o[0] = m[3] / d; o[1] = -m[1] / d; o[2] = -m[2] / d; o[3] = m[0] / d;
}
F4 build_vector(F4 a, F4 b) { return (F4){a[1] * b[0], a[0] * b[1], a[3] * b[2], a[2] * b[3]}; }

// Reductions
int sum16(const int *a) { int s = 0; EACH(i, 16) s += a[i]; return s; }
int sum4(const int *a) { return a[0] + a[1] + a[2] + a[3]; }
int dot_i16(const int16_t *a, const int16_t *b) { int s = 0; EACH(i, 16) s += a[i] * b[i]; return s; }
float dot_fast(const float *a, const float *b) { FAST float s = 0; EACH(i, 16) { float p = a[i] * b[i]; s += p; } return s; }
float dot_ordered(const float *a, const float *b) { float s = 0; EACH(i, 8) { float p = a[i] / b[i]; s += p; } return s; }
int sad16(const u8 *a, const u8 *b) { int s = 0; EACH(i, 16) s += abs(a[i] - b[i]); return s; }
int ssd4x4(const u8 *a, const u8 *b, long n) {
  int s = 0;
  EACH(i, 4) EACH(j, 4) { int d = a[i * n + j] - b[i * n + j]; s += d * d; }
  return s;
}
int maximum(const int *a) { int m = a[0]; EACH(i, 16) m = a[i] > m ? a[i] : m; return m; }
int any_differs(const u32 *a, const u32 *b) { u32 d = 0; EACH(i, 8) d |= a[i] ^ b[i]; return d != 0; }
int count_above(const int *a, int t) { int n = 0; EACH(i, 8) n += a[i] > t; return n; }

// Hashes and ciphers
void quarter_rounds(u32 *x) {
  EACH(i, 4) {
    u32 a = x[i], b = x[4 + i], c = x[8 + i], d = x[12 + i];
    a += b; d ^= a; d = ROTL(d, 16); c += d; b ^= c; b = ROTL(b, 12);
    a += b; d ^= a; d = ROTL(d, 8); c += d; b ^= c; b = ROTL(b, 7);
    x[i] = a; x[4 + i] = b; x[8 + i] = c; x[12 + i] = d;
  }
}
void hash_round(u32 *R s, const u32 *in) { EACH(i, 4) { u32 v = s[i] + in[i] * 2246822519u; s[i] = ROTL(v, 13) * 2654435761u; } }
void accumulate(u64 *R s, const u64 *in, const u64 *key) {
  EACH(i, 8) { u64 k = in[i] ^ key[i]; s[i ^ 1] += in[i]; s[i] += (u32)k * (k >> 32); }
}
void load_big_endian(u32 *R o, const u8 *p) { EACH(i, 4) o[i] = (u32)p[4 * i] << 24 | p[4 * i + 1] << 16 | p[4 * i + 2] << 8 | p[4 * i + 3]; }
void prefix_sums(int *R o, const int *a) { int s = 0; EACH(i, 8) o[i] = s += a[i]; }
