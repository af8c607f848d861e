package dev.assay.transform.vector;

import dev.assay.arith.IntOp;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Like scalars that would be computed as a vector, and extracted for the users that need them. */
record ScalarSeed(List<Value> lanes) implements Seed {
  /** Vectorizes what pays of some like instructions, in groups of neighbours in the list. */
  static void vectorize(List<Value> scalars, Scope scope) {
    for (int first = 0; first + 1 < scalars.size(); first += Scope.MAX_LANES) {
      List<Value> lanes = scalars.subList(first, Math.min(scalars.size(), first + Scope.MAX_LANES));
      if (new ScalarSeed(lanes).isIntact()) {
        Cuts.decide(
            Cuts.of(
                lanes,
                _ -> false,
                scope,
                (start, width) ->
                    new Search(scope).best(new ScalarSeed(lanes.subList(start, start + width)))),
            scope);
      }
    }
  }

  /** Tries the phis that have one type and one kind of incoming value. */
  static void vectorizePhis(BasicBlock block, Scope scope) {

    if (!(block.first().next() instanceof Phi)) {
      return;
    }
    Map<List<Object>, List<Value>> byWork = new LinkedHashMap<>();
    for (Phi phi : block.phis()) {
      if (Form.isLaneType(phi.type())
          && Lists.anyMatch(phi.operands(), incoming -> mayPay(phi, incoming))) {

        Object work = Form.kindOf(phi.operands().getLast());
        byWork.computeIfAbsent(List.of(phi.type(), work), _ -> new ArrayList<>()).add(phi);
      }
    }
    byWork.values().forEach(phis -> vectorize(phis, scope));
  }

  /**
   * Counters and copies of other phis save nothing, but a value that leaves a loop may lead to
   * work.
   */
  private static boolean mayPay(Phi phi, Value incoming) {
    boolean isCounter =
        incoming instanceof IntBinary step
            && step.op() == IntOp.ADD
            && step.right() instanceof Constant;
    return incoming instanceof Load
        || incoming instanceof ExtractElement
        || (incoming instanceof Phi
            ? phi.incomingCount() == 1
            : !isCounter && Form.of(incoming) != null);
  }

  @Override
  public List<Root> roots() {
    return List.of(new Root(lanes, place()));
  }

  @Override
  public Instruction place() {
    return (Instruction) lanes.getFirst();
  }

  @Override
  public String describe() {
    return place().opcode().keyword() + " of " + new VectorType(place().type(), lanes.size());
  }

  @Override
  public boolean isOrdered() {
    return false;
  }

  @Override
  public boolean isUsedAsScalars() {
    return true;
  }

  @Override
  public Map<Instruction, Recipe> replacements(List<Recipe> vectors, Prices prices) {
    return Map.of();
  }
}
