// Makes a noise texture with stb_perlin, scales it, and stores it as JPEG and as DXT blocks.
#define STBI_NO_SIMD
#define STB_DXT_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#define STBI_ONLY_JPEG
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_dxt.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <stb/stb_perlin.h>

enum { SIZE = 48, SMALL = 32 };

static unsigned digest(const unsigned char *bytes, int count) {
  unsigned hash = 2166136261u;
  for (int i = 0; i < count; i++) hash = (hash ^ bytes[i]) * 16777619;
  return hash;
}

static void run(int round) {
  static unsigned char noise[SIZE][SIZE][3], scaled[SMALL * SMALL * 3], blocks[SMALL * SMALL / 16][8];
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      for (int c = 0; c < 3; c++)
        noise[y][x][c] = 128 + 80 * stb_perlin_fbm_noise3(x / 16.f, y / 16.f, c + round + .5f, 2, .5f, 3);
  stbir_resize_uint8(&noise[0][0][0], SIZE, SIZE, 0, scaled, SMALL, SMALL, 0, 3);
  if (!stbi_write_jpg("texture.jpg", SMALL, SMALL, 3, scaled, 85)) exit(1);

  int width, height, channels;
  unsigned char *loaded = stbi_load("texture.jpg", &width, &height, &channels, 4);
  if (!loaded) exit(2);
  for (int i = 0; i < SMALL * SMALL / 16; i++) stb_compress_dxt_block(blocks[i], loaded + 64 * i, 0, STB_DXT_HIGHQUAL);
  if (round % 100 == 0) printf("%dx%dx%d %08x %08x %08x\n", width, height, channels, digest(scaled, sizeof scaled),
         digest(loaded, width * height * 4), digest(&blocks[0][0], sizeof blocks));
  stbi_image_free(loaded);
  remove("texture.jpg");
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
