package dev.assay.nodes;

import static dev.assay.nodes.bytecode.Resumption.BEFORE_BLOCK;

import com.oracle.truffle.api.CompilerAsserts;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/**
 * Goes from block to block, in one loop for the interpreter and one that Graal unrolls into the
 * function's own flow graph.
 */
final class FunctionBody extends Body {
  final Heat heat;
  final boolean strict;

  private final Scope scope;
  private final int activationSlot;
  @Children private final @Nullable BlockNode[] blocks;

  /** {@code heat} hears of the interpreted instructions that no loop was credited with. */
  FunctionBody(Scope scope, Heat heat) {
    this.scope = scope;
    this.heat = heat;
    this.strict = scope.machine.settings().strict();
    this.activationSlot = scope.plan.slotOf(FunctionPlan.Extra.ACTIVATION);
    this.blocks = new BlockNode[scope.plan.blocks().size()];
    // A debugger must see every statement before it runs.
    for (int i = 0; i < blocks.length && scope.hooks.source() != null; i++) {
      blocks[i] = BlockBuilder.build(scope, scope.plan.blocks().get(i));
    }
  }

  @Override
  Object execute(VirtualFrame frame) {
    if (activationSlot >= 0) {
      return executeWithSetJump(frame);
    }
    return CompilerDirectives.inInterpreter()
        ? interpret(frame, block(0), BEFORE_BLOCK, null)
        : explode(frame, 0, null);
  }

  @Nullable BlockNode builtBlock(int index) {
    return blocks[index];
  }

  BlockNode block(int index) {
    BlockNode block = blocks[index];
    if (block == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      block = build(index);
    }
    return block;
  }

  private BlockNode build(int index) {
    BlockNode block = insert(BlockBuilder.build(scope, scope.plan.blocks().get(index)));
    blocks[index] = block;
    if (block.isHeader && scope.tier == Tier.BYTECODE) {
      block.hot = new RegionUnit.Entry(block, BEFORE_BLOCK);
    }
    return block;
  }

  Object resume(VirtualFrame frame, Resumption at) {
    return interpret(frame, block(at.block()), at.statement(), at);
  }

  /** With an {@code entry}, compiled code has just ended there. */
  private Object interpret(
      VirtualFrame frame, BlockNode start, int firstStatement, @Nullable Resumption entry) {
    Pacer pacer = new Pacer(this);
    BlockNode block = start;
    int first = firstStatement;
    try {
      Resumption place = entry == null ? null : pacer.passOn(frame, entry, false);
      while (true) {
        if (place != null) {
          block = block(place.block());
          first = place.statement();
        }
        if (first == BEFORE_BLOCK) {
          block.begin();
        }
        int chosen = block.run(frame, Math.max(first, 0));
        pacer.clock += block.size;
        if (chosen < 0) {
          return block.finish(frame);
        }
        Edge edge = block.edges[chosen];
        edge.follow(frame);
        boolean backwards = edge.target <= block.index;
        block = block(edge.target);
        first = BEFORE_BLOCK;
        place = block.hot == null ? null : pacer.arrive(frame, block, block.hot, backwards);
      }
    } finally {
      pacer.end();
    }
  }

  /** Gives the function's result, or for a unit the index of the block at which it was left. */
  @ExplodeLoop(kind = ExplodeLoop.LoopExplosionKind.MERGE_EXPLODE)
  Object explode(VirtualFrame frame, int start, @Nullable LoopUnit unit) {
    int index = start;
    Object result = Values.VOID;
    // Code after a loop's exit is shared by all unrolled copies, where the block is no longer a
    // constant. So nothing returns from inside.
    next:
    while (index >= 0) {
      if (unit != null && (CompilerDirectives.inInterpreter() || !unit.contains(index))) {
        result = unit.leave(frame, index);
        index = -1;
        continue;
      }
      if (CompilerDirectives.inInterpreter()) {
        return interpret(frame, block(index), BEFORE_BLOCK, null);
      }
      CompilerAsserts.partialEvaluationConstant(index);
      BlockNode block = block(index);
      block.begin();
      int chosen = block.run(frame, 0);
      Edge[] edges = block.edges;
      if (edges.length == 0) {
        result = block.finish(frame);
        index = -1;
        continue;
      }
      // Each way needs its own jump to the loop's head, so that the index stays a constant.
      long remaining = block.totalWeight();
      for (int i = 0; i < edges.length; i++) {
        Edge edge = edges[i];
        boolean onlyOneLeft = edges.length <= 2 && i == edges.length - 1;
        if (edges.length > 2 && edge.isCold()) {
          continue;
        }
        if (onlyOneLeft
            || CompilerDirectives.injectBranchProbability(
                share(edge.weight(), remaining), chosen == i)) {
          edge.follow(frame);
          index = edge.target;
          continue next;
        }
        remaining -= edge.weight();
      }
      CompilerDirectives.transferToInterpreter();
      edges[chosen].follow(frame);
      index = edges[chosen].target;
    }
    return result;
  }

  private static double share(long weight, long total) {
    double share = (weight + 1.0) / (Math.max(total, weight) + 2.0);
    return share < 0.0001 ? 0.0001 : share > 0.9999 ? 0.9999 : share;
  }

  private Object executeWithSetJump(VirtualFrame frame) {
    SetJump.Activation activation = new SetJump.Activation();
    frame.setObject(activationSlot, activation);
    try {
      return explode(frame, 0, null);
    } catch (LongJump jump) {
      CompilerDirectives.transferToInterpreter();
      return land(frame, activation, jump);
    } finally {
      activation.ended = true;
    }
  }

  private Object land(VirtualFrame frame, SetJump.Activation activation, LongJump first) {
    LongJump jump = first;
    while (jump.point.activation() == activation) {
      SetJump statement = jump.point.statement();
      BlockNode block = block(scope.plan.indexOf(statement.call().block()));
      statement.resume(frame, jump.point, jump.result);
      try {
        return interpret(frame, block, block.resumeAfter(statement), null);
      } catch (LongJump again) {
        jump = again;
      }
    }
    throw jump;
  }
}
