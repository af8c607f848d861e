// Counts the identifiers in some C with stb_c_lexer, stb_ds and stb_sprintf.
#define STB_C_LEXER_IMPLEMENTATION
#define STB_DS_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOUNALIGNED
#include <stdio.h>
#include <stdlib.h>

#include <stb/stb_c_lexer.h>
#include <stb/stb_ds.h>
#include <stb/stb_sprintf.h>

static const char source[] =
    "double mean(int *values, int count) { /* average */ double sum = 0.25e1;\n"
    "  for (int i = 0x10; i < count; i++) sum += values[i] * 1.5; return sum / count; } \"a\\n\"";

// stb_sprintf reads whole words, even past the end of a string.
static const char format[32] = "%c %'9d %10.4f %e";

static void run(int round) {
  struct { char *key; int value; } *counts = NULL;
  double *numbers = NULL;
  char storage[256], line[128];
  stb_lexer lexer;
  sh_new_strdup(counts);
  stb_c_lexer_init(&lexer, source, source + sizeof source - 1, storage, sizeof storage);
  while (stb_c_lexer_get_token(&lexer)) {
    if (lexer.token == CLEX_id) {
      int seen = shget(counts, lexer.string);
      shput(counts, lexer.string, seen + 1);
    } else if (lexer.token == CLEX_floatlit || lexer.token == CLEX_intlit) {
      arrput(numbers, lexer.token == CLEX_intlit ? lexer.int_number : lexer.real_number);
    }
  }
  for (int i = 0; i < shlen(counts); i++) {
    double number = numbers[i % arrlen(numbers)] / (i + 3 + round);
    stbsp_snprintf(line, sizeof line, format, counts[i].key[0], counts[i].value * 12345, number, number);
    if (round % 10000 == 0) puts(line);
  }
  shfree(counts);
  arrfree(numbers);
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
