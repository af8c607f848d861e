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
 * Goes from block to block. The interpreter's loop also measures what is hot; Graal unrolls the
 * other into the function's own flow graph.
 */
final class FunctionBody extends Body {
  /**
   * A loop that has run fewer instructions since it was entered leaves them to be credited to the
   * loop or function around it.
   */
  static final int LONG_RUN = 2000;

  /** A loop is credited in portions of at least this many instructions. */
  private static final int PORTION = 256;

  /** What it costs to leave compiled code, in interpreted instructions. */
  private static final int EXIT_COST = 64;

  private final Scope scope;
  private final Heat heat;
  private final boolean strict;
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

  private BlockNode block(int index) {
    BlockNode block = blocks[index];
    if (block == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      block = insert(BlockBuilder.build(scope, scope.plan.blocks().get(index)));
      blocks[index] = block;
      if (block.isHeader && scope.tier == Tier.BYTECODE) {
        var _ = block.regionAt(BEFORE_BLOCK);
      }
    }
    return block;
  }

  Object resume(VirtualFrame frame, Resumption at) {
    return interpret(frame, block(at.block()), at.statement(), at);
  }

  /**
   * Interpreted instructions are credited to a loop that has run long, or else to the place where
   * the interpreter took over, which after an unplanned exit is the code that was left.
   */
  private Object interpret(
      VirtualFrame frame, BlockNode start, int firstStatement, @Nullable Resumption entry) {
    BlockNode block = start;
    int first = firstStatement;
    Resumption exit = entry;
    Heat owner = heat;
    boolean backwards = false;
    long clock = 0;
    long credited = 0;
    Watchdog watchdog = null;
    try {
      while (true) {
        HotCode hot = first == BEFORE_BLOCK ? block.hot : null;
        if (exit != null) {
          if (!exit.planned()) {
            hot = null;
            clock += EXIT_COST;
            if (exit.outcome() != null) {
              block.prime(first, exit.outcome());
            }
          } else if (scope.tier != Tier.BYTECODE) {
            owner = heat;
            clock += EXIT_COST;
          } else if (!block.returnsAt(first)) {
            hot = block.regionAt(first);
            owner = hot;
          } else {
            return block.finish(frame);
          }
          exit = null;
        }

        if (hot != null) {
          if (strict && clock >= LONG_RUN && block.isHeader && first == BEFORE_BLOCK) {
            watchdog = watchdog == null ? new Watchdog(scope, block) : watchdog;
            watchdog.visit(frame, block);
          }
          boolean ready = hot.isReady(frame);
          if (!backwards) {
            hot.enteredAt = clock;
          } else if (!ready && clock - hot.enteredAt >= LONG_RUN && clock - credited >= PORTION) {
            hot.credit(clock - credited);
            credited = clock;
          }
          exit = ready ? hot.tryCompiled(frame) : null;
          if (exit != null) {
            if (clock > credited && scope.tier == Tier.BYTECODE) {
              owner.credit(clock - credited);
              credited = clock;
            }
            owner = hot.last();
            backwards = exit.block() <= block.index;
            block = block(exit.block());
            first = exit.statement();
            continue;
          }
        }

        if (first == BEFORE_BLOCK) {
          block.begin();
        }
        int chosen = block.run(frame, Math.max(first, 0));
        clock += block.size;
        if (chosen < 0) {
          return block.finish(frame);
        }
        Edge edge = block.edges[chosen];
        edge.follow(frame);
        backwards = edge.target <= block.index;
        block = block(edge.target);
        first = BEFORE_BLOCK;
      }
    } finally {
      if (watchdog != null) {
        watchdog.stop();
      }
      owner.credit(clock - credited);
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
