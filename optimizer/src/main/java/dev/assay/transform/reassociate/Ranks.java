package dev.assay.transform.reassociate;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Orders values by the loop in which they vary, and then by reverse post-order. Joining operands in
 * this order puts those that are invariant in a loop in a subtree of their own.
 */
final class Ranks {
  private record Rank(int order, @Nullable Loop variesIn) {}

  private final LoopForest loops;
  private final Map<Value, Rank> ranks = new HashMap<>();

  Ranks(Function function, LoopForest loops) {
    this.loops = loops;
    function.arguments().forEach(argument -> ranks.put(argument, new Rank(ranks.size() + 1, null)));
    for (BasicBlock block : loops.dominators().reversePostOrder()) {
      block.forEach(instruction -> add(instruction, ranks.size() + 1));
    }
  }

  /** Ranks a new instruction where {@code neighbour} stands. */
  void addBeside(Instruction instruction, Instruction neighbour) {
    add(instruction, order(neighbour));
  }

  /** Zero for a constant. */
  int order(Value value) {
    Rank rank = ranks.get(value);
    return rank == null ? 0 : rank.order();
  }

  /** The depth of the innermost loop around {@code block} in which a value may change. */
  int level(Value value, BasicBlock block) {
    return depth(sharedLoop(value, block));
  }

  /** The innermost loop around an instruction that is in one. */
  Loop loopOf(Instruction instruction) {
    return Objects.requireNonNull(loops.loopOf(instruction.block()));
  }

  int depth(BasicBlock block) {
    return loops.depth(block);
  }

  private void add(Instruction instruction, int order) {
    BasicBlock block = instruction.block();
    Loop variesIn = loops.loopOf(block);
    if (variesIn != null && canLeaveLoop(instruction)) {
      variesIn = null;
      for (Value operand : instruction.operands()) {
        Loop loop = sharedLoop(operand, block);
        variesIn = depth(loop) > depth(variesIn) ? loop : variesIn;
      }
    }
    ranks.put(instruction, new Rank(order, variesIn));
  }

  private static boolean canLeaveLoop(Instruction instruction) {
    Effects effects = Effects.of(instruction);
    return effects.isPure() && !effects.mayTrap();
  }

  private @Nullable Loop sharedLoop(Value value, BasicBlock block) {
    Rank rank = ranks.get(value);
    Loop loop = rank == null ? null : rank.variesIn();
    while (loop != null && !loop.contains(block)) {
      loop = loop.parent();
    }
    return loop;
  }

  private static int depth(@Nullable Loop loop) {
    return loop == null ? 0 : loop.depth();
  }
}
