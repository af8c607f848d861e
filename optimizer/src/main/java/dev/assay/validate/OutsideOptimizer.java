package dev.assay.validate;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.text.IrPrinter;
import dev.assay.tool.ExternalTool;
import dev.assay.tool.Shell;
import dev.assay.validate.input.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command that reads IR on standard input and writes IR to standard output. */
public final class OutsideOptimizer {
  private static final Pattern LLVM_OPT = Pattern.compile("\\s*(\\S*/)?opt(-\\d+)?(\\s[^|;&<>]*)?");
  private static final Pattern BISECT_LINE =
      Pattern.compile("^BISECT: running pass \\(\\d+\\) (.*)$", Pattern.MULTILINE);

  private final String command;
  private final Duration timeout;
  private final java.util.function.Function<IrModule, String> printer;

  /** The command is for the shell. */
  public OutsideOptimizer(String command, Duration timeout) {
    this(command, timeout, IrPrinter::print);
  }

  /** With a printer of its own, for a command that reads an older dialect. */
  public OutsideOptimizer(
      String command, Duration timeout, java.util.function.Function<IrModule, String> printer) {
    this.command = command;
    this.timeout = timeout;
    this.printer = printer;
  }

  /**
   * Gives what the command makes of the module.
   *
   * @throws InputException if the command fails, or writes what is not valid IR
   */
  public IrModule optimize(IrModule module) {
    return read(run("", printer.apply(module)));
  }

  /**
   * The first pass after which the function differs, as LLVM's {@code opt} names it; null if the
   * command is not {@code opt}.
   *
   * @param witness an input on which the result of the whole command differs
   */
  public @Nullable String firstPassAtFault(
      Function function, Input witness, ValidationOptions options) {
    if (!LLVM_OPT.matcher(command).matches()) {
      return null;
    }
    String text = printer.apply(function.module());
    List<String> passes =
        BISECT_LINE
            .matcher(run(" -opt-bisect-limit=-1", text).errors())
            .results()
            .map(match -> match.group(1))
            .toList();
    // Passes that opt requires run even at a limit of 0, so that limit may be bad too.
    int good = -1;
    int bad = passes.size();
    while (bad - good > 1) {
      int limit = (good + bad) >>> 1;
      ModuleDiff diff =
          ModuleDiff.of(
              function.module(),
              read(run(" -opt-bisect-limit=" + limit, text)),
              options.withShrinking(false).withExhaustive(false));
      boolean differs =
          diff.pairs().stream()
              .filter(pair -> pair.source().equals(function))
              .anyMatch(pair -> diff.judge(pair, List.of(witness)).verdict() == Verdict.DIFFER);
      good = differs ? good : limit;
      bad = differs ? limit : bad;
    }
    return bad == 0 ? null : passes.get(bad - 1) + " (-opt-bisect-limit=" + bad + ")";
  }

  private IrModule read(ExternalTool.Result result) {
    return IrReader.read("<output of " + command + ">", new ByteArrayInputStream(result.output()));
  }

  private ExternalTool.Result run(String moreOptions, String text) {
    try {
      ExternalTool.Result result =
          Shell.command(command + moreOptions).run(List.of(), text, timeout);
      if (!result.succeeded()) {
        throw new InputException(
            "'"
                + command
                + "' "
                + (result.timedOut()
                    ? "did not end within " + timeout.toSeconds() + " seconds"
                    : "failed with status " + result.status())
                + (result.errors().isBlank() ? "" : ":\n" + result.errors().strip()));
      }
      return result;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
