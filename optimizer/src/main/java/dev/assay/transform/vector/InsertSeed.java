package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A chain of {@code insertelement} that builds a vector.
 *
 * @param base the vector that gives the other lanes
 * @param inserted the scalar for each lane that the chain sets, by rising lane
 */
record InsertSeed(InsertElement last, Value base, SortedMap<Integer, Value> inserted)
    implements Seed {
  /** The chains of a block, by their last link. Those of {@code insertvalue} are among them. */
  static List<Instruction> endsIn(BasicBlock block) {
    return block.instructions().stream()
        .filter(
            link ->
                (link instanceof InsertElement || link instanceof InsertValue)
                    && link.hasUses()
                    && !(link.onlyUser() instanceof Instruction user
                        && user.opcode() == link.opcode()
                        && user.operand(0).equals(link)
                        && user.block().equals(block)
                        && (user instanceof InsertValue || Gathers.laneOf(user) >= 0)))
        .toList();
  }

  static void vectorize(Instruction end, Scope scope) {
    SortedMap<Integer, Value> inserted = new TreeMap<>();
    Value base = end;
    while (base instanceof Instruction link
        && link.opcode() == end.opcode()
        && link.block().equals(end.block())
        && (link.equals(end) || link.hasOneUse())
        && inserted.size() < Scope.MAX_LANES
        && (link instanceof InsertValue || Gathers.laneOf(link) >= 0)) {
      inserted.putIfAbsent(
          link instanceof InsertValue ? -inserted.size() : Gathers.laneOf(link), link.operand(1));
      base = link.operand(0);
    }
    List<Value> lanes = List.copyOf(inserted.values());
    if (lanes.size() < 2
        || !lanes.stream()
            .allMatch(
                lane ->
                    Form.isLaneType(lane.type()) && lane.type().equals(lanes.getFirst().type()))) {
      return;
    }
    if (!(end instanceof InsertElement last)) {
      ScalarSeed.vectorize(lanes, scope);
    } else if (last.type().lanes() <= Scope.MAX_LANES
        && new Search(scope).best(new InsertSeed(last, base, inserted))
            instanceof VectorPlan plan) {
      scope.decide(plan);
    }
  }

  @Override
  public List<Root> roots() {
    return List.of(new Root(List.copyOf(inserted.values()), last));
  }

  @Override
  public String describe() {
    return "inserts into " + last.type();
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  @Override
  public Map<Instruction, Recipe> replacements(List<Recipe> vectors, Prices prices) {
    VectorType type = (VectorType) last.type();
    ShufflePlan plan = new ShufflePlan(type, last.block(), prices.model());
    Recipe others = Recipe.existing(base, last.block());
    for (int lane = 0, next = 0; lane < type.length(); lane++) {
      if (inserted.containsKey(lane)) {
        plan.take(lane, vectors.getFirst(), next++);
      } else if (!(base instanceof PoisonConstant)) {
        plan.take(lane, others, lane);
      }
    }
    return Map.of(
        last,
        new Recipe(new Action.Forward(), type, last.block(), List.of(plan.finish()))
            .at(last, List.of()));
  }
}
