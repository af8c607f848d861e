// Each case breaks one of the library's rules when `over` is 1, and stays just inside it when it is 0.
// Its comment gives the kind of undefined behaviour and a part of the report.
#define _GNU_SOURCE
#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static char small[4];
static jmp_buf back;
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int mark(void) { return setjmp(back); }
static void print_list(const char *format, ...) { va_list list; va_start(list, format); vprintf(format, list); va_end(list); }

// bad-free: already freed
void double_free(int over) { char *p = malloc(4); free(p); free(over ? p : NULL); }
// bad-free: offset 1
void interior_free(int over) { free((char *)malloc(4) + over); }
// bad-free: not on the heap
void free_of_global(int over) { free(over ? small : strdup(small)); }
// bad-free: already freed
void realloc_of_freed(int over) { char *p = malloc(4), *q = realloc(p, 8); free(realloc(over ? p : q, 2)); }
// lifetime: after it was freed
void stale_after_realloc(int over) { char *p = malloc(4), *q = realloc(p, 2); strcpy(over ? p : q, "a"); }
// undef: is undef
void tail_of_realloc(int over) { char *p = realloc(calloc(1, 2), 3); putchar(p[1 + over]); }
// out-of-bounds: write of 5 bytes
void long_strcpy(int over) { strcpy(small, "abcd" + !over); }
// out-of-bounds: write of 3 bytes at offset 2
void long_strcat(int over) { strcat(strcpy(small, "ab"), "cd" + !over); }
// out-of-bounds: the 4-byte global @small
void long_strncpy(int over) { strncpy(small, "a", 4 + over); }
// out-of-bounds: write of 5 bytes
void long_sprintf(int over) { sprintf(small, "%d", 999 + over); }
// out-of-bounds: write of 5 bytes
void long_snprintf(int over) { snprintf(small, 4 + over, "%s", "too long"); }
// out-of-bounds: write of 5 bytes
void long_scanf(int over) { sscanf("abcd", over ? "%s" : "%3s", small); }
// out-of-bounds: write of 8 bytes
void wide_scanf_target(int over) { int n; sscanf("1", over ? "%ld" : "%d", &n); }
// out-of-bounds: write of 5 bytes
void long_memset(int over) { memset(small, 0, 4 + over); }
// out-of-bounds: read of 5 bytes
void long_memcmp(int over) { memcmp(small, "different", 4 + over); }
// out-of-bounds: read of 5 bytes
void long_fwrite(int over) { fwrite(small, 1, 4 + over, stdout); }
// out-of-bounds: write of 5 bytes
void long_fread(int over) { fread(small, 1, 4 + over, fmemopen("plenty", 6, "r")); }
// out-of-bounds: at offset 4
void unterminated_strlen(int over) { strlen(memset(small, 'x', 3 + over)); }
// out-of-bounds: at offset 4
void unterminated_strcmp(int over) { strcmp(memset(small, 'x', 4), over ? "xxxx" : "xxxy"); }
// out-of-bounds: at offset 4
void unterminated_printf(int over) { printf("%.*s", 4 + over, (char *)memset(small, 'x', 4)); }
// out-of-bounds: at offset 4
void long_memchr(int over) { memchr(small, over, 100); }
// out-of-bounds: at offset 8
void unterminated_wcslen(int over) { wcslen((wchar_t[]){1, over}); }
// out-of-bounds: write of 12 bytes
void long_qsort(int over) { qsort((int[]){2, 1}, 2 + over, sizeof(int), ascending); }
// undef: byte 1 of a heap object
void uninitialized_string(int over) { char *p = malloc(4); p[0] = 'a', p[1 + over] = 0; puts(p); }
// undef: is undef
void uninitialized_memcmp(int over) { char *p = malloc(2); p[0] = 'b' - over; if (memcmp(p, "aa", 2)) puts(""); }
// overlap: the ranges overlap
void overlapping_memcpy(int over) { char text[] = "abcd"; memcpy(text + 2 - over, text, 2); }
// overlap: the ranges overlap
void overlapping_strcpy(int over) { char text[8] = "abc"; strcpy(text + 4 - over, text); }
// overlap: overlaps
void sprintf_onto_its_argument(int over) { char text[16] = "abc"; sprintf(text + 4 * !over, "%s!", text); }
// constant: the 4-byte constant
void strtok_of_literal(int over) { strtok(over ? "a b" : (char[]){"a b"}, " "); }
// constant: a library string
void write_to_strerror(int over) { char *text = strerror(2); *(over ? text : strdup(text)) = 0; }
// null-pointer: through a null pointer
void null_string(int over) { printf("%s", over ? NULL : ""); }
// bad-call: needs more than the 2 arguments given
void missing_argument(int over) { printf(over ? "%d %d" : "%d %%d", 1); }
// bad-call: is i32, where double is needed
void integer_for_float(int over) { printf(over ? "%f" : "%c", 65); }
// bad-call: is i32, where i64 is needed
void int_for_long(int over) { printf(over ? "%ld" : "%hd", 65); }
// out-of-bounds: variadic arguments
void exhausted_list(int over) { print_list(over ? "%d %d" : "%d", 1); }
// library: %y
void unknown_conversion(int over) { printf(over ? "%y" : "%x", 1); }
// library: is not an open FILE
void closed_file(int over) { FILE *file = fmemopen("a", 1, "r"); if (over) fclose(file); fclose(file); }
// library: which is not a character
void large_character(int over) { (isalpha)(255 + over); }
// library: overflows
void least_abs(int over) { abs(-INT_MAX - over); }
// division: div of 1 by 0
void zero_div(int over) { div(1, !over); }
// library: waits for a lock that it holds
void relock(int over) { pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; pthread_mutex_lock(&m); (over ? pthread_mutex_lock : pthread_mutex_trylock)(&m); }
// library: not locked
void stray_unlock(int over) { pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; if (!over) pthread_mutex_lock(&m); pthread_mutex_unlock(&m); }
// library: longjmp
void jump_to_returned(int over) { if (over) mark(); else if (setjmp(back)) return; longjmp(back, 1); }
