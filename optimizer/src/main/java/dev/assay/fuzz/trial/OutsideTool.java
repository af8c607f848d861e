package dev.assay.fuzz.trial;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import dev.assay.tool.ExternalTool;
import dev.assay.tool.Shell;
import dev.assay.validate.OutsideOptimizer;
import dev.assay.validate.ValidationOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A shell command that reads a module on standard input, and writes the optimized one to standard
 * output.
 *
 * @param timeout when a run is a hang; with less than full patience, one is given up sooner
 */
public record OutsideTool(String command, Dialect dialect, Duration timeout, Patience patience)
    implements Optimizer {
  private static final Pattern PARSE_ERROR = Pattern.compile("(?m)^.*:\\d+:\\d+: error: .*");
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?m)^.*(Assertion|LLVM ERROR|UNREACHABLE|panicked).*|^\\d+\\.\\s+Running pass \\S+");
  private static final Pattern FLAT_PASS_LIST =
      Pattern.compile("-passes=(['\"]?)([-\\w<>;=,]+)\\1(?=\\s|$)");
  private static final int ERROR_LINES = 12;
  private static final double BISECTION_EFFORT = 0.1;

  /** A search waits at least this many times as long as a trivial module takes. */
  private static final int MARGIN = 4;

  /** A shell reports death by a signal as this plus the signal's number. */
  private static final int SIGNALLED = 128;

  /**
   * Finds out which IR a command reads.
   *
   * @throws InputException if it ends with an error even on the plainest module
   */
  public static OutsideTool probe(String command, Duration timeout) {
    ExternalTool.Result result = null;
    for (Dialect dialect : Dialect.values()) {
      OutsideTool tool = new OutsideTool(command, dialect, timeout, Patience.FULL);
      result = tool.execute(dialect.sample());
      if (result.status() > SIGNALLED
          || (result.succeeded() && !PARSE_ERROR.matcher(result.errors()).find())) {
        return tool;
      }
    }
    throw new InputException(
        "the tool '"
            + command
            + "' fails even on a trivial module: "
            + errorLines(Objects.requireNonNull(result)).stream()
                .findFirst()
                .orElse("exit status " + result.status()));
  }

  @Override
  public Output run(IrModule module) {
    String input = dialect.print(module);
    ExternalTool.Result result = patience == Patience.FULL ? execute(input) : executeInHaste(input);
    if (result == null || result.timedOut()) {
      return new Failed(
          Finding.Kind.HANG,
          "",
          List.of("no result after " + timeout.toMillis() / 1000.0 + " s"),
          null);
    }
    // In a pipeline, the status is that of the last command, which may take no input for an empty
    // module.
    Matcher refusal = PARSE_ERROR.matcher(result.errors());
    if (result.status() < SIGNALLED && refusal.find()) {
      return new Refused("the tool cannot read its input: " + refusal.group());
    }
    if (result.status() != 0) {
      String complaint =
          COMPLAINT
              .matcher(result.errors())
              .results()
              .map(MatchResult::group)
              .reduce((first, _) -> first)
              .orElse("");
      return new Failed(
          Finding.Kind.CRASH,
          ("exit status " + result.status() + " " + Finding.generalize(complaint)).strip(),
          errorLines(result),
          null);
    }
    return read(result.output());
  }

  /**
   * The pass after which a miscompiled function first differs, if the command is LLVM's {@code
   * opt}.
   */
  public @Nullable String firstPassAtFault(Finding finding) {
    IrModule module = finding.trial().module();
    Function function = finding.function() == null ? null : module.function(finding.function());
    try {
      return function == null || finding.input() == null
          ? null
          : new OutsideOptimizer(command, timeout, dialect::print)
              .firstPassAtFault(
                  function,
                  finding.input(),
                  ValidationOptions.DEFAULT.withEffort(BISECTION_EFFORT));
    } catch (InputException _) {
      // The finding stands even if the tool fails when it is stopped half-way.
      return null;
    }
  }

  private Output read(byte[] output) {
    try {
      IrModule optimized = IrReader.read(new SourceFile("<output>", output));
      return new Done(
          optimized,
          optimized.definitions().stream()
              .collect(
                  Collectors.toMap(Function::name, function -> function, (first, _) -> first)));
    } catch (InputException e) {
      return dialect != Dialect.CURRENT && e.reason().endsWith("constant expression")
          ? new Refused("the tool's output is in an old dialect: " + e.reason())
          : new Failed(
              Finding.Kind.INVALID_OUTPUT,
              Finding.generalize(e.reason()),
              e.getMessage().lines().toList(),
              null);
    }
  }

  private ExternalTool.Result execute(String input) {
    try {
      return Shell.command(command).run(List.of(), input, timeout);
    } catch (IOException e) {
      throw new InputException("cannot run the tool '" + command + "': " + e.getMessage());
    }
  }

  /**
   * Null if the run is given up. Once it is overdue, a trivial module is timed beside it, since the
   * tool may start slowly or the machine be busy.
   */
  private ExternalTool.@Nullable Result executeInHaste(String input) {
    long start = System.nanoTime();
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<ExternalTool.Result> run = thread.submit(() -> execute(input));
      thread.shutdown();
      if (!thread.awaitTermination(patience.of(timeout).toNanos(), TimeUnit.NANOSECONDS)) {
        long overdue = System.nanoTime();
        var _ = execute(dialect.sample());
        long now = System.nanoTime();
        var _ =
            thread.awaitTermination(start + MARGIN * (now - overdue) - now, TimeUnit.NANOSECONDS);
      }
      return run.cancel(true) ? null : run.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException("interrupted while the tool ran", e);
    }
  }

  private static List<String> errorLines(ExternalTool.Result result) {
    return result.errors().lines().limit(ERROR_LINES).toList();
  }

  @Override
  public boolean isInterprocedural() {
    return true;
  }

  @Override
  public List<String> passNames() {
    Matcher list = FLAT_PASS_LIST.matcher(command);
    return list.find() ? List.of(list.group(2).split(",")) : List.of();
  }

  @Override
  public List<String> options() {
    return List.of("--tool", command);
  }

  /** Only a plain list after {@code -passes=} is understood well enough to shorten. */
  @Override
  public List<Trial> withFewerPasses(IrModule module) {
    return Sublists.shorter(passNames()).stream()
        .map(
            kept ->
                FLAT_PASS_LIST
                    .matcher(command)
                    .replaceFirst("-passes=$1" + String.join(",", kept) + "$1"))
        .map(shorter -> new Trial(module, new OutsideTool(shorter, dialect, timeout, patience)))
        .toList();
  }

  @Override
  public boolean isStoppable() {
    return true;
  }

  @Override
  public OutsideTool with(Patience other) {
    return new OutsideTool(command, dialect, timeout, other);
  }
}
