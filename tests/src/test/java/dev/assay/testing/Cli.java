package dev.assay.testing;

import dev.assay.cli.Main;
import dev.assay.cli.Streams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** Runs the command line inside the test's JVM. */
public final class Cli {
  public record Result(int status, String out, String err) {}

  private Cli() {}

  /** Each argument is passed as its {@code toString()}, so paths need no conversion. */
  public static Result assay(Object... arguments) {
    return assayWithInput("", arguments);
  }

  public static Result assayWithInput(String input, Object... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var streams =
        new Streams(
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            new PrintStream(out, false, StandardCharsets.UTF_8),
            new PrintStream(err, false, StandardCharsets.UTF_8),
            false);
    int status = Main.execute(Stream.of(arguments).map(Object::toString).toList(), streams);
    return new Result(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }
}
