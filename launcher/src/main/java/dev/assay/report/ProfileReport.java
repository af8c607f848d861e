package dev.assay.report;

import dev.assay.exec.Profile;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A run's executed instructions by function, block and opcode. */
public final class ProfileReport {
  private static final int HOTTEST_BLOCKS = 20;

  private ProfileReport() {}

  public static void print(Profile profile, PrintStream out) {
    long total = profile.instructions();
    out.printf(
        Locale.ROOT,
        "%,d instructions executed%n%n%18s %6s %14s  %s%n",
        total,
        "instructions",
        "share",
        "calls",
        "function");
    Map<Function, Long> functions = new LinkedHashMap<>();
    Map<BasicBlock, Long> blocks = new LinkedHashMap<>();
    for (Function function : profile.functions()) {
      functions.put(function, profile.instructions(function));
      profile.forEach(
          function, (instruction, count) -> blocks.merge(instruction.block(), count, Long::sum));
    }
    largestFirst(functions)
        .forEach(
            row ->
                out.printf(
                    Locale.ROOT,
                    "%s %,14d  %s%n",
                    amount(row, total),
                    profile.calls(row.getKey()),
                    row.getKey().reference()));
    out.printf("%n%18s %6s %14s  %s%n", "instructions", "share", "executions", "block");
    largestFirst(blocks)
        .limit(HOTTEST_BLOCKS)
        .forEach(
            row ->
                out.printf(
                    Locale.ROOT,
                    "%s %,14d  %s %s%n",
                    amount(row, total),
                    profile.count(row.getKey()),
                    row.getKey().function().reference(),
                    row.getKey()));
    out.printf("%n%18s %6s  %s%n", "instructions", "share", "opcode");
    largestFirst(profile.byOpcode())
        .forEach(row -> out.printf("%s  %s%n", amount(row, total), row.getKey().keyword()));
  }

  private static <K> Stream<Map.Entry<K, Long>> largestFirst(Map<K, Long> counts) {
    return counts.entrySet().stream().sorted(Map.Entry.<K, Long>comparingByValue().reversed());
  }

  private static String amount(Map.Entry<?, Long> row, long total) {
    return String.format(
        Locale.ROOT, "%,18d %5.1f%%", row.getValue(), 100.0 * row.getValue() / total);
  }
}
