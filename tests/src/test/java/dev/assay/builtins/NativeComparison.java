package dev.assay.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Cli;
import dev.assay.testing.Project;
import dev.assay.testing.Tools;
import java.nio.file.Path;
import java.util.List;

/** A C, C++ or Rust program, compiled once to IR and from there to a native binary. */
public record NativeComparison(Path ir, Path binary) {
  public static final List<String> LEVELS =
      List.of("-O0", "-O1", "-O2 -g", "-Os", "-O3 -march=x86-64-v3");

  /**
   * Rust is always built with {@code -O} and whole-program LTO. Its panics abort unless {@code
   * flags} is {@code unwind}.
   */
  public static NativeComparison build(Path source, String flags, Path directory) {
    Project.require(System.getProperty("os.name").equals("Linux"), "Linux");
    Path binary = directory.resolve("native");
    if (source.toString().endsWith(".rs")) {
      Path ir = directory.resolve("program.ll");
      Tools.output(
          "rustc",
          "--edition=2021",
          "-O",
          "-Clto=fat",
          "-Cpanic=" + (flags.equals("unwind") ? flags : "abort"),
          "--emit=llvm-ir=" + ir + ",link=" + binary,
          "--out-dir",
          directory,
          source);
      return new NativeComparison(ir, binary);
    }
    Path ir = Tools.emitIr(source, flags, directory);
    Tools.output("clang++-22", "-w", ir, "-o", binary, "-latomic");
    return new NativeComparison(ir, binary);
  }

  /** Both runs have the directory of the IR as their working directory, and no environment. */
  public Cli.Result runNative(int seconds) {
    return Tools.run("timeout", seconds, "env", "-i", "-C", ir.getParent(), binary);
  }

  /** With so short a warm-up, most of the run passes between the interpreter and generated code. */
  public Cli.Result runInAssay() {
    return Cli.assay("run", ir, "--dir", ir.getParent(), "--jit-warm-up=3", "--jit-trace");
  }

  public static boolean agree(Cli.Result expected, Cli.Result actual) {
    return expected.status() == actual.status() && expected.out().equals(actual.out());
  }

  void assertAgrees() {
    Cli.Result expected = runNative(60);
    Cli.Result actual = runInAssay();
    assertThat(expected.out()).isNotEmpty();
    assertThat(actual.status()).as(actual.err()).isEqualTo(expected.status());
    assertThat(actual.out()).isEqualTo(expected.out());
    assertThat(actual.err()).doesNotContain("left to the interpreter");
  }
}
