// Packs rectangles with stb_rect_pack, and finds the regions left free with stb_connected_components.
#define STB_CONNECTED_COMPONENTS_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#define STBCC_GRID_COUNT_X_LOG2 7
#define STBCC_GRID_COUNT_Y_LOG2 7
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_connected_components.h>
#include <stb/stb_rect_pack.h>

enum { SIDE = 128, COUNT = 300 };

static void run(int round) {
  static stbrp_node nodes[SIDE];
  static stbrp_rect rects[COUNT];
  static unsigned char solid[SIDE][SIDE];
  stbrp_context packer;
  srand(round + 1);
  for (int i = 0; i < COUNT; i++) rects[i] = (stbrp_rect){.id = i, .w = 2 + rand() % 11, .h = 2 + rand() % 9};
  stbrp_init_target(&packer, SIDE, SIDE, nodes, SIDE);
  stbrp_pack_rects(&packer, rects, COUNT);

  int packed = 0, reachable = 0;
  memset(solid, 0, sizeof solid);
  for (stbrp_rect *r = rects; r < rects + COUNT; r++) {
    packed += r->was_packed;
    for (int y = 0; r->was_packed && y < r->h - r->id % 2; y++) memset(&solid[r->y + y][r->x], 1, r->w - 1);
  }
  stbcc_grid *grid = calloc(1, stbcc_grid_sizeof());
  stbcc_init_grid(grid, &solid[0][0], SIDE, SIDE);
  for (int i = 0; i < SIDE * SIDE; i++) reachable += stbcc_query_grid_node_connection(grid, SIDE - 1, SIDE - 1, i % SIDE, i / SIDE);
  if (round % 100 == 0) printf("%d packed, %d reachable\n", packed, reachable);
  free(grid);
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
