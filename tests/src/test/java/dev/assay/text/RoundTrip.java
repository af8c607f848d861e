package dev.assay.text;

import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.tool.ExternalTool;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Checks that Assay's print of a file means the same to LLVM as the file: {@code opt -S} prints the
 * same for both, comments aside.
 */
public final class RoundTrip {
  /** What became of one file. The detail is the refusal, or the first line that differs. */
  public record Result(Kind kind, String detail) {}

  public enum Kind {
    SAME,
    REFUSED,
    CHANGED,
    NOT_LLVM
  }

  private static final Pattern COMMENT =
      Pattern.compile("(?m)^;.*\\n| +; (preds = |No predecessors).*");

  private final ExternalTool opt;

  public RoundTrip(ExternalTool opt) {
    this.opt = opt;
  }

  public Result check(Path file) throws IOException {
    ExternalTool.Result expected = normalize(Files.readAllBytes(file));
    if (!expected.succeeded()) {
      return new Result(Kind.NOT_LLVM, expected.errors());
    }
    String printed;
    try {
      printed = IrPrinter.print(IrReader.read(file));
    } catch (InputException e) {
      return new Result(Kind.REFUSED, e.getMessage());
    }
    if (!IrPrinter.print(IrReader.read(file.toString(), printed)).equals(printed)) {
      return new Result(Kind.CHANGED, "printing is not stable");
    }
    ExternalTool.Result actual = normalize(printed.getBytes(StandardCharsets.UTF_8));
    return actual.succeeded()
        ? compare(lines(expected), lines(actual))
        : new Result(Kind.CHANGED, actual.errors());
  }

  private ExternalTool.Result normalize(byte[] text) throws IOException {
    return opt.run(List.of("-S"), text, Duration.ofMinutes(5));
  }

  private static List<String> lines(ExternalTool.Result result) {
    return COMMENT
        .matcher(result.text())
        .replaceAll("")
        .lines()
        .filter(line -> !line.isBlank())
        .toList();
  }

  private static Result compare(List<String> expected, List<String> actual) {
    int line = Arrays.mismatch(expected.toArray(), actual.toArray());
    return line < 0
        ? new Result(Kind.SAME, "")
        : new Result(
            Kind.CHANGED,
            "expected " + lineAt(expected, line) + "\n but got " + lineAt(actual, line));
  }

  private static String lineAt(List<String> lines, int index) {
    return index < lines.size() ? lines.get(index) : "the end";
  }
}
