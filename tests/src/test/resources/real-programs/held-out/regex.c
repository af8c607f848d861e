// Searches a generated log with regular expressions, compiled for a Pike virtual machine.
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CODE = 256, MAX_GROUPS = 4, LINE_SIZE = 128, LINES = 40 };

typedef struct { uint32_t words[8]; } CharSet;

typedef struct Node {
  enum { SET, SEQUENCE, EITHER, STAR, PLUS, OPTIONAL, GROUP, EMPTY } kind;
  struct Node *left, *right;
  int group;
  CharSet set;
} Node;

typedef struct {
  enum { CONSUME, SPLIT, JUMP, SAVE, ACCEPT } op;
  int x, y;
  CharSet set;
} Instruction;

typedef struct { Instruction code[MAX_CODE]; int length; } Regex;
typedef struct { const char *next; int groups; } Parser;
typedef struct { int pc; int saved[2 * MAX_GROUPS]; } Thread;
typedef struct { Thread threads[MAX_CODE]; int count; } ThreadList;

static void set_add(CharSet *set, int low, int high) {
  for (int c = low; c <= high; c++) set->words[c / 32] |= 1u << (c % 32);
}

static bool set_has(const CharSet *set, unsigned char c) {
  return set->words[c / 32] >> (c % 32) & 1;
}

static Node *node_new(int kind, Node *left, Node *right) {
  Node *node = calloc(1, sizeof *node);
  if (!node) abort();
  node->kind = kind;
  node->left = left;
  node->right = right;
  return node;
}

static void node_free(Node *node) {
  if (!node) return;
  node_free(node->left);
  node_free(node->right);
  free(node);
}

static Node *parse_either(Parser *parser);

static void parse_class(Parser *parser, CharSet *set) {
  bool negated = *parser->next == '^';
  parser->next += negated;
  while (*parser->next != ']') {
    int low = *parser->next++, high = low;
    if (parser->next[0] == '-' && parser->next[1] != ']') {
      high = parser->next[1];
      parser->next += 2;
    }
    set_add(set, low, high);
  }
  parser->next++;
  for (int i = 0; negated && i < 8; i++) set->words[i] = ~set->words[i];
}

static Node *parse_atom(Parser *parser) {
  char c = *parser->next++;
  if (c == '(') {
    int group = ++parser->groups;
    Node *node = node_new(GROUP, parse_either(parser), NULL);
    node->group = group;
    parser->next++;
    return node;
  }
  Node *node = node_new(SET, NULL, NULL);
  if (c == '[') {
    parse_class(parser, &node->set);
  } else if (c == '.') {
    set_add(&node->set, 1, 255);
  } else if (c == '\\') {
    c = *parser->next++;
    for (int i = 1; i < 128; i++)
      if (c == 'd' ? isdigit(i) : c == 'w' ? isalnum(i) : i == c) set_add(&node->set, i, i);
  } else {
    set_add(&node->set, c, c);
  }
  return node;
}

static Node *parse_either(Parser *parser) {
  Node *sequence = node_new(EMPTY, NULL, NULL);
  while (*parser->next && !strchr("|)", *parser->next)) {
    Node *atom = parse_atom(parser);
    switch (*parser->next) {
      case '*': atom = node_new(STAR, atom, NULL); parser->next++; break;
      case '+': atom = node_new(PLUS, atom, NULL); parser->next++; break;
      case '?': atom = node_new(OPTIONAL, atom, NULL); parser->next++; break;
    }
    sequence = node_new(SEQUENCE, sequence, atom);
  }
  if (*parser->next != '|') return sequence;
  parser->next++;
  return node_new(EITHER, sequence, parse_either(parser));
}

static Instruction *emit(Regex *regex, int op, int x) {
  if (regex->length == MAX_CODE) abort();
  regex->code[regex->length] = (Instruction){.op = op, .x = x};
  return &regex->code[regex->length++];
}

static void generate(Regex *regex, const Node *node) {
  int start = regex->length;
  switch (node->kind) {
    case EMPTY:
      break;
    case SET:
      emit(regex, CONSUME, 0)->set = node->set;
      break;
    case SEQUENCE:
      generate(regex, node->left);
      generate(regex, node->right);
      break;
    case EITHER: {
      Instruction *split = emit(regex, SPLIT, start + 1);
      generate(regex, node->left);
      Instruction *jump = emit(regex, JUMP, 0);
      split->y = regex->length;
      generate(regex, node->right);
      jump->x = regex->length;
      break;
    }
    case STAR:
    case OPTIONAL: {
      Instruction *split = emit(regex, SPLIT, start + 1);
      generate(regex, node->left);
      if (node->kind == STAR) emit(regex, JUMP, start);
      split->y = regex->length;
      break;
    }
    case PLUS: {
      generate(regex, node->left);
      Instruction *split = emit(regex, SPLIT, start);
      split->y = regex->length;
      break;
    }
    case GROUP:
      emit(regex, SAVE, 2 * node->group);
      generate(regex, node->left);
      emit(regex, SAVE, 2 * node->group + 1);
      break;
  }
}

static Regex *compile(const char *pattern) {
  Parser parser = {pattern, 0};
  Node *tree = node_new(GROUP, parse_either(&parser), NULL);
  Regex *regex = malloc(sizeof *regex);
  if (!regex || parser.groups >= MAX_GROUPS) abort();
  regex->length = 0;
  generate(regex, tree);
  emit(regex, ACCEPT, 0);
  node_free(tree);
  return regex;
}

static void follow(const Regex *regex, ThreadList *list, int *seen, Thread thread, int position) {
  if (seen[thread.pc] == position + 1) return;
  seen[thread.pc] = position + 1;
  const Instruction *instruction = &regex->code[thread.pc];
  switch (instruction->op) {
    case SPLIT:
      thread.pc = instruction->x;
      follow(regex, list, seen, thread, position);
      thread.pc = instruction->y;
      break;
    case JUMP:
      thread.pc = instruction->x;
      break;
    case SAVE:
      thread.saved[instruction->x] = position;
      thread.pc++;
      break;
    default:
      list->threads[list->count++] = thread;
      return;
  }
  follow(regex, list, seen, thread, position);
}

// Finds the leftmost match, and gives the bounds of its groups.
static bool search(const Regex *regex, const char *text, int *saved) {
  ThreadList lists[2], *current = &lists[0], *next = &lists[1];
  int seen[MAX_CODE] = {0};
  bool matched = false;
  current->count = 0;
  for (int position = 0;; position++) {
    if (!matched) follow(regex, current, seen, (Thread){0}, position);
    next->count = 0;
    for (int i = 0; i < current->count; i++) {
      Thread thread = current->threads[i];
      const Instruction *instruction = &regex->code[thread.pc++];
      if (instruction->op == ACCEPT) {
        memcpy(saved, thread.saved, sizeof thread.saved);
        matched = true;
        break;
      }
      if (text[position] && set_has(&instruction->set, text[position]))
        follow(regex, next, seen, thread, position + 1);
    }
    if (!text[position] || (matched && next->count == 0)) return matched;
    ThreadList *done = current;
    current = next;
    next = done;
  }
}

static unsigned draw(uint64_t *state, unsigned bound) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(*state >> 33) % bound;
}

static void write_line(char *line, uint64_t *state) {
  static const char *const verbs[] = {"GET", "POST", "PUT", "DELETE"};
  static const char *const names[] = {"index", "cart", "login", "report", "avatar", "search"};
  static const char *const types[] = {"html", "png", "json", "css"};
  unsigned host = draw(state, 65536), verb = draw(state, 4), name = draw(state, 36);
  unsigned type = draw(state, 4), status = 200 + 101 * draw(state, 4), time = draw(state, 3000);
  snprintf(line, LINE_SIZE, "10.0.%u.%u %s@example.org \"%s /%s/%s.%s\" %u %ums", host / 256,
           host % 256, names[host % 6], verbs[verb], names[name / 6], names[name % 6], types[type],
           status, time);
}

int main(int argc, char **argv) {
  static const char *const patterns[] = {
      "(\\d+)\\.(\\d+) ", "(\\w+)@(\\w+)\\.(com|org)", "\"(GET|POST) ([^ ]*\\.(png|css))\"",
      " ([45]\\d\\d) (\\d\\d\\d\\d?)ms", "/(.*a.*r.*)/(.+)\\.json"};
  enum { PATTERNS = sizeof patterns / sizeof *patterns };
  int rounds = argc > 1 ? atoi(argv[1]) : 2;
  long matches[PATTERNS] = {0};
  uint32_t checksum = 0;
  uint64_t state = 1;
  for (int round = 0; round < rounds; round++) {
    char log[LINES][LINE_SIZE];
    for (int i = 0; i < LINES; i++) write_line(log[i], &state);
    for (int p = 0; p < PATTERNS; p++) {
      Regex *regex = compile(patterns[p]);
      for (int i = 0; i < LINES; i++) {
        int saved[2 * MAX_GROUPS];
        if (!search(regex, log[i], saved)) continue;
        matches[p]++;
        for (int j = 0; j < 2 * MAX_GROUPS; j++) checksum = checksum * 31 + saved[j];
      }
      free(regex);
    }
  }
  for (int p = 0; p < PATTERNS; p++) printf("%6ld %s\n", matches[p], patterns[p]);
  printf("checksum %08x\n", checksum);
  return 0;
}
