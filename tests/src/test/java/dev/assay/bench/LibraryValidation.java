package dev.assay.bench;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.validate.Judgement;
import dev.assay.validate.ModuleDiff;
import dev.assay.validate.OutsideOptimizer;
import dev.assay.validate.ValidationOptions;
import dev.assay.validate.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * Measures {@code assay diff} on real code against LLVM's optimizer: verdicts, coverage and time,
 * and how many planted faults it catches.
 *
 * <p>Usage: {@code LibraryValidation [--every N] [--mutations N] [--verbose] PIPELINE[;PIPELINE...]
 * FILE.ll...}. A pipeline other than {@code default<O2>} is applied to the file after {@code sroa},
 * and a loop pass after loops are put in their usual form.
 */
public final class LibraryValidation {
  private static final String SCALAR_FORM = "sroa";
  private static final String LOOP_FORM =
      "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,loop-simplify,lcssa,loop-mssa(loop-rotate,licm)";

  private int every = 1;
  private int mutations;
  private boolean verbose;

  private LibraryValidation() {}

  public static void main(String[] arguments) {
    LibraryValidation bench = new LibraryValidation();
    Deque<String> words = new ArrayDeque<>(List.of(arguments));
    while (words.element().startsWith("--")) {
      switch (words.remove()) {
        case "--every" -> bench.every = Integer.parseInt(words.remove());
        case "--mutations" -> bench.mutations = Integer.parseInt(words.remove());
        case "--verbose" -> bench.verbose = true;
        case String other -> throw new IllegalArgumentException("unknown option " + other);
      }
    }
    List<String> pipelines = Pattern.compile(";").splitAsStream(words.remove()).toList();
    List<IrModule> modules = words.stream().map(Path::of).map(IrReader::read).toList();
    pipelines.forEach(pipeline -> bench.measure(pipeline, modules));
  }

  private void measure(String pipeline, List<IrModule> modules) {
    Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    DoubleSummaryStatistics coverage = new DoubleSummaryStatistics();
    List<Map.Entry<ModuleDiff, ModuleDiff.Pair>> pairs = new ArrayList<>();
    for (IrModule module : modules) {
      IrModule source =
          pipeline.startsWith("default")
              ? module
              : opt(pipeline.matches("loop.*|indvars|slp.*") ? LOOP_FORM : SCALAR_FORM, module);
      ModuleDiff diff =
          ModuleDiff.of(
              source,
              opt(pipeline, source),
              ValidationOptions.DEFAULT.withShrinking(mutations == 0));
      diff.pairs().forEach(pair -> pairs.add(Map.entry(diff, pair)));
    }
    Duration start = processTime();
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0;
        i < (mutations > 0 ? mutations : pairs.size());
        i += mutations > 0 ? 1 : every) {
      Map.Entry<ModuleDiff, ModuleDiff.Pair> entry =
          pairs.get(mutations > 0 ? random.nextInt(pairs.size()) : i);
      Function target = entry.getValue().target();
      Function intact = target.copy();
      String mutation = mutations > 0 ? Mutations.apply(target, random) : "";
      if (mutation == null) {
        i--;
        continue;
      }
      Duration before = processTime();
      Judgement judgement = entry.getKey().judge(entry.getValue());
      verdicts.merge(judgement.verdict(), 1, Integer::sum);
      coverage.accept(judgement.coverage());
      if (verbose
          || (mutations > 0
              ? judgement.verdict() != Verdict.DIFFER
              : judgement.verdict() != Verdict.AGREE)) {
        System.out.printf(
            Locale.ROOT,
            "%s %s: %s, %d of %d runs, %.0f%%, %d ms %s%n",
            target.reference(),
            mutation,
            judgement.verdict().label(),
            judgement.runs(),
            judgement.attempts(),
            100 * judgement.coverage(),
            processTime().minus(before).toMillis(),
            judgement.reason());
      }
      if (mutations > 0) {
        target.restore(intact);
      } else if (judgement.counterexample() != null) {
        judgement.counterexample().lines().forEach(line -> System.out.println("  " + line));
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %d judged, %s, mean coverage %.1f%%, %.3f CPU seconds each%n",
        pipeline,
        coverage.getCount(),
        verdicts,
        100 * coverage.getAverage(),
        processTime().minus(start).toMillis() / 1000.0 / coverage.getCount());
  }

  private static IrModule opt(String pipeline, IrModule module) {
    return new OutsideOptimizer(
            "opt-22 -S '-passes="
                + pipeline.replaceAll("^instcombine$", "instcombine<no-verify-fixpoint>")
                + "'",
            Duration.ofMinutes(10))
        .optimize(module);
  }

  private static Duration processTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
