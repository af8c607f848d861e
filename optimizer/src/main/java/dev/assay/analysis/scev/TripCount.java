package dev.assay.analysis.scev;

import dev.assay.ir.BasicBlock;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How often a loop goes round, each time it is entered. Counts are of back edges taken, which is
 * one less than the runs of the header, and are unsigned.
 *
 * @param exits one for each exiting block, in the order in which an iteration passes them
 * @param backedges the exact count, unless the loop is left from inside a call; null if unknown
 * @param maxBackedges a constant upper bound; null if the loop may be endless
 */
public record TripCount(
    List<Exit> exits, @Nullable Scev backedges, @Nullable BigInteger maxBackedges) {
  static final TripCount UNKNOWN = new TripCount(List.of(), null, null);

  /**
   * The iteration, from 0, in which a block leaves the loop if nothing has done so before.
   *
   * @param limit an iteration by which it has certainly left
   * @param max a constant one
   */
  public record Exit(
      BasicBlock block, @Nullable Scev count, @Nullable Scev limit, @Nullable BigInteger max) {
    static Exit unknown(BasicBlock block) {
      return new Exit(block, null, null, null);
    }

    static Exit exactly(BasicBlock block, Scev count, BigInteger max) {
      return new Exit(block, count, count, max);
    }
  }
}
