package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Jump;
import dev.assay.ir.NullConstant;
import dev.assay.ir.PointerType;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.target.ContextRule;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Charges for putting constants in registers: once in a block, and before a loop that uses them.
 */
final class ConstantPlacement {
  private enum Family {
    INTEGER(
        ContextRule.CONSTANT_INTEGER,
        ContextRule.CONSTANT_INTEGER_REUSED,
        ContextRule.CONSTANT_INTEGER_IN_LOOP,
        ContextRule.CONSTANT_INTEGER_HOISTED),
    WIDE(
        ContextRule.CONSTANT_WIDE,
        ContextRule.CONSTANT_WIDE_REUSED,
        ContextRule.CONSTANT_WIDE_IN_LOOP,
        ContextRule.CONSTANT_WIDE_HOISTED),
    FLOAT(
        ContextRule.CONSTANT_FLOAT,
        ContextRule.CONSTANT_FLOAT_REUSED,
        ContextRule.CONSTANT_FLOAT_IN_LOOP,
        ContextRule.CONSTANT_FLOAT_HOISTED),
    GLOBAL(
        ContextRule.CONSTANT_GLOBAL,
        ContextRule.CONSTANT_GLOBAL_REUSED,
        ContextRule.CONSTANT_GLOBAL_IN_LOOP,
        ContextRule.CONSTANT_GLOBAL_HOISTED);

    final ContextRule first;
    final ContextRule reused;
    final ContextRule inLoop;
    final ContextRule hoisted;

    Family(ContextRule first, ContextRule reused, ContextRule inLoop, ContextRule hoisted) {
      this.first = first;
      this.reused = reused;
      this.inLoop = inLoop;
      this.hoisted = hoisted;
    }
  }

  private final Ledger ledger;
  private final LoopForest loops;
  private final BitSet loopsWithCalls = new BitSet();

  /** The last few blocks that loaded each constant, latest first. */
  private final Map<Constant, Deque<BasicBlock>> loadedIn = new HashMap<>();

  ConstantPlacement(Ledger ledger, LoopForest loops) {
    this.ledger = ledger;
    this.loops = loops;
    for (BasicBlock block : loops.dominators().reversePostOrder()) {
      Loop loop = loops.loopOf(block);
      if (loop != null && block.instructions().stream().anyMatch(CallSelector::isRealCall)) {
        loopsWithCalls.set(loop.index());
      }
    }
  }

  /** Uses must come in reverse post-order. */
  void use(Constant constant, Instruction user) {
    BasicBlock block = user.block();
    Deque<BasicBlock> earlier = loadedIn.computeIfAbsent(constant, _ -> new ArrayDeque<>());
    if (earlier.peekFirst() == block) {
      return;
    }
    List<Charge> work = ledger.prices.constant(constant);
    Family family = familyOf(constant, work);
    boolean available =
        earlier.stream().anyMatch(other -> loops.dominators().dominates(other, block));
    Loop loop = loops.loopOf(block);
    BasicBlock outside =
        loop == null ? null : loops.dominators().immediateDominator(outermost(loop).header());
    if (outside != null && !available) {
      ledger.add(
          outside,
          user,
          outside.last() instanceof Jump ? family.hoisted : ContextRule.CONSTANT_HOISTED_TO_EDGE,
          work);
      earlier.addFirst(outside);
    }
    ledger.add(
        block,
        user,
        outside != null
            ? callsIn(block) ? ContextRule.CONSTANT_IN_LOOP_WITH_CALLS : family.inLoop
            : available ? family.reused : family.first,
        work);
    if (earlier.size() > Selection.WINDOW) {
      earlier.removeFirst();
    }
    earlier.addFirst(block);
  }

  /** Across a call, a constant is cheaper to make again than to keep. */
  private boolean callsIn(BasicBlock block) {
    Loop loop = Objects.requireNonNull(loops.loopOf(block));
    return loopsWithCalls.get(loop.index());
  }

  private static Loop outermost(Loop loop) {
    Loop outer = loop;
    for (Loop parent = loop.parent(); parent != null; parent = parent.parent()) {
      outer = parent;
    }
    return outer;
  }

  private static Family familyOf(Constant constant, List<Charge> work) {
    if (constant instanceof IntConstant || constant instanceof NullConstant) {
      return Charge.size(work) > 1 ? Family.WIDE : Family.INTEGER;
    }
    return constant.type() instanceof PointerType ? Family.GLOBAL : Family.FLOAT;
  }
}
