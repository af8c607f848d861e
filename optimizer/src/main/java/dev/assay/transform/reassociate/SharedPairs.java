package dev.assay.transform.reassociate;

import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalSet;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which pairs of operands the function joins already, and which its later trees could join. */
final class SharedPairs {
  /** Trees with more operands have too many pairs to try. */
  static final int MAX_OPERANDS = 10;

  /** How many of the nearest places are tried for each pair. */
  private static final int MAX_PLACES = 4;

  private final DominatorTree dominators;
  private final Map<Key, List<Instruction>> computed = new HashMap<>();
  private final Map<Key, Deque<Instruction>> upcoming = new HashMap<>();
  private final LocalSet visited = new LocalSet();

  /** The roots are in the order in which they will be visited. */
  SharedPairs(List<Instruction> roots, LoopForest loops) {
    dominators = loops.dominators();
    for (Instruction root : roots) {
      Opcode opcode = Objects.requireNonNull(Family.of(root)).opcode(root.type());
      if (root.opcode() != opcode) {
        continue;
      }
      boolean isWhole =
          Lists.noneMatch(
              root.operands(),
              operand -> operand instanceof Instruction inner && inner.opcode() == opcode);
      List<Value> operands =
          isWhole
              ? Lists.distinct(root.operands())
              : new ArrayList<>(new Tree(root, loops).operandsOf(opcode).keySet());
      operands.removeIf(Constant.class::isInstance);
      for (int i = 0; i < operands.size() && operands.size() <= MAX_OPERANDS; i++) {
        for (Value other : operands.subList(0, i)) {
          upcoming
              .computeIfAbsent(
                  key(opcode, List.of(operands.get(i), other)), _ -> new ArrayDeque<>(2))
              .add(root);
        }
      }
    }
  }

  /** Notes an instruction as the latest in reverse post-order. */
  void visit(Instruction instruction) {
    visited.add(instruction);
    computed
        .computeIfAbsent(key(instruction.opcode(), instruction.operands()), _ -> new ArrayList<>(1))
        .add(instruction);
  }

  /** The nearest instruction of that operation that is {@code root} or dominates it, or null. */
  @Nullable Instruction find(Opcode opcode, List<Value> operands, Instruction root) {
    Key key = key(opcode, operands);
    List<Instruction> places = computed.getOrDefault(key, List.of());
    for (int i = places.size() - 1; i >= Math.max(0, places.size() - MAX_PLACES); i--) {
      Instruction place = places.get(i);
      if (place.isAttached()
          && key.equals(key(opcode, place.operands()))
          && (place.equals(root) || dominators.dominates(place, root))) {
        return place;
      }
    }
    return null;
  }

  /**
   * Whether a tree that {@code root} dominates holds both operands, and so could use their join.
   */
  boolean isWantedLater(Opcode opcode, List<Value> operands, Instruction root) {
    Deque<Instruction> roots = upcoming.get(key(opcode, operands));
    if (roots == null) {
      return false;
    }
    while (!roots.isEmpty() && visited.contains(roots.element())) {
      roots.pop();
    }
    return roots.stream()
        .limit(MAX_PLACES)
        .anyMatch(later -> later.isAttached() && dominators.dominates(root, later));
  }

  private static Key key(Opcode opcode, List<Value> operands) {
    return new Key(opcode, operands.get(0), operands.get(operands.size() - 1));
  }

  /** An operation on two values, in either order if it is commutative. */
  private record Key(Opcode opcode, Value left, Value right) {
    @Override
    public boolean equals(@Nullable Object other) {
      boolean ordered = opcode == Opcode.SUB || opcode == Opcode.FSUB || opcode == Opcode.SHL;
      return other instanceof Key that
          && opcode == that.opcode
          && ((left.equals(that.left) && right.equals(that.right))
              || (!ordered && left.equals(that.right) && right.equals(that.left)));
    }

    @Override
    public int hashCode() {
      return opcode.hashCode() + left.hashCode() + right.hashCode();
    }
  }
}
