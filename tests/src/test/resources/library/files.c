// Streams and descriptors on files in the working directory.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  FILE *file = fopen("missing.txt", "r");
  printf("%d %d\n", !file, errno);
  file = fopen("notes.txt", "w");
  fprintf(file, "%d apples\n", 12);
  fputs("second line\n", file);
  fwrite("abcdef", 2, 3, file);
  fputc('\n', file);
  printf("%ld\n", ftell(file));
  fclose(file);
  file = fopen("notes.txt", "a");
  fputs("2.5", file);
  fclose(file);

  file = fopen("notes.txt", "r+");
  char word[16], *line = NULL;
  size_t capacity = 0;
  int count;
  if (fscanf(file, "%d %15s ", &count, word) == 2) printf("%d %s %ld\n", count, word, ftell(file));
  puts(fgets(word, 4, file));
  ungetc('X', file);
  while (getline(&line, &capacity, file) > 0) printf("[%s]", line);
  free(line);
  printf("%d %d\n", !!feof(file), ferror(file));
  fseek(file, -3, SEEK_END);
  fputs("7", file);
  fseek(file, -2, SEEK_CUR);
  printf("%zu %.4s\n", fread(word, 2, 5, file), word);
  rewind(file);
  printf("%c\n", getc(file));
  fclose(file);

  rename("notes.txt", "renamed.txt");
  int descriptor = open("renamed.txt", O_RDONLY);
  lseek(descriptor, 3, SEEK_SET);
  ssize_t size = read(descriptor, word, 7);
  close(descriptor);
  fflush(stdout);
  if (write(1, word, size) != size) return 1;
  printf("%d ", remove("renamed.txt"));
  printf("%d\n", remove("renamed.txt"));

  file = tmpfile();
  fputs("scratch", file);
  rewind(file);
  puts(fgets(word, sizeof word, file));
  fclose(file);
  printf("%d\n", getchar());
}
