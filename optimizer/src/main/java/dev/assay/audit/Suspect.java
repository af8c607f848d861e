package dev.assay.audit;

import dev.assay.ir.Instruction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An entry of a target file, or a kind of instruction, whose cost seems to be wrong.
 *
 * @param correction what to add to the cost of each such operation, in the model's unit
 * @param improvement by how much that would lower the mean error of the blocks
 * @param example an instruction that it prices, in the block that it would help most
 */
public record Suspect(
    String source, double correction, double improvement, int blocks, Instruction example) {
  private static final double MIN_IMPROVEMENT = 0.0005;

  /** A block's estimate beside its measurement. */
  record Evidence(List<Estimator.Part> parts, double estimate, double actual) {}

  private record Use(Evidence block, double quantity, Instruction instruction) {}

  /** Tries the best correction of each source by itself, and ranks them by what it mends. */
  static List<Suspect> rank(List<Evidence> blocks) {
    Map<String, List<Use>> uses = new LinkedHashMap<>();
    for (Evidence block : blocks) {
      Map<String, Use> inBlock = new LinkedHashMap<>();
      for (Estimator.Part part : block.parts()) {
        for (String source : part.sources()) {
          inBlock.merge(
              source,
              new Use(block, part.quantity(), part.instruction()),
              (first, next) ->
                  new Use(block, first.quantity() + next.quantity(), first.instruction()));
        }
      }
      inBlock.forEach(
          (source, use) -> uses.computeIfAbsent(source, _ -> new ArrayList<>()).add(use));
    }
    // The plain median, unlike the best scale, is not dragged along by one very wrong entry.
    double[] ratios =
        blocks.stream()
            .filter(block -> block.estimate() > 0)
            .mapToDouble(block -> block.actual() / block.estimate())
            .sorted()
            .toArray();
    double scale = ratios.length == 0 ? 1 : ratios[ratios.length / 2];
    return uses.entrySet().stream()
        .map(entry -> corrected(entry.getKey(), entry.getValue(), scale, blocks.size()))
        .filter(suspect -> suspect.improvement() >= MIN_IMPROVEMENT)
        .sorted(Comparator.comparingDouble(suspect -> -suspect.improvement()))
        .toList();
  }

  private static Suspect corrected(String source, List<Use> uses, double scale, int allBlocks) {
    double[] wanted =
        uses.stream()
            .mapToDouble(
                use -> (use.block().actual() / scale - use.block().estimate()) / use.quantity())
            .toArray();
    double[] leverage =
        uses.stream().mapToDouble(use -> scale * use.quantity() / use.block().actual()).toArray();
    double correction = Accuracy.weightedMedian(wanted, leverage);
    double improvement = 0;
    double most = Double.NEGATIVE_INFINITY;
    Use best = uses.getFirst();
    for (int i = 0; i < wanted.length; i++) {
      double mended = leverage[i] * (Math.abs(wanted[i]) - Math.abs(wanted[i] - correction));
      improvement += mended;
      best = mended > most ? uses.get(i) : best;
      most = Math.max(most, mended);
    }
    return new Suspect(
        source, correction, improvement / allBlocks, uses.size(), best.instruction());
  }
}
