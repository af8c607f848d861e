package dev.assay.target;

import dev.assay.source.InputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a target file that extends another with measured prices and weights. */
public final class TargetWriter {
  /** Raised only when a file of the new format would mean something else to an older reader. */
  static final int FORMAT = 1;

  private static final int TYPES_PER_LINE = 6;

  private TargetWriter() {}

  public static String write(
      String comment,
      String name,
      String base,
      LlvmTarget llvm,
      List<Price> prices,
      List<Weight> weights) {
    for (String word : List.of(name, base, llvm.triple(), llvm.cpu(), llvm.features())) {
      if (word.chars().anyMatch(c -> c <= ' ' || c == '#')) {
        throw new InputException(
            "a target file cannot hold '" + word + "', which has a space or a '#'");
      }
    }
    StringBuilder out = new StringBuilder();
    comment.lines().forEach(line -> out.append("# ").append(line).append('\n'));
    out.append("assay-target " + FORMAT + "\nextends " + base + "\nname " + name + "\n");
    out.append(String.join(" ", "llvm", llvm.triple(), llvm.cpu(), llvm.features()).strip())
        .append("\n\n");
    Map<List<String>, List<String>> typesByLine = new LinkedHashMap<>();
    for (Price price : prices) {
      typesByLine
          .computeIfAbsent(
              List.of(price.key().operation().keyword(), fields(price)), _ -> new ArrayList<>())
          .add(price.key().types());
    }
    typesByLine.forEach(
        (line, types) -> {
          for (int i = 0; i < types.size(); i += TYPES_PER_LINE) {
            String some =
                String.join(",", types.subList(i, Math.min(types.size(), i + TYPES_PER_LINE)));
            out.append(("price " + line.get(0) + " " + some).strip())
                .append(' ')
                .append(line.get(1))
                .append('\n');
          }
        });
    out.append(weights.isEmpty() ? "" : "\n");
    for (Weight weight : weights) {
      out.append(
          weight.name()
              + " size="
              + number(weight.size())
              + " throughput="
              + number(weight.throughput())
              + "\n");
    }
    return out.toString();
  }

  private static String fields(Price price) {
    return "size="
        + number(price.size())
        + " latency="
        + number(price.latency())
        + " throughput="
        + number(price.throughput())
        + " issue="
        + number(price.issue())
        + " "
        + Word.keyword(price.form());
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value)
        .setScale(2, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
