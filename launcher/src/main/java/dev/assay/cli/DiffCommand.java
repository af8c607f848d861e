package dev.assay.cli;

import dev.assay.cost.CostModel;
import dev.assay.exec.Executor;
import dev.assay.ir.IrModule;
import dev.assay.report.diff.DiffJson;
import dev.assay.report.diff.DiffJunit;
import dev.assay.report.diff.DiffResult;
import dev.assay.report.diff.DiffText;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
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

  private final Deque<CompletableFuture<DiffResult>> pending = new ArrayDeque<>();
  private final List<DiffResult> results = new ArrayList<>();
  private final Map<String, String> errors = new LinkedHashMap<>();
  private final Set<String> seenNames = new TreeSet<>();
  private @Nullable ProgressBar progress;
  private int unpaired;
  private int bisected;

  private record Job(
      String file, ModuleDiff diff, ModuleDiff.Pair pair, @Nullable CostModel model) {}

  @Override
  void prepare() {
    Executor.prepare(false);
  }

  @Override
  public Integer call() throws IOException {
    ValidationOptions options = search.options().withExhaustive(exhaustive).withLocal(local);
    checkUsage();
    ExecutorService pool =
        Executors.newFixedThreadPool(
            jobs, Thread.ofPlatform().name("diff-", 1).daemon().stackSize(STACK_BYTES).factory());
    try {
      for (Path file : each ? ModuleInput.expand(files) : files.subList(0, 1)) {
        for (Job job : jobsOf(file, options)) {
          pending.add(CompletableFuture.supplyAsync(() -> judge(job, options), pool));
          report(MAX_PENDING);
        }
      }
      report(0);
    } finally {
      pool.shutdownNow();
      if (progress != null) {
        progress.close();
      }
    }
    return finish();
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

  private List<Job> jobsOf(Path file, ValidationOptions options) {
    try {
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
      unpaired += only.isEmpty() ? diff.unpaired().size() : 0;
      diff.pairs().forEach(pair -> seenNames.add(pair.name()));
      CostModel model =
          cost ? CostModel.of(Targets.load(target.nameFor(source)), source.layout()) : null;
      List<Job> all =
          diff.pairs().stream()
              .filter(
                  pair ->
                      only.isEmpty()
                          || only.contains(pair.name())
                          || only.contains("@" + pair.name()))
              .map(pair -> new Job(file.toString(), diff, pair, model))
              .toList();
      showProgress(all.size());
      return all;
    } catch (InputException e) {
      if (!each) {
        throw e;
      }
      errors.put(file.toString(), String.valueOf(e.getMessage()));
      err().println(e.getMessage());
      return List.of();
    }
  }

  private OutsideOptimizer optimizer() {
    return new OutsideOptimizer(Objects.requireNonNull(tool), Duration.ofSeconds(toolSeconds));
  }

  private DiffResult judge(Job job, ValidationOptions options) {
    Judgement judgement = job.diff().judge(job.pair());
    Counterexample counterexample = judgement.counterexample();
    ModuleDiff.Costs costs =
        job.model() == null || judgement.verdict() != Verdict.AGREE
            ? null
            : job.diff().costs(job.pair(), judgement, job.model());
    String firstPass =
        counterexample == null || tool == null || !mayBisect()
            ? null
            : optimizer().firstPassAtFault(job.pair().source(), counterexample.input(), options);
    Path reproducer =
        counterexample == null || reproducers == null
            ? null
            : Reproducers.ofCounterexample(counterexample, reproducers);
    return new DiffResult(
        job.file(), job.pair().name(), judgement.withoutCorpus(), costs, firstPass, reproducer);
  }

  private synchronized boolean mayBisect() {
    return bisected++ < MAX_BISECTED || !only.isEmpty();
  }

  private void showProgress(int more) {
    if (progress == null && streams().terminal() && more + results.size() + pending.size() > 1) {
      progress =
          new ProgressBarBuilder()
              .setTaskName("diff")
              .setInitialMax(0)
              .clearDisplayOnFinish()
              .setUpdateIntervalMillis(200)
              .build();
    }
    if (progress != null) {
      progress.maxHint((long) results.size() + pending.size() + more);
    }
  }

  /** Reports what is ready, and waits until no more than {@code keep} results are outstanding. */
  private void report(int keep) {
    while (pending.size() > keep || (!pending.isEmpty() && pending.peek().isDone())) {
      DiffResult result = join(pending.remove());
      results.add(result);
      if (progress != null) {
        progress.stepTo(results.size());
        err().print("\r\u001b[K");
        err().flush();
      }
      if (json) {
        out().println(DiffJson.of(result));
      } else if (!printsJunit()
          && (!quiet || result.judgement().verdict() != Verdict.AGREE || result.isCostlier())) {
        DiffText.print(result, each, streams().terminal(), out());
      }
      out().flush();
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

  private int finish() {
    for (String name : only) {
      if (!seenNames.contains(name) && !seenNames.contains(name.replaceFirst("^@", ""))) {
        throw new InputException(
            "no function '"
                + name
                + "' is defined on both sides"
                + Suggestion.didYouMean(name, seenNames));
      }
    }
    if (printsJunit()) {
      out().print(DiffJunit.of(results, errors));
    } else if (junit != null) {
      OutputFile.replace(junit, DiffJunit.of(results, errors));
    }
    if (results.size() > 1 || unpaired > 0 || quiet) {
      (json || printsJunit() ? err() : out()).println(DiffText.summary(results, unpaired));
    }
    Set<Verdict> verdicts =
        results.stream().map(result -> result.judgement().verdict()).collect(Collectors.toSet());
    return verdicts.contains(Verdict.DIFFER)
        ? ExitStatus.FOUND
        : !errors.isEmpty()
            ? ExitStatus.BAD_INPUT
            : verdicts.contains(Verdict.INCONCLUSIVE) ? ExitStatus.INCONCLUSIVE : ExitStatus.OK;
  }
}
