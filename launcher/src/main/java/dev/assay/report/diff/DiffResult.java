package dev.assay.report.diff;

import dev.assay.ir.Names;
import dev.assay.validate.Counterexample;
import dev.assay.validate.Judgement;
import dev.assay.validate.ModuleDiff;
import dev.assay.validate.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that was found out about one function.
 *
 * @param firstPass the outside optimizer's first pass at fault
 */
public record DiffResult(
    String file,
    String function,
    Judgement judgement,
    ModuleDiff.@Nullable Costs costs,
    @Nullable String firstPass,
    @Nullable Path reproducer) {
  /** Below this, a rise is within what the choice of inputs can cause. */
  private static final double NOTABLE_RISE = 1.02;

  public DiffResult withFirstPass(@Nullable String pass) {
    return new DiffResult(file, function, judgement, costs, pass, reproducer);
  }

  public boolean isCostlier() {
    return costs != null && costs.target() > NOTABLE_RISE * costs.source();
  }

  /** Such as "agree (120 runs, 100% of blocks)". */
  String headline() {
    Counterexample counterexample = judgement.counterexample();
    String evidence =
        String.format(
            Locale.ROOT,
            "%,d %s, %d%% of blocks",
            judgement.runs(),
            judgement.runs() == 1 ? "run" : "runs",
            (int) (100 * judgement.coverage()));
    return switch (judgement.verdict()) {
      case AGREE ->
          "agree (" + evidence + (judgement.exhaustive() ? ", all inputs tried" : "") + ")";
      case DIFFER -> "differ: " + Objects.requireNonNull(counterexample).kind().description();
      case INCONCLUSIVE -> "inconclusive: " + judgement.reason();
    };
  }

  List<String> details() {
    List<String> lines = new ArrayList<>();
    Counterexample counterexample = judgement.counterexample();
    if (counterexample != null) {
      if (!Names.decode(counterexample.entry().name()).equals(function)) {
        lines.add("through its caller " + counterexample.entry().reference());
      }
      lines.addAll(counterexample.lines());
    }
    if (judgement.verdict() == Verdict.AGREE && !judgement.reason().isEmpty()) {
      lines.add("note: " + judgement.reason());
    }
    if (costs != null && isCostlier()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "executed cost went up by %.0f%%, from %.0f to %.0f",
              100 * (costs.target() / costs.source() - 1),
              costs.source(),
              costs.target()));
    }
    if (firstPass != null) {
      lines.add("first pass at fault: " + firstPass);
    }
    if (reproducer != null) {
      lines.add("reproducer: " + reproducer);
    }
    return lines;
  }
}
