package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What must hold of {@code assay opt} on any valid input. Reproducers and other files go to {@code
 * directory}.
 */
public record PassChecks(List<String> options, Set<Check> checks, Path directory) {
  public enum Check {
    /** LLVM's verifier accepts the output. */
    LLVM,
    /** A second run gives the same output. */
    REPEAT,
    /** The output is the same if the input has debug information, once that is stripped. */
    DEBUG_INFO,
    /** Compiled by clang, the output prints what the input does. */
    NATIVE
  }

  /** The first check that a file fails. Ending with status 0 is always one. */
  public Optional<String> problemWith(Path file) throws IOException {
    Path output = directory.resolve("output.ll");
    Cli.Result result = optimize(file, output);
    if (result.status() != 0) {
      return Optional.of("status " + result.status() + ": " + result.err());
    }
    for (Check check : checks) {
      String problem =
          switch (check) {
            case LLVM -> refusal(output);
            case REPEAT ->
                difference(Files.readString(output, StandardCharsets.ISO_8859_1), again(file));
            case DEBUG_INFO -> effectOfDebugInfo(file);
            case NATIVE -> difference(printed(file), printed(output));
          };
      if (!problem.isEmpty()) {
        return Optional.of(check + ": " + problem);
      }
    }
    return Optional.empty();
  }

  private Cli.Result optimize(Path file, Path output, String... more) {
    return Cli.assay(
        Stream.of(
                List.of("opt", file, "-o", output, "--reproducers", directory),
                options,
                List.of(more))
            .flatMap(List::stream)
            .toArray());
  }

  private String again(Path file) throws IOException {
    Path again = directory.resolve("again.ll");
    optimize(file, again);
    return Files.readString(again, StandardCharsets.ISO_8859_1);
  }

  private static String refusal(Path file) {
    Cli.Result result = Tools.run("opt-22", "-disable-output", file);
    return result.status() == 0 ? "" : "refused: " + result.err();
  }

  private String effectOfDebugInfo(Path file) throws IOException {
    Path plain = directory.resolve("plain.ll");
    Path described = directory.resolve("described.ll");
    Tools.output("opt-22", "-S", "-strip-debug", file, "-o", plain);
    Tools.output("opt-22", "-S", "-passes=debugify", "-debugify-quiet", plain, "-o", described);
    return difference(optimizedAndStripped(plain), optimizedAndStripped(described));
  }

  private String optimizedAndStripped(Path file) {
    Cli.Result result = optimize(file, file, "--no-validate");
    assertThat(result.status()).as(result.err()).isZero();
    return Tools.output("opt-22", "-S", "-strip-debug", file)
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith("!") && !line.startsWith(";"))
        .map(line -> line.replaceAll("!\\d+|; preds.*", ""))
        .collect(Collectors.joining("\n"));
  }

  private String printed(Path program) {
    return Tools.run("timeout", "10", Tools.nativeBinary(program, "-O0", directory)).toString();
  }

  private static String difference(String expected, String actual) {
    List<String> left = (expected + "\n<end>").lines().toList();
    List<String> right = (actual + "\n<end>").lines().toList();
    int line = Arrays.mismatch(left.toArray(), right.toArray());
    return line < 0 ? "" : "line " + (line + 1) + "\n" + left.get(line) + "\n" + right.get(line);
  }
}
