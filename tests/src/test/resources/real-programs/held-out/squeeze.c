// Compresses generated text with LZ77 and canonical Huffman codes, and expands it again.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_SIZE 16384
#define WINDOW 4096
#define HASH_SIZE 2048
#define MIN_MATCH 3
#define MAX_MATCH 34
#define MAX_CHAIN 24
#define END 256
#define SYMBOLS (END + 2 + MAX_MATCH - MIN_MATCH)
#define MAX_BITS 31

struct token { uint16_t symbol, distance; };
struct writer { uint8_t *bytes; size_t size, capacity; uint64_t pending; int count; };
struct reader { const uint8_t *bytes; size_t position; };
struct tree_node { uint32_t weight; int parent; };

static void *checked(void *memory) {
  if (memory == NULL) {
    perror("squeeze");
    exit(1);
  }
  return memory;
}

static void put_bits(struct writer *out, uint32_t bits, int count) {
  out->pending = out->pending << count | bits;
  for (out->count += count; out->count >= 8; out->count -= 8) {
    if (out->size == out->capacity) {
      out->capacity = out->capacity ? 2 * out->capacity : 256;
      out->bytes = checked(realloc(out->bytes, out->capacity));
    }
    out->bytes[out->size++] = (uint8_t)(out->pending >> (out->count - 8));
  }
}

static uint32_t get_bits(struct reader *in, int count) {
  uint32_t bits = 0;
  for (; count > 0; count--, in->position++)
    bits = bits << 1 | (in->bytes[in->position / 8] >> (7 - in->position % 8) & 1);
  return bits;
}

static unsigned hash3(const uint8_t *p) {
  return ((uint32_t)(p[0] << 16 | p[1] << 8 | p[2]) * 2654435761u >> 16) % HASH_SIZE;
}

static size_t tokenize(const uint8_t *text, int size, struct token *tokens) {
  int head[HASH_SIZE], previous[WINDOW];
  size_t count = 0;
  memset(head, -1, sizeof head);
  for (int at = 0; at < size;) {
    int best = 0, distance = 0, limit = size - at < MAX_MATCH ? size - at : MAX_MATCH;
    int candidate = limit >= MIN_MATCH ? head[hash3(text + at)] : -1;
    for (int tries = MAX_CHAIN; tries > 0 && candidate >= 0 && at - candidate < WINDOW; tries--) {
      int length = 0;
      while (length < limit && text[candidate + length] == text[at + length]) length++;
      if (length > best) {
        best = length;
        distance = at - candidate;
      }
      candidate = previous[candidate % WINDOW];
    }
    if (best >= MIN_MATCH) {
      tokens[count++] = (struct token){END + 1 + best - MIN_MATCH, distance};
    } else {
      tokens[count++] = (struct token){text[at], 0};
      best = 1;
    }
    for (; best > 0; best--, at++) {
      if (at + MIN_MATCH > size) continue;
      unsigned hash = hash3(text + at);
      previous[at % WINDOW] = head[hash];
      head[hash] = at;
    }
  }
  tokens[count++] = (struct token){END, 0};
  return count;
}

static void sift_down(int *heap, int size, int at, const struct tree_node *nodes) {
  for (int child; (child = 2 * at + 1) < size; at = child) {
    if (child + 1 < size && nodes[heap[child + 1]].weight < nodes[heap[child]].weight) child++;
    if (nodes[heap[at]].weight <= nodes[heap[child]].weight) break;
    int moved = heap[at];
    heap[at] = heap[child];
    heap[child] = moved;
  }
}

static void choose_lengths(const struct token *tokens, size_t count, uint8_t *lengths) {
  struct tree_node nodes[2 * SYMBOLS] = {{0, 0}};
  int heap[SYMBOLS], size = 0, used = SYMBOLS;
  for (size_t i = 0; i < count; i++) nodes[tokens[i].symbol].weight++;
  for (int symbol = 0; symbol < SYMBOLS; symbol++)
    if (nodes[symbol].weight > 0) heap[size++] = symbol;
  for (int i = size / 2; i-- > 0;) sift_down(heap, size, i, nodes);
  while (size > 1) {
    int first = heap[0];
    heap[0] = heap[--size];
    sift_down(heap, size, 0, nodes);
    nodes[used].weight = nodes[first].weight + nodes[heap[0]].weight;
    nodes[first].parent = nodes[heap[0]].parent = used;
    heap[0] = used++;
    sift_down(heap, size, 0, nodes);
  }
  for (int symbol = 0; symbol < SYMBOLS; symbol++) {
    lengths[symbol] = 0;
    for (int node = symbol; nodes[node].parent != 0; node = nodes[node].parent) lengths[symbol]++;
  }
}

static struct writer compress(const uint8_t *text, int size) {
  struct token *tokens = checked(malloc((size + 1) * sizeof *tokens));
  size_t count = tokenize(text, size, tokens);
  struct writer out = {0};
  uint8_t lengths[SYMBOLS];
  uint32_t codes[SYMBOLS], code = 0;
  choose_lengths(tokens, count, lengths);
  for (int length = 1; length <= MAX_BITS; length++, code <<= 1)
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
      if (lengths[symbol] == length) codes[symbol] = code++;
  for (int symbol = 0; symbol < SYMBOLS; symbol++) put_bits(&out, lengths[symbol], 5);
  for (size_t i = 0; i < count; i++) {
    put_bits(&out, codes[tokens[i].symbol], lengths[tokens[i].symbol]);
    if (tokens[i].symbol > END) put_bits(&out, tokens[i].distance, 12);
  }
  put_bits(&out, 0, 7);
  free(tokens);
  return out;
}

static int expand(const uint8_t *bytes, uint8_t *text) {
  struct reader in = {bytes, 0};
  uint8_t lengths[SYMBOLS];
  uint16_t sorted[SYMBOLS];
  uint32_t counts[MAX_BITS + 1] = {0}, offsets[MAX_BITS + 1] = {0};
  for (int symbol = 0; symbol < SYMBOLS; symbol++) counts[lengths[symbol] = get_bits(&in, 5)]++;
  for (int length = 1; length < MAX_BITS; length++)
    offsets[length + 1] = offsets[length] + counts[length];
  for (int symbol = 0; symbol < SYMBOLS; symbol++)
    if (lengths[symbol] != 0) sorted[offsets[lengths[symbol]]++] = symbol;
  for (int size = 0;;) {
    uint32_t code = get_bits(&in, 1), index = 0;
    for (int length = 1; code >= counts[length]; length++) {
      index += counts[length];
      code = (code - counts[length]) << 1 | get_bits(&in, 1);
    }
    int symbol = sorted[index + code];
    if (symbol == END) return size;
    if (symbol < END) {
      text[size++] = symbol;
      continue;
    }
    int distance = get_bits(&in, 12);
    for (int left = symbol - END - 1 + MIN_MATCH; left > 0; left--, size++)
      text[size] = text[size - distance];
  }
}

static uint32_t adler32(const uint8_t *bytes, size_t size) {
  uint32_t a = 1, b = 0;
  for (size_t i = 0; i < size; i++) {
    a = (a + bytes[i]) % 65521;
    b = (b + a) % 65521;
  }
  return b << 16 | a;
}

static int write_text(char *text, uint32_t seed) {
  static const char *const words[] = {
      "the",    "of",     "and",   "river", "stone",  "keeper", "light", "under",
      "winter", "market", "seven", "ships", "letter", "quiet",  "north", "bridge",
      "was",    "never",  "found", "again", "copper", "garden", "while", "morning"};
  int size = 0;
  while (size < TEXT_SIZE - 32) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
    const char *word = words[seed % 24 * (seed >> 8 & 255) / 256];
    size_t length = strlen(word);
    memcpy(text + size, word, length);
    size += length;
    if (seed >> 28 == 0) size += sprintf(text + size, " %u.\n", seed >> 16 & 1023);
    else text[size++] = ' ';
  }
  return size;
}

int main(int argc, char **argv) {
  static uint8_t text[TEXT_SIZE], again[TEXT_SIZE];
  int rounds = argc > 1 ? atoi(argv[1]) : 2;
  size_t before = 0, after = 0;
  uint32_t checksum = 0;
  for (int round = 0; round < rounds; round++) {
    int size = write_text((char *)text, 2463534242u + round);
    struct writer packed = compress(text, size);
    if (expand(packed.bytes, again) != size || memcmp(text, again, size) != 0) {
      printf("round %d does not come back\n", round);
      return 1;
    }
    checksum = checksum * 33 ^ adler32(packed.bytes, packed.size);
    before += size;
    after += packed.size;
    free(packed.bytes);
  }
  printf("%zu bytes to %zu, checksum %08x\n", before, after, checksum);
  return 0;
}
