package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  /** The chains of some blocks, by their last link. Those of {@code insertvalue} are among them. */
  static List<Instruction> endsIn(List<BasicBlock> blocks) {
    List<Instruction> ends = new ArrayList<>();
    for (BasicBlock block : blocks) {
      for (Instruction link : block) {
        if ((link instanceof InsertElement || link instanceof InsertValue)
            && link.hasUses()
            && !(link.hasOneUse() && continues(link.users().getFirst(), link))) {
          ends.add(link);
        }
      }
    }
    return ends;
  }

  static void vectorize(Instruction end, Scope scope) {
    if (end instanceof InsertElement last) {
      SortedMap<Integer, Value> inserted = new TreeMap<>();
      Instruction link = last;
      while (Gathers.laneOf(link) >= 0) {
        inserted.putIfAbsent(Gathers.laneOf(link), link.operand(1));
        if (!(link.operand(0) instanceof InsertElement earlier
            && earlier.hasOneUse()
            && continues(link, earlier))) {
          break;
        }
        link = earlier;
      }
      if (inserted.size() > 1
          && Form.isLaneType(last.type().scalar())
          && last.type().lanes() <= Scope.MAX_LANES) {
        Optional.ofNullable(new Search(scope).best(new InsertSeed(last, link.operand(0), inserted)))
            .ifPresent(scope::decide);
      }
    } else {
      LikeScalars.among(fieldsOf(end), scope).forEach(group -> ScalarSeed.vectorize(group, scope));
    }
  }

  private static boolean continues(Instruction next, Instruction link) {
    return next.opcode() == link.opcode()
        && next.block().equals(link.block())
        && (next instanceof InsertValue
            || (Gathers.laneOf(next) >= 0 && Gathers.laneOf(link) >= 0));
  }

  /** The scalars that go into an aggregate, through any depth of fields. */
  private static List<Value> fieldsOf(Instruction end) {
    List<Value> fields = new ArrayList<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(end));
    while (!pending.isEmpty() && fields.size() < Scope.MAX_LANES) {
      Value next = pending.pop();
      if (next instanceof InsertValue link && (link.equals(end) || link.hasOneUse())) {
        link.operands().reversed().forEach(pending::push);
      } else if (Form.of(next) != null) {
        fields.add(next);
      }
    }
    return fields;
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
