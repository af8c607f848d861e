package dev.assay.transform.reassociate;

import dev.assay.analysis.Effects;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Orders values by the loop in which they vary, and then by reverse post-order. Joining operands in
 * this order puts those that are invariant in a loop in a subtree of their own.
 */
final class Ranks {
  private record Rank(int order, @Nullable Loop variesIn) {}

  private final LoopForest loops;

  /** By id. */
  private @Nullable Rank[] ranks;

  Ranks(Function function, LoopForest loops) {
    this.loops = loops;
    ranks = new Rank[function.valueIdLimit()];
    int order = 0;
    for (Argument argument : function.arguments()) {
      ranks[argument.id()] = new Rank(++order, null);
    }
    for (BasicBlock block : loops.dominators().reversePostOrder()) {
      for (Instruction instruction : block) {
        add(instruction, ++order);
      }
    }
  }

  /** Ranks a new instruction where {@code neighbour} stands. */
  void addBeside(Instruction instruction, Instruction neighbour) {
    add(instruction, order(neighbour));
  }

  /** Zero for a constant. */
  int order(Value value) {
    Rank rank = rankOf(value);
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
    if (instruction.id() >= ranks.length) {
      ranks = Arrays.copyOf(ranks, 2 * instruction.id());
    }
    ranks[instruction.id()] = new Rank(order, variesIn);
  }

  private @Nullable Rank rankOf(Value value) {
    return value instanceof LocalValue local && local.id() < ranks.length
        ? ranks[local.id()]
        : null;
  }

  private static boolean canLeaveLoop(Instruction instruction) {
    Effects effects = Effects.of(instruction);
    return effects.isPure() && !effects.mayTrap();
  }

  private @Nullable Loop sharedLoop(Value value, BasicBlock block) {
    Rank rank = rankOf(value);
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
