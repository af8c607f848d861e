package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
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
    Search search = new Search(scope);
    int widest = scope.maxLanes(scalars.getFirst().type());
    boolean refused = false;
    int origin = 0;
    for (int start = 0; start + 1 < scalars.size(); ) {
      origin = start > origin && new LookAhead(scope).changesAt(scalars, start) ? start : origin;
      VectorPlan best = null;
      for (int width = Math.min(widest, scalars.size() - start);
          width > 1;
          width = Integer.highestOneBit(width - 1)) {
        List<Value> lanes = scalars.subList(start, start + width);
        boolean possible =
            (start - origin) % Integer.highestOneBit(width) == 0
                && lanes.stream()
                    .allMatch(lane -> lane instanceof Instruction scalar && scalar.isAttached());
        VectorPlan plan = possible ? search.best(new ScalarSeed(lanes)) : null;
        best =
            plan != null
                    && (best == null
                        || (plan.gain() > best.gain() && (plan.gain() > 0 || !best.pays())))
                ? plan
                : best;
      }
      boolean pays = best != null && best.pays();
      // One refusal is recorded for the list, not one for each offset in it.
      if (best != null && (pays || !refused)) {
        refused |= !pays;
        scope.decide(best);
      }
      start += best != null && pays ? best.seed().roots().getFirst().lanes().size() : 1;
      origin = pays ? start : origin;
    }
  }

  /** Tries the phis that have one type and one kind of incoming value. */
  static void vectorizePhis(BasicBlock block, Scope scope) {

    Map<List<Object>, List<Value>> byWork = new LinkedHashMap<>();
    for (Phi phi : block.phis()) {
      if (Form.isLaneType(phi.type()) && phi.incomingCount() > 0) {

        Object work =
            Form.of(phi.operands().getLast()) instanceof Form form ? form.action() : Opcode.PHI;
        byWork.computeIfAbsent(List.of(phi.type(), work), _ -> new ArrayList<>()).add(phi);
      }
    }
    byWork.values().forEach(phis -> vectorize(phis, scope));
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
