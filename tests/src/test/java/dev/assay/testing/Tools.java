package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs outside programs, such as {@code clang-22} or a native binary, as references. */
public final class Tools {
  private Tools() {}

  /** Skips the test when the program is not installed. */
  public static Cli.Result run(Object program, Object... arguments) {
    Project.require(isInstalled(program.toString()), program.toString());
    List<String> command =
        Stream.concat(Stream.of(program), Stream.of(arguments)).map(Object::toString).toList();
    try {
      Path err = Files.createTempFile("assay", ".err");
      try {
        Process process = new ProcessBuilder(command).redirectError(err.toFile()).start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Cli.Result(
            process.waitFor(), out, new String(Files.readAllBytes(err), StandardCharsets.UTF_8));
      } finally {
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("could not run " + command, e);
    }
  }

  /**
   * The standard output of a program that must succeed. A library's missing header skips the test.
   */
  public static String output(Object program, Object... arguments) {
    Cli.Result result = run(program, arguments);
    Project.require(!result.err().contains("' file not found"), "a header (" + result.err() + ")");
    assertThat(result.status()).as("%s: %s", program, result.err()).isZero();
    return result.out();
  }

  /** Compiles C or C++ to IR in {@code directory}; {@code flags} are separated by spaces. */
  public static Path emitIr(Path source, String flags, Path directory) {
    Path ir = directory.resolve(source.getFileName() + flags.replaceAll("\\W", "") + ".ll");
    output(
        compilerFor(source),
        Stream.concat(
                Pattern.compile(" +").splitAsStream(flags),
                Stream.of("-w", "-S", "-emit-llvm", source, "-o", ir))
            .toArray());
    return ir;
  }

  /** Compiles C, C++ or IR to an executable in {@code directory}. */
  public static Path nativeBinary(Path source, String level, Path directory) {
    Path binary = directory.resolve(source.getFileName() + level + ".bin");
    output(compilerFor(source), level, "-w", source, "-o", binary, "-lm");
    return binary;
  }

  private static String compilerFor(Path source) {
    return source.toString().endsWith(".cpp") ? "clang++-22" : "clang-22";
  }

  private static boolean isInstalled(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory).resolve(program)));
  }
}
