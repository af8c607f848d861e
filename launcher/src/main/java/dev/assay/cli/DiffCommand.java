package dev.assay.cli;

import dev.assay.cost.CostModel;
import dev.assay.exec.Executor;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Names;
import dev.assay.report.diff.DiffReport;
import dev.assay.report.diff.DiffResult;
import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import dev.assay.source.Suggestion;
import dev.assay.target.Targets;
import dev.assay.validate.Counterexample;
import dev.assay.validate.Judgement;
import dev.assay.validate.ModuleDiff;
import dev.assay.validate.OutsideOptimizer;
import dev.assay.validate.ValidationOptions;
import dev.assay.validate.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code assay diff}: judges pairs of functions on all cores, and reports them in the order of the
 * input.
 */
@Command(
    description = {
      "Check by execution that optimized functions refine the originals.",
      "With two files, functions pair up by name. In one, @src pairs with @tgt and @srcX with"
          + " @tgtX. The exit status is 1 if any differ, else 3 if any is inconclusive."
    },
    footer = {
      "  assay diff before.ll after.ll",
      "  assay diff pair.ll --exhaustive --reproducers out",
      "  assay diff lib.ll --tool 'opt-22 -O2 -S' --cost",
      "  assay diff --each tests/ --junit report.xml"
    })
final class DiffCommand extends Subcommand {
  private static final long STACK_BYTES = 64L << 20;
  private static final int MAX_PENDING = 256;
  private static final int MAX_BISECTED = 3;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "SRC and TGT, or one file; - is standard input.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--each",
      description = "Take each file, and each .ll file under a directory, on its own.")
  boolean each;

  @Option(
      names = "--tool",
      paramLabel = "COMMAND",
      description =
          "Compare FILE with what this command makes of it, from standard input to standard output."
              + " For opt, find the first pass at fault.")
  @Nullable String tool;

  @Option(
      names = "--tool-timeout",
      paramLabel = "SECONDS",
      description = "How long the command may take (default: 600).")
  int toolSeconds = 600;

  @Option(
      names = "--function",
      converter = FunctionName.class,
      split = ",",
      paramLabel = "F",
      description = "Judge these functions only.")
  List<String> only = new ArrayList<>();

  @Mixin SearchOptions search = new SearchOptions();

  @Option(
      names = "--exhaustive",
      description = "Try every input of a function of numbers, up to 32 bits in all.")
  boolean exhaustive;

  @Option(
      names = "--local",
      description =
          "The optimizer worked on one function at a time, so let every callee do whatever its"
              + " attributes allow.")
  boolean local;

  @Option(names = "--cost", description = "Also report functions whose executed cost went up.")
  boolean cost;

  @Mixin TargetOptions target = new TargetOptions();

  @Option(
      names = {"--reproducers", "--reproducer"},
      paramLabel = "DIR",
      description = "Write each counterexample there as a module that 'assay run' replays.")
  @Nullable Path reproducers;

  @Option(names = "--json", description = "Print JSON Lines, one object for each function.")
  boolean json;

  @Option(
      names = "--junit",
      paramLabel = "OUT",
      description = "Also write JUnit XML to this file; with -, print only that.")
  @Nullable Path junit;

  @Option(
      names = {"-q", "--quiet"},
      description = "Leave out the functions that agree.")
  boolean quiet;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Threads to use (default: one for each core). Results do not depend on it.")
  int jobs = Runtime.getRuntime().availableProcessors();

  private final Deque<Job> pending = new ArrayDeque<>();
  private final Set<String> seenNames = new TreeSet<>();
  private int bisected;

  private record Job(Function source, CompletableFuture<DiffResult> result) {}

  @Override
  void prepare() {
    Executor.prepare();
  }

  @Override
  public Integer call() throws IOException {
    ValidationOptions options = search.options().withExhaustive(exhaustive).withLocal(local);
    checkUsage();
    DiffReport.Format format =
        json
            ? DiffReport.Format.JSON
            : printsJunit() ? DiffReport.Format.JUNIT : DiffReport.Format.TEXT;
    DiffReport report =
        new DiffReport(
            new DiffReport.Style(format, quiet, each, streams().terminal()), out(), err());
    ExecutorService pool =
        Executors.newFixedThreadPool(
            jobs, Thread.ofPlatform().name("diff-", 1).daemon().stackSize(STACK_BYTES).factory());
    try (report) {
      for (Path file : each ? ModuleInput.expand(files) : files.subList(0, 1)) {
        try {
          pending.addAll(jobsOf(file, options, pool, report));
        } catch (InputException e) {
          if (!each) {
            throw e;
          }
          report.addBadFile(file.toString(), String.valueOf(e.getMessage()));
        }
        collect(MAX_PENDING, options, report);
      }
      collect(0, options, report);
    } finally {
      pool.shutdownNow();
    }
    return finish(report);
  }

  private void checkUsage() {
    if (!each && files.size() > (tool == null ? 2 : 1)) {
      throw new InputException(
          (tool == null ? "diff takes one file or two" : "--tool takes one file")
              + "; for more, add --each");
    }
    if (jobs < 1 || toolSeconds < 1) {
      throw new InputException(
          (jobs < 1 ? "--jobs" : "--tool-timeout") + " takes a positive number");
    }
    if (json && printsJunit()) {
      throw new InputException("--json and --junit - both want standard output");
    }
  }

  private List<Job> jobsOf(
      Path file, ValidationOptions options, ExecutorService pool, DiffReport report) {
    IrModule source = ModuleInput.read(file, streams());
    ModuleDiff diff =
        tool != null
            ? ModuleDiff.of(source, optimizer().optimize(source), options)
            : !each && files.size() == 2
                ? ModuleDiff.of(source, ModuleInput.read(files.get(1), streams()), options)
                : ModuleDiff.within(source, options);
    if (diff.pairs().isEmpty()) {
      throw new InputException(
          tool == null && (each || files.size() == 1)
              ? file + " does not define both @src and @tgt, or @srcX and @tgtX"
              : "no function of " + file + " is defined on both sides");
    }

    diff.pairs().forEach(pair -> seenNames.add(pair.source().name()));
    CostModel model =
        cost ? CostModel.of(Targets.load(target.nameFor(source)), source.layout()) : null;
    List<ModuleDiff.Pair> chosen =
        diff.pairs().stream()
            .filter(pair -> only.isEmpty() || only.contains(pair.source().name()))
            .toList();
    report.expect(chosen.size(), only.isEmpty() ? diff.unpaired().size() : 0);
    return chosen.stream()
        .map(
            pair ->
                new Job(
                    pair.source(),
                    CompletableFuture.supplyAsync(() -> judge(file, diff, pair, model), pool)))
        .toList();
  }

  private OutsideOptimizer optimizer() {
    return new OutsideOptimizer(Objects.requireNonNull(tool), Duration.ofSeconds(toolSeconds));
  }

  private DiffResult judge(
      Path file, ModuleDiff diff, ModuleDiff.Pair pair, @Nullable CostModel model) {
    Judgement judgement = diff.judge(pair);
    Counterexample counterexample = judgement.counterexample();
    ModuleDiff.Costs costs =
        model == null || judgement.verdict() != Verdict.AGREE
            ? null
            : diff.costs(pair, judgement, model);
    Path reproducer =
        counterexample == null || reproducers == null
            ? null
            : Reproducers.ofCounterexample(counterexample, reproducers);
    return new DiffResult(
        file.toString(), pair.name(), judgement.withoutCorpus(), costs, null, reproducer);
  }

  /**
   * Reports what is ready, and waits until no more than {@code keep} results are outstanding.
   * Bisecting here, in order, makes it the same functions in every run.
   */
  private void collect(int keep, ValidationOptions options, DiffReport report) {
    while (pending.size() > keep || (!pending.isEmpty() && pending.peek().result().isDone())) {
      Job job = pending.remove();
      DiffResult result = join(job.result());
      Counterexample counterexample = result.judgement().counterexample();
      if (counterexample != null
          && tool != null
          && (bisected++ < MAX_BISECTED || !only.isEmpty())) {
        result =
            result.withFirstPass(
                optimizer().firstPassAtFault(job.source(), counterexample.input(), options));
      }
      report.add(result);
    }
  }

  private static DiffResult join(CompletableFuture<DiffResult> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private boolean printsJunit() {
    return junit != null && junit.toString().equals("-");
  }

  private int finish(DiffReport report) {
    for (String name : only) {
      if (!seenNames.contains(name)) {
        throw new InputException(
            "no function '"
                + Names.decode(name)
                + "' is defined on both sides"
                + Suggestion.didYouMean(name, seenNames));
      }
    }
    if (junit != null && !printsJunit()) {
      OutputFile.replace(junit, report.junit());
    }
    report.summarize();
    return report.has(Verdict.DIFFER)
        ? ExitStatus.FOUND
        : report.hasBadFiles()
            ? ExitStatus.BAD_INPUT
            : report.has(Verdict.INCONCLUSIVE) ? ExitStatus.INCONCLUSIVE : ExitStatus.OK;
  }
}
