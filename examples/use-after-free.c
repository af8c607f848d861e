// The loop reads a node after freeing it.
#include <stdlib.h>

struct node {
  struct node *next;
};

static void release(struct node *list) {
  for (struct node *n = list; n; n = n->next) free(n);
}

int main(void) {
  release(calloc(1, sizeof(struct node)));
  return 0;
}
