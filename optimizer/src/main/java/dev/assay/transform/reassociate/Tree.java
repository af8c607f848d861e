package dev.assay.transform.reassociate;

import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A root, and the instructions below it that nothing else needs. */
final class Tree {
  /**
   * How many roots of other trees a path may pass. Each instruction is then read by that many trees
   * at most, which keeps the pass linear.
   */
  private static final int MAX_CROSSINGS = 8;

  /** An operand, with what it counts for: a coefficient in a sum, an exponent in a product. */
  record Part<W>(Value value, W weight) {}

  /** How one family reads an instruction. */
  interface Reading<W> {
    /** The operands of an instruction that counts for {@code weight}; none if it is a leaf. */
    List<Part<W>> partsOf(Instruction instruction, W weight);

    W merge(W a, W b);
  }

  private record Reached<W>(W weight, int uses, int crossings) {}

  private final Instruction root;
  private final LoopForest loops;
  private final Set<Instruction> members = new LinkedHashSet<>();

  Tree(Instruction root, LoopForest loops) {
    this.root = root;
    this.loops = loops;
  }

  /** Whether an instruction of some family is not just a part of its user's tree. */
  static boolean isRoot(Instruction instruction, LoopForest loops) {
    Instruction user = instruction.onlyUser();
    return user == null
        || Family.of(user) != Family.of(instruction)
        || !sameLoop(instruction, user, loops);
  }

  Instruction root() {
    return root;
  }

  /** The instructions that have been looked through, each after its users. */
  Set<Instruction> members() {
    return members;
  }

  /** Whether a sum might have a common factor. */
  boolean hasProductAsLeaf() {
    for (Instruction member : members) {
      for (int i = 0; i < member.operandCount(); i++) {
        if (member.operand(i) instanceof Instruction leaf
            && leaf.hasOneUse()
            && Family.of(leaf) == Family.PRODUCT
            && !members.contains(leaf)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a value is a phi that carries the root's result to the next iteration. */
  boolean isAccumulator(Value value) {
    return value instanceof Phi phi && phi.incomingCount() == 2 && phi.operands().contains(root);
  }

  /** Whether a value with one use could be looked through. */
  boolean canAbsorb(Instruction instruction) {
    // Taking in an instruction from outside the root's loop would make it run on every iteration.
    return Family.of(instruction) != null && sameLoop(instruction, root, loops);
  }

  /**
   * The leaves below {@code top}, with their weights. A node is opened once all its uses are met.
   */
  <W> Map<Value, W> flatten(Instruction top, W weight, Reading<W> reading) {
    Map<Value, Reached<W>> leaves = new LinkedHashMap<>();
    leaves.put(top, new Reached<>(weight, 0, 0));
    List<Instruction> ready = new ArrayList<>(2);
    ready.add(top);
    while (!ready.isEmpty()) {
      Instruction node = ready.removeLast();
      Reached<W> reached = Objects.requireNonNull(leaves.get(node));
      List<Part<W>> parts = reading.partsOf(node, reached.weight());
      if (parts.isEmpty()) {
        continue;
      }
      leaves.remove(node);
      members.add(node);
      for (Part<W> part : parts) {
        boolean crosses = part.value() instanceof Instruction inner && isRoot(inner, loops);
        Reached<W> sum =
            leaves.merge(
                part.value(),
                new Reached<>(part.weight(), 1, reached.crossings() + (crosses ? 1 : 0)),
                (a, b) ->
                    new Reached<>(
                        reading.merge(a.weight(), b.weight()),
                        a.uses() + 1,
                        Math.max(a.crossings(), b.crossings())));
        if (part.value() instanceof Instruction inner
            && sum.uses() == inner.useCount()
            && sum.crossings() <= MAX_CROSSINGS
            && canAbsorb(inner)) {
          ready.add(inner);
        }
      }
    }
    Map<Value, W> weights = new LinkedHashMap<>();
    leaves.forEach((leaf, reached) -> weights.put(leaf, reached.weight()));
    return weights;
  }

  /** The operands of the root's own operation, and how often each occurs. */
  Map<Value, Long> operandsOf(Opcode opcode) {
    return flatten(
        root,
        1L,
        new Reading<>() {
          @Override
          public List<Part<Long>> partsOf(Instruction instruction, Long count) {
            return instruction.opcode() == opcode ? both(instruction, count, count) : List.of();
          }

          @Override
          public Long merge(Long a, Long b) {
            return a + b;
          }
        });
  }

  static <W> List<Part<W>> both(Instruction binary, W left, W right) {
    return List.of(new Part<>(binary.operand(0), left), new Part<>(binary.operand(1), right));
  }

  private static boolean sameLoop(Instruction a, Instruction b, LoopForest loops) {
    return Objects.equals(loops.loopOf(a.block()), loops.loopOf(b.block()));
  }
}
