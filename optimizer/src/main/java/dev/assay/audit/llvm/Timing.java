package dev.assay.audit.llvm;

import dev.assay.target.LlvmTarget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code llvm-mca} says of one pass through some instructions.
 *
 * @param cycles from the first dispatch to the last retirement
 * @param issueCycles micro-operations over the dispatch width
 * @param throughput the block reciprocal throughput, in cycles
 */
public record Timing(double cycles, double issueCycles, double throughput) {
  public static final Timing NONE = new Timing(0, 0, 0);

  private static final Pattern REGION =
      Pattern.compile(
          "Code Region - r(\\d+)\\s.*?Total Cycles: +(\\d+)\\s+Total uOps: +(\\d+)\\s+Dispatch"
              + " Width: +(\\d+).*?Block RThroughput: ([\\d.]+)",
          Pattern.DOTALL);

  /**
   * Times each sequence by itself. One that is empty, or unknown to the tool, gets {@link #NONE}.
   */
  public static List<Timing> measure(
      LlvmTools tools, LlvmTarget target, List<List<String>> sequences) {
    StringBuilder input = new StringBuilder();
    for (int i = 0; i < sequences.size(); i++) {
      if (!sequences.get(i).isEmpty()) {
        input
            .append("# LLVM-MCA-BEGIN r")
            .append(i)
            .append('\n')
            .append(String.join("\n", sequences.get(i)))
            .append("\n# LLVM-MCA-END\n");
      }
    }
    List<Timing> timings = new ArrayList<>(Collections.nCopies(sequences.size(), NONE));
    if (input.isEmpty()) {
      return timings;
    }
    List<String> arguments = new ArrayList<>(target.options());
    arguments.addAll(
        List.of(
            "-iterations=1",
            "-instruction-info=false",
            "-resource-pressure=false",
            "-skip-unsupported-instructions=any"));
    Matcher region = REGION.matcher(tools.output("llvm-mca", arguments, input.toString()));
    while (region.find()) {
      double issueCycles =
          Double.parseDouble(region.group(3)) / Double.parseDouble(region.group(4));
      timings.set(
          Integer.parseInt(region.group(1)),
          new Timing(
              Double.parseDouble(region.group(2)),
              issueCycles,
              Double.parseDouble(region.group(5))));
    }
    return timings;
  }
}
