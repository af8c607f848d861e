// Counts the words of a generated text in a hash table, and ranks them. The argument is a round count.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 64, TEXT = 4096 };

typedef struct Word {
  struct Word *next;
  int count;
  char letters[12];
} Word;

typedef struct {
  const char *start;
  short length;
} Span;

static uint64_t hash(Span span) {
  uint64_t h = 14695981039346656037u;
  for (int i = 0; i < span.length; i++) h = ((h << 5 | h >> 59) ^ span.start[i]) * 1099511628211u;
  return (unsigned __int128)h * BUCKETS >> 64;
}

__attribute__((noinline)) static void add(Word **table, const Span *span) {
  Word **link = &table[hash(*span)];
  for (; *link; link = &(*link)->next)
    if (strlen((*link)->letters) == (size_t)span->length && !memcmp((*link)->letters, span->start, span->length)) break;
  if (!*link) {
    *link = malloc(sizeof **link);
    memset(*link, 0, sizeof **link);
    memcpy((*link)->letters, span->start, span->length);
  }
  (*link)->count++;
}

static int by_count(const void *a, const void *b) {
  const Word *x = a, *y = b;
  return x->count != y->count ? y->count - x->count : strcmp(x->letters, y->letters);
}

int main(int argc, char **argv) {
  static char text[TEXT];
  static Word ranked[TEXT];
  static float shares[TEXT];
  unsigned state = 1;
  double entropy = 0;
  for (int round = argc > 1 ? atoi(argv[1]) : 1; round > 0; round--) {
    for (int i = 0; i < TEXT; i++) text[i] = "Etaoe ,.\n"[(state = state * 1664525u + 1013904223u) / 477218589u];
    for (int i = 0; i < TEXT; i++) text[i] += text[i] >= 'A' && text[i] <= 'Z' ? 32 : 0;
    Word *table[BUCKETS] = {0};
    Span span = {text, 0};
    for (const char *at = text; at < text + TEXT; at++) switch (*at) {
      case ' ': case ',': case '.': case '\n':
        if (span.length) add(table, &span);
        span = (Span){at + 1, 0};
        break;
      default:
        span.length += span.length < 11;
    }
    int words = 0, total = 0;
    for (int i = 0; i < BUCKETS; i++)
      for (Word *word = table[i], *next; word; word = next) {
        next = word->next;
        ranked[words++] = *word;
        total += word->count;
        free(word);
      }
    qsort(ranked, words, sizeof *ranked, by_count);
    for (int i = 0; i < words; i++) shares[i] = ranked[i].count / (float)total;
    entropy = 0;
    for (int i = 0; i < words; i++) entropy -= shares[i] * log2(shares[i]);
  }
  printf("'%s' leads with %d; %.2f bits a word\n", ranked[0].letters, ranked[0].count, entropy);
  return 0;
}
