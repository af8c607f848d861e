package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;

/** A polyglot context that waits for each compilation, and fails if one does. */
public final class CompilingContext implements AutoCloseable {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final Context context;

  /** {@code threshold} is a multiple of 1024, in the units of {@link Tuning#OPTIONS}. */
  public CompilingContext(int threshold) {
    assertThat(Tuning.canCompile()).as("Graal is available").isTrue();
    this.context =
        Context.newBuilder("assay")
            .allowExperimentalOptions(true)
            .options(Tuning.OPTIONS)
            .option("engine.SingleTierCompilationThreshold", "" + threshold)
            .option("engine.OSRCompilationThreshold", "" + threshold)
            .option("engine.BackgroundCompilation", "false")
            .option("engine.CompilationFailureAction", "Throw")
            .option("engine.TraceCompilation", "true")
            .logHandler(log)
            .out(out)
            .build();
  }

  public org.graalvm.polyglot.Value load(String text) {
    return context.eval("assay", text);
  }

  public String output() {
    return out.toString(StandardCharsets.UTF_8);
  }

  /** The names of the functions and loops that were compiled, in order. */
  public List<String> compiled() {
    String lines = log.toString(StandardCharsets.UTF_8);
    assertThat(lines).doesNotContain("opt fail");
    return Pattern.compile("opt done .*id=\\d+ +(\\S+)")
        .matcher(lines)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Override
  public void close() {
    context.close();
  }
}
