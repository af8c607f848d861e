// Traces paths through spheres and triangles under a bounding-volume hierarchy.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 40, HEIGHT = 24, BOUNCES = 5, GRID = 7, SHAPES = GRID * GRID + 2 };

typedef struct { float x, y, z; } Vec;
typedef struct { Vec origin, direction; } Ray;
typedef struct { Vec low, high; } Box;
typedef struct { enum { MATTE, METAL, GLASS } kind; Vec colour; } Material;

typedef struct {
  bool is_sphere;
  union {
    struct { Vec centre; float radius; } sphere;
    struct { Vec corner, u, v; } triangle;
  };
  Material material;
  Box box;
} Shape;

typedef struct { Box box; int left, right; const Shape *shape; } Volume;
typedef struct { Shape shapes[SHAPES]; Volume volumes[2 * SHAPES]; int used; } Scene;
typedef struct { float distance; Vec normal; const Material *material; } Hit;

static Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec mul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
static Vec scale(Vec a, float k) { return (Vec){a.x * k, a.y * k, a.z * k}; }
static Vec lower(Vec a, Vec b) { return (Vec){fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)}; }
static Vec upper(Vec a, Vec b) { return (Vec){fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)}; }
static float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec unit(Vec a) { return scale(a, 1 / sqrtf(dot(a, a))); }
static Vec reflect(Vec a, Vec normal) { return sub(a, scale(normal, 2 * dot(a, normal))); }

static Vec cross(Vec a, Vec b) {
  return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static float uniform(uint32_t *state) {
  *state = *state * 1664525u + 1013904223u;
  return (*state >> 8) / 16777216.0f;
}

static Vec in_cube(uint32_t *state) {
  float x = uniform(state), y = uniform(state), z = uniform(state);
  return (Vec){x, y, z};
}

static Vec in_ball(uint32_t *state) {
  for (;;) {
    Vec point = sub(scale(in_cube(state), 2), (Vec){1, 1, 1});
    if (dot(point, point) < 1) return point;
  }
}

static Shape sphere(Vec centre, float radius, Material material) {
  Vec reach = {radius, radius, radius};
  return (Shape){.is_sphere = true, .sphere = {centre, radius}, .material = material,
                 .box = {sub(centre, reach), add(centre, reach)}};
}

static Shape triangle(Vec a, Vec b, Vec c, Material material) {
  Vec margin = {0.01f, 0.01f, 0.01f};
  return (Shape){.triangle = {a, sub(b, a), sub(c, a)}, .material = material,
                 .box = {sub(lower(a, lower(b, c)), margin), add(upper(a, upper(b, c)), margin)}};
}

static int by_x(const void *a, const void *b) {
  float left = ((const Shape *)a)->box.low.x, right = ((const Shape *)b)->box.low.x;
  return (left > right) - (left < right);
}

static int by_z(const void *a, const void *b) {
  float left = ((const Shape *)a)->box.low.z, right = ((const Shape *)b)->box.low.z;
  return (left > right) - (left < right);
}

static int build(Scene *scene, Shape *shapes, int count, int depth) {
  int index = scene->used++;
  if (count == 1) {
    scene->volumes[index] = (Volume){.box = shapes->box, .shape = shapes};
    return index;
  }
  qsort(shapes, count, sizeof *shapes, depth % 2 ? by_x : by_z);
  int left = build(scene, shapes, count / 2, depth + 1);
  int right = build(scene, shapes + count / 2, count - count / 2, depth + 1);
  Box a = scene->volumes[left].box, b = scene->volumes[right].box;
  scene->volumes[index] = (Volume){{lower(a.low, b.low), upper(a.high, b.high)}, left, right, NULL};
  return index;
}

static void furnish(Scene *scene, uint32_t *state) {
  Material ground = {MATTE, {0.5f, 0.5f, 0.45f}};
  scene->shapes[0] = triangle((Vec){-9, 0, -9}, (Vec){-9, 0, 9}, (Vec){9, 0, -9}, ground);
  scene->shapes[1] = triangle((Vec){9, 0, 9}, (Vec){9, 0, -8.99f}, (Vec){-8.99f, 0, 9}, ground);
  for (int i = 0; i < GRID * GRID; i++) {
    Material material = {i % 3, add(scale(in_cube(state), 0.6f), (Vec){0.35f, 0.35f, 0.35f})};
    Vec at = add((Vec){i % GRID - 3.5f, 0.3f, i / GRID - 3.5f}, scale(in_cube(state), 0.3f));
    scene->shapes[i + 2] =
        i % 4 ? sphere(at, 0.3f, material)
              : triangle(at, add(at, (Vec){0.6f, 0, 0.2f}), add(at, (Vec){0.3f, 0.9f, 0}), material);
  }
  scene->used = 0;
  build(scene, scene->shapes, SHAPES, 0);
}

static void hit_shape(const Shape *shape, const Ray *ray, Hit *hit) {
  if (shape->is_sphere) {
    Vec offset = sub(ray->origin, shape->sphere.centre);
    float half = dot(offset, ray->direction), radius = shape->sphere.radius;
    float discriminant = half * half - dot(offset, offset) + radius * radius;
    if (discriminant <= 0) return;
    float root = sqrtf(discriminant), t = -half - root > 1e-3f ? -half - root : root - half;
    if (t > 1e-3f && t < hit->distance)
      *hit = (Hit){t, scale(add(offset, scale(ray->direction, t)), 1 / radius), &shape->material};
    return;
  }
  Vec p = cross(ray->direction, shape->triangle.v);
  float determinant = dot(shape->triangle.u, p);
  if (fabsf(determinant) < 1e-7f) return;
  Vec offset = sub(ray->origin, shape->triangle.corner), q = cross(offset, shape->triangle.u);
  float u = dot(offset, p) / determinant, v = dot(ray->direction, q) / determinant;
  float t = dot(shape->triangle.v, q) / determinant;
  if (u >= 0 && v >= 0 && u + v <= 1 && t > 1e-3f && t < hit->distance)
    *hit = (Hit){t, unit(cross(shape->triangle.u, shape->triangle.v)), &shape->material};
}

static Hit nearest(const Scene *scene, const Ray *ray) {
  Vec inverse = {1 / ray->direction.x, 1 / ray->direction.y, 1 / ray->direction.z};
  Hit hit = {.distance = INFINITY};
  int stack[32] = {0}, top = 1;
  while (top > 0) {
    const Volume *volume = &scene->volumes[stack[--top]];
    Vec a = mul(sub(volume->box.low, ray->origin), inverse);
    Vec b = mul(sub(volume->box.high, ray->origin), inverse);
    Vec in = lower(a, b), out = upper(a, b);
    if (fmaxf(fmaxf(in.x, in.y), fmaxf(in.z, 0)) > fminf(fminf(out.x, out.y), fminf(out.z, hit.distance)))
      continue;
    if (volume->shape) {
      hit_shape(volume->shape, ray, &hit);
    } else {
      stack[top++] = volume->left;
      stack[top++] = volume->right;
    }
  }
  return hit;
}

static Vec scatter(Vec direction, const Hit *hit, uint32_t *state) {
  bool inside = dot(direction, hit->normal) > 0;
  Vec normal = inside ? scale(hit->normal, -1) : hit->normal;
  if (hit->material->kind == MATTE) return add(normal, in_ball(state));
  if (hit->material->kind == METAL) return add(reflect(direction, normal), scale(in_ball(state), 0.1f));
  float ratio = inside ? 1.5f : 1 / 1.5f, cosine = -dot(direction, normal), grazing = 1 - cosine;
  float rest = 1 - ratio * ratio * (1 - cosine * cosine);
  float reflected = 0.04f + 0.96f * grazing * grazing * grazing * grazing * grazing;
  if (rest < 0 || uniform(state) < reflected) return reflect(direction, normal);
  return add(scale(direction, ratio), scale(normal, ratio * cosine - sqrtf(rest)));
}

static Vec trace(const Scene *scene, Ray ray, uint32_t *state) {
  Vec filter = {1, 1, 1};
  for (int bounce = 0; bounce < BOUNCES; bounce++) {
    Hit hit = nearest(scene, &ray);
    if (!hit.material) {
      float height = 0.5f * (ray.direction.y + 1);
      return mul(filter, (Vec){1 - 0.5f * height, 1 - 0.3f * height, 1});
    }
    filter = mul(filter, hit.material->colour);
    ray.origin = add(ray.origin, scale(ray.direction, hit.distance));
    ray.direction = unit(scatter(ray.direction, &hit, state));
  }
  return (Vec){0, 0, 0};
}

int main(int argc, char **argv) {
  static Scene scene;
  static Vec image[HEIGHT][WIDTH];
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  uint32_t state = 2024;
  furnish(&scene, &state);
  Vec eye = {4, 2.5f, 5}, forward = unit(sub((Vec){0, 0.2f, 0}, eye));
  Vec right = unit(cross(forward, (Vec){0, 1, 0})), up = cross(right, forward);
  for (int round = 0; round < rounds; round++) {
    for (int y = 0; y < HEIGHT; y++) {
      for (int x = 0; x < WIDTH; x++) {
        float u = (x + uniform(&state) - WIDTH / 2) / WIDTH;
        float v = (HEIGHT / 2 - y - uniform(&state)) / WIDTH;
        Ray ray = {eye, unit(add(forward, add(scale(right, u), scale(up, v))))};
        image[y][x] = add(image[y][x], trace(&scene, ray, &state));
      }
    }
  }
  double total = 0;
  for (int y = 0; y < HEIGHT && rounds > 0; y++) {
    for (int x = 0; x < WIDTH; x++) {
      float light = sqrtf(dot(image[y][x], (Vec){0.21f, 0.72f, 0.07f}) / rounds);
      putchar("@%#*+=-:. "[(int)(fminf(light, 0.99f) * 10)]);
      total += light;
    }
    putchar('\n');
  }
  printf("mean brightness %.6f\n", total / (WIDTH * HEIGHT));
  return 0;
}
