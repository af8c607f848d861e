// Reads JSON with jsmn into a uthash table, and writes it out in order through utstring.
#include <stdio.h>
#include <stdlib.h>

#include <jsmn.h>
#include <uthash.h>
#include <utstring.h>

typedef struct {
  char name[16];
  long total;
  UT_hash_handle hh;
} Item;

static int by_total(Item *a, Item *b) { return (a->total < b->total) - (a->total > b->total); }

static void run(int round) {
  UT_string *text;
  utstring_new(text);
  utstring_printf(text, "{");
  for (int i = 0; i < 900; i++) utstring_printf(text, "%s\"part-%d\": %d", i ? ", " : "", i * i % 709, (i + round) * 37 % 101 - 20);
  utstring_printf(text, "}");

  jsmn_parser parser;
  static jsmntok_t tokens[2000];
  jsmn_init(&parser);
  const char *json = utstring_body(text);
  int count = jsmn_parse(&parser, json, utstring_len(text), tokens, 2000);
  Item *items = NULL, *item, *next;
  for (int i = 1; i + 1 < count; i += 2) {
    int length = tokens[i].end - tokens[i].start;
    HASH_FIND(hh, items, json + tokens[i].start, length, item);
    if (!item) {
      item = calloc(1, sizeof *item);
      memcpy(item->name, json + tokens[i].start, length);
      HASH_ADD(hh, items, name, length, item);
    }
    item->total += strtol(json + tokens[i + 1].start, NULL, 10);
  }
  HASH_SORT(items, by_total);
  if (round % 100 == 0) printf("%d tokens, %u items\n", count, HASH_COUNT(items));
  HASH_ITER(hh, items, item, next) {
    if (round % 100 == 0 && HASH_COUNT(items) % 25 == 0) printf("%s %ld\n", item->name, item->total);
    HASH_DEL(items, item);
    free(item);
  }
  utstring_free(text);
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
