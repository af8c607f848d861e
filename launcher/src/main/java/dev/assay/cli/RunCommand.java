package dev.assay.cli;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.FaultReport;
import dev.assay.exec.LeakReport;
import dev.assay.exec.Outcome;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.nodes.Tier;
import dev.assay.report.ProfileReport;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.semantics.ValueText;
import dev.assay.source.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code assay run}. */
@Command(
    description = "Link the files and run main, or one function, with all checks on.",
    customSynopsis = {
      "assay run FILE... [OPTION...] [-- ARG...]",
      "       assay run FILE... --entry F [--arg V]..."
    },
    footer = {
      "  assay run prog.ll -- input.txt 10",
      "  assay run lib.ll --entry gcd --arg 12 --arg 18",
      "  assay run prog.ll --dir . --leaks --count"
    })
final class RunCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Textual IR or bitcode; - is standard input.")
  List<Path> files = List.of();

  @Mixin EntryOptions entry = new EntryOptions();
  @Mixin GuestOptions guest = new GuestOptions();

  @Option(
      names = "--trace",
      description = "Print each instruction and its value on standard error.")
  boolean trace;

  @Option(
      names = "--count",
      description = "Print executed instructions by function, block and opcode on standard error.")
  boolean count;

  @Option(names = "--leaks", description = "List the heap objects that were never freed.")
  boolean leaks;

  @Option(
      names = "--strict",
      description =
          "Also enforce noalias and captures, and stop at a loop that provably never ends. Slower.")
  boolean strict;

  @Option(
      names = "--jit",
      paramLabel = "TIER",
      description =
          "What runs hot code: bytecode (the default), graal, which takes seconds longer to start"
              + " and can be faster in long loops, or interpreter.")
  Tier tier = Tier.BYTECODE;

  @Option(
      names = "--jit-warm-up",
      paramLabel = "N",
      description =
          "About how often code is interpreted before it becomes bytecode. Default:"
              + " ${DEFAULT-VALUE}.")
  int warmUp = (int) ExecutionOptions.DEFAULT_WARM_UP;

  @Option(
      names = "--jit-trace",
      description = "Name the code that becomes bytecode, on standard error.")
  boolean traceJit;

  @Override
  void prepare() {
    Executor.prepare();
  }

  @Override
  boolean runsMain() {
    return true;
  }

  @Override
  public Integer call() {
    Executor.prepare(tier);
    for (Path file : files.subList(1, files.size())) {
      if (!Streams.isStandard(file)
          && !Files.exists(file)
          && !file.toString().matches(".*\\.(ll|bc)")) {
        throw new InputException(
            "there is no file '"
                + file
                + "'; "
                + (entry.name == null
                    ? "arguments for main go after --"
                    : "each argument needs --arg"));
      }
    }
    IrModule module = ModuleInput.link(files, streams());
    Function function = entry.function(module);
    List<Constant> arguments = entry.arguments(module, function);
    ExecutionOptions options =
        guest
            .toOptions(streams())
            .withCounting(count)
            .withListsHeap(leaks)
            .withStrict(strict)
            .withTier(tier)
            .withWarmUp(warmUp)
            .withTranslationListener(
                made -> {
                  if (traceJit) {
                    err().println(made);
                  }
                });
    try (Executor executor =
        new Executor(module, trace ? options.withTracer(this::trace) : options)) {
      int status =
          report(
              function == null
                  ? executor.runMain(programArguments())
                  : executor.run(function, arguments),
              function);
      if (count) {
        ProfileReport.print(executor.profile(), err());
      }
      if (leaks) {
        err().print(LeakReport.of(executor.machine().heap().liveObjects()));
      }
      return status;
    }
  }

  private int report(Outcome outcome, @Nullable Function function) {
    return switch (outcome) {
      case Outcome.Returned(Object value) -> {
        out().println(ValueText.of(function == null ? Type.VOID : function.returnType(), value));
        yield ExitStatus.OK;
      }
      case Outcome.Exited(int status) -> status & 0xff;
      case Outcome.Unwound _ -> {
        err().println("an exception left the function");
        yield Exit.ABORTED;
      }
      case Outcome.Faulted(Fault fault) -> {
        err().print(FaultReport.of(fault));
        yield ExitStatus.of(fault);
      }
    };
  }

  private void trace(Instruction instruction, @Nullable Value shown, Object value) {
    String result = shown == null ? "" : "  ; " + ValueText.of(shown.type(), value);
    out().flush();
    err()
        .println(
            instruction.function().reference() + ": " + instruction.toString().strip() + result);
  }
}
