// A small job for each of several libraries, chosen by a macro. See build-programs.sh.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 6000 };
static unsigned char text[SIZE + 1], packed[2 * SIZE], unpacked[SIZE];
static short sound[SIZE];

static void make_data(void) {
  static const char *const words[] = {"the ",   "loop ",  "of ", "count,", "42 ",      "runs\n", "a ",
                                      "block ", "when, ", "it ", "1997 ",  "predict ", "and ",   "is "};
  unsigned state = 1;
  for (int at = 0; at < SIZE;) {
    state = state * 1103515245 + 12345;
    for (const char *c = words[(state >> 16) % 14]; *c && at < SIZE; c++) text[at++] = *c;
  }
  for (int i = 0; i < SIZE; i++) sound[i] = 6000 * sin(i * 0.11) + 2500 * sin(i * i * 1e-4) + 8 * text[i];
}

#if defined lua
#include <lauxlib.h>
#include <lualib.h>
static int job(void) {
  lua_State *state = luaL_newstate();
  luaL_requiref(state, "_G", luaopen_base, 1);
  luaL_requiref(state, "string", luaopen_string, 1);
  luaL_requiref(state, "table", luaopen_table, 1);
  lua_pushstring(state, (char *)text + SIZE - 1500);
  lua_setglobal(state, "text");
  int failed = luaL_dostring(state,
      "local seen, list = {}, {}\n"
      "for word in text:gmatch('%w+') do seen[word] = (seen[word] or 0) + 1 end\n"
      "for word, n in pairs(seen) do list[#list + 1] = string.format('%5d %s', n, word:upper()) end\n"
      "table.sort(list)\n"
      "local function fib(n) if n < 2 then return n else return fib(n - 1) + fib(n - 2) end end\n"
      "local point = setmetatable({x = 1.5}, {__index = function(_, key) return #key end})\n"
      "for i = 1, 40 do table.insert(list, 1, ('ab'):rep(i) .. point.y * i // 3) end\n"
      "assert(#table.concat(list, ','):gsub('a(b)', '%1'):reverse() > fib(9) and not pcall(error, 'x'))");
  lua_close(state);
  return failed;
}
#elif defined zlib
#include <zlib.h>
static int job(void) {
  for (int level = 1; level < 9; level += 5) {
    uLongf size = sizeof packed, back = SIZE;
    if (compress2(packed, &size, text, SIZE, level) || uncompress(unpacked, &back, packed, size)) return 1;
  }
  return crc32(0, text, SIZE) != crc32(0, unpacked, SIZE);
}
#elif defined bzip2
#include <bzlib.h>
static int job(void) {
  unsigned size = sizeof packed, back = SIZE;
  return BZ2_bzBuffToBuffCompress((char *)packed, &size, (char *)text, SIZE, 1, 0, 0) ||
         BZ2_bzBuffToBuffDecompress((char *)unpacked, &back, (char *)packed, size, 0, 0);
}
#elif defined zopfli
#include <zopfli.h>
static int job(void) {
  ZopfliOptions options;
  unsigned char *out = 0;
  size_t size = 0;
  ZopfliInitOptions(&options);
  options.numiterations = 1;
  ZopfliCompress(&options, ZOPFLI_FORMAT_ZLIB, text, 200, &out, &size);
  return size == 0;
}
#elif defined libgsm
#include <gsm.h>
static int job(void) {
  gsm encoder = gsm_create(), decoder = gsm_create();
  for (int at = 0; at < 1600; at += 160) {
    gsm_encode(encoder, sound + at, packed);
    if (gsm_decode(decoder, packed, sound + at)) return 1;
  }
  return 0;
}
#elif defined libyaml
#include <yaml.h>
static int job(void) {
  static const unsigned char source[] =
      "%YAML 1.1\n---\n# servers\nname: \"north \\t east\"\nports: [80, 443, 8080]\nbase: &base {retries: 3, wait: 1.5}\n"
      "hosts:\n  - name: alpha\n    limits: *base\n  - name: 'beta two'\n    tags: !!set {a, b}\n"
      "note: |\n  first line of the note\n  second line\nfolded: >\n  some folded\n  text here\n";
  yaml_parser_t parser;
  yaml_emitter_t emitter;
  yaml_document_t document;
  size_t size;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, source, sizeof source - 1);
  yaml_emitter_initialize(&emitter);
  yaml_emitter_set_output_string(&emitter, packed, sizeof packed, &size);
  int done = yaml_parser_load(&parser, &document) && yaml_emitter_dump(&emitter, &document);
  yaml_parser_delete(&parser);
  yaml_emitter_delete(&emitter);
  return !done;
}
#elif defined cjson
#include <cJSON_Utils.h>
static int job(void) {
  cJSON *first = cJSON_Parse("{\"name\": \"caf\\u00e9 \\\"one\\\"\", \"sizes\": [1, 2.5, -3e4, 17], \"open\": true,"
                             " \"owner\": {\"id\": 12, \"roles\": [\"admin\", \"cook\"], \"next\": null}}");
  cJSON *second = cJSON_Duplicate(first, 1);
  cJSON_AddItemToObject(second, "more", cJSON_CreateIntArray((int[]){5, 8, 13, 21, 34}, 5));
  cJSON_DeleteItemFromObject(second, "open");
  cJSONUtils_ApplyPatches(first, cJSONUtils_GeneratePatches(first, second));
  cJSON_Minify(cJSON_Print(first));
  cJSON_Compare(first, second, 1);
  int found = cJSONUtils_GetPointer(second, "/owner/roles/1") != 0;
  cJSON_Delete(first);
  return !found;
}
#elif defined lz4
#include <lz4frame.h>
static int job(void) {
  for (int level = 0; level < 2; level++) {
    LZ4F_preferences_t preferences = {.compressionLevel = level, .frameInfo.contentChecksumFlag = 1};
    LZ4F_dctx *context;
    size_t size = LZ4F_compressFrame(packed, sizeof packed, text, SIZE, &preferences), back = SIZE;
    LZ4F_createDecompressionContext(&context, LZ4F_VERSION);
    if (LZ4F_decompress(context, unpacked, &back, packed, &size, 0)) return 1;
  }
  return 0;
}
#elif defined kissfft
#include <kiss_fftr.h>
static int job(void) {
  static float samples[840];
  static kiss_fft_cpx spectrum[421];
  for (int i = 0; i < 840; i++) samples[i] = sound[i];
  kiss_fftr(kiss_fftr_alloc(840, 0, 0, 0), samples, spectrum);
  kiss_fftri(kiss_fftr_alloc(840, 1, 0, 0), spectrum, samples);
  return 0;
}
#elif defined speexdsp
#include <speex/speex_echo.h>
#include <speex/speex_preprocess.h>
#include <speex/speex_resampler.h>
static int job(void) {
  static short out[400];
  SpeexEchoState *echo = speex_echo_state_init(160, 480);
  SpeexPreprocessState *denoiser = speex_preprocess_state_init(160, 8000);
  SpeexResamplerState *resampler = speex_resampler_init(1, 8000, 11025, 3, 0);
  for (int at = 0; at < 800; at += 160) {
    spx_uint32_t taken = 160, given = 400;
    speex_echo_cancellation(echo, sound + at + 20, sound + at, out);
    speex_preprocess_run(denoiser, out);
    speex_resampler_process_int(resampler, 0, sound + at, &taken, out, &given);
  }
  return 0;
}
#endif

int main(void) {
  make_data();
  return job();
}
