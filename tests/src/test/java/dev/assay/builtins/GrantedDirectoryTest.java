package dev.assay.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A guest reaches the files under the directory that it was granted, and no others. */
class GrantedDirectoryTest {
  /** Tries each operation on the path in its first argument, and prints the errors. */
  private static final String PROGRAM =
"""
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#define TRY(works) printf("%d ", (works) ? 0 : errno)
int main(int argc, char **argv) {
  struct stat facts;
  TRY(fopen(argv[1], "r"));
  TRY(fopen(argv[1], "a"));
  TRY(stat(argv[1], &facts) == 0);
  TRY(openat(open(".", O_RDONLY), argv[1], O_RDONLY) >= 0);
  TRY(opendir(argv[1]));
  TRY(rename(argv[1], "taken") == 0);
}
""";

  private static final String REFUSED = "13 13 13 13 13 13 ";

  @TempDir static Path build;
  private static Path program;

  @TempDir Path outer;
  private Path granted;

  @BeforeAll
  static void compile() throws IOException {
    program = Tools.emitIr(Files.writeString(build.resolve("try.c"), PROGRAM), "-O0", build);
  }

  @BeforeEach
  void createFiles() throws IOException {
    granted = Files.createDirectory(outer.resolve("granted"));
    Files.writeString(Files.createDirectory(granted.resolve("inner")).resolve("mine"), "mine");
    Files.writeString(outer.resolve("other"), "other");
    Files.writeString(
        Files.createDirectory(outer.resolve("granted-too")).resolve("other"), "other");
    Files.createSymbolicLink(granted.resolve("up"), outer);
  }

  @ParameterizedTest
  @ValueSource(strings = {"inner/mine", "inner/../inner/mine", "up/granted/inner/mine"})
  void aPathThatEndsInsideWorks(String path) {
    assertThat(run(path).out()).isEqualTo("0 0 0 0 20 0 ");
    assertThat(granted.resolve("taken")).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../other",
        "../missing",
        "up/other",
        "up/missing/file",
        "up/other/file",
        "inner/../../other",
        "../granted-too/other",
        ".."
      })
  void aPathThatEndsOutsideIsRefused(String path) {
    Cli.Result result = run(path);
    assertThat(result.out()).isEqualTo(REFUSED);
    assertThat(result.err()).containsOnlyOnce("refused \"" + path + "\"");
    assertThat(outer.resolve("other")).hasContent("other");
    assertThat(outer.resolve("missing")).doesNotExist();
  }

  @Test
  void anAbsolutePathIsJudgedAlike() {
    assertThat(run(outer.resolve("other")).out()).isEqualTo(REFUSED);
    assertThat(run(granted.resolve("inner/mine")).out()).startsWith("0 0 0 0 ");
  }

  @Test
  void aDanglingLinkCreatesNothingOutside() throws IOException {
    Files.createSymbolicLink(granted.resolve("dangling"), outer.resolve("missing"));
    assertThat(run("dangling").out()).doesNotStartWith("0");
    assertThat(outer.resolve("missing")).doesNotExist();
  }

  @Test
  void withoutAGrantEveryPathIsRefused() {
    assertThat(Cli.assay("run", program, "--", granted.resolve("inner/mine")).out())
        .isEqualTo(REFUSED);
  }

  private Cli.Result run(Object path) {
    return Cli.assay("run", program, "--dir", granted, "--", path);
  }
}
