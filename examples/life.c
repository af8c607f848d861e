// Conway's game of life on a torus. The argument is the number of generations.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 32 };

typedef struct {
  unsigned char cells[SIDE][SIDE];
} Board;

static int wrap(int i) { return i < 0 ? i + SIDE : i >= SIDE ? i - SIDE : i; }

int neighbours(const Board *board, int row, int column) {
  int count = -board->cells[row][column];
  for (int i = -1; i <= 1; i++)
    for (int j = -1; j <= 1; j++) count += board->cells[wrap(row + i)][wrap(column + j)];
  return count;
}

void step(Board *board) {
  Board next;
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++) {
      int count = neighbours(board, row, column);
      next.cells[row][column] = count == 3 || (count == 2 && board->cells[row][column]);
    }
  memcpy(board, &next, sizeof next);
}

double density(const Board *board) {
  int alive = 0;
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++) alive += board->cells[row][column];
  return alive / (double)(SIDE * SIDE);
}

int main(int argc, char **argv) {
  int generations = argc > 1 ? atoi(argv[1]) : 4;
  Board *board = malloc(sizeof *board);
  unsigned state = 1;
  for (int i = 0; i < SIDE * SIDE; i++) {
    state = state * 1664525u + 1013904223u;
    board->cells[i / SIDE][i % SIDE] = state >> 31;
  }
  for (int i = 0; i < generations; i++) step(board);
  printf("%.1f%% alive after %d generations\n", 100 * density(board), generations);
  free(board);
  return 0;
}
