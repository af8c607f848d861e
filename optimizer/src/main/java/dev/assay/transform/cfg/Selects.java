package dev.assay.transform.cfg;

import dev.assay.analysis.simplify.Simplifier;
import dev.assay.cost.Estimate;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The selects that make two edges into a join one: one for each pair of values that its phis tell
 * apart.
 */
final class Selects {
  private record Pair(Value ifTrue, Value ifFalse, int flags) {}

  private final Branch branch;
  private final Map<Phi, Pair> pairs = new LinkedHashMap<>();

  /** The edges come from {@code onTrue} and {@code onFalse}, as {@code branch} chooses. */
  Selects(Branch branch, BasicBlock join, BasicBlock onTrue, BasicBlock onFalse) {
    this.branch = branch;
    join.phis()
        .forEach(
            phi ->
                pairs.put(
                    phi, new Pair(phi.valueFrom(onTrue), phi.valueFrom(onFalse), phi.flags())));
  }

  Estimate price(Prices prices) {
    Set<Pair> priced = new HashSet<>();
    List<Estimate> parts = new ArrayList<>();
    pairs.forEach(
        (phi, pair) -> {
          if (simplified(pair) == null && priced.add(pair)) {
            parts.add(prices.select(pair.ifTrue(), pair.ifFalse(), Prices.label(phi)));
          }
        });
    return Estimate.sum(parts);
  }

  /**
   * Puts the selects before the branch, and makes them the phis' values on the edge from {@code
   * kept}.
   */
  void emit(BasicBlock kept) {
    Map<Pair, Value> made = new HashMap<>();
    pairs.forEach((phi, pair) -> phi.setValueFrom(kept, made.computeIfAbsent(pair, this::emit)));
  }

  /** A select on a branch's condition, with its weights. */
  static Select before(Instruction anchor, Branch branch, Value ifTrue, Value ifFalse) {
    Select select = Builder.before(anchor).from(branch).select(branch.condition(), ifTrue, ifFalse);
    select.setMetadata(Attachments.PROF, branch.metadata(Attachments.PROF));
    select.setMetadata("unpredictable", branch.metadata("unpredictable"));
    return select;
  }

  private Value emit(Pair pair) {
    Value simpler = simplified(pair);
    if (simpler != null) {
      return simpler;
    }
    Select select = before(branch, branch, pair.ifTrue(), pair.ifFalse());
    select.setFlags(pair.flags());
    return select;
  }

  private @Nullable Value simplified(Pair pair) {
    return pair.ifTrue().equals(pair.ifFalse())
        ? pair.ifTrue()
        : Simplifier.select(branch.condition(), pair.ifTrue(), pair.ifFalse());
  }
}
