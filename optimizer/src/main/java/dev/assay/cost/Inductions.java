package dev.assay.cost;

import dev.assay.arith.Flags;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The loop counters of a function and the values that follow them, as far as a back end's strength
 * reduction will rewrite them. One cheap pass, because every priced function needs it.
 */
final class Inductions {
  /** For pricing an instruction apart from its function. */
  static final Inductions NONE = new Inductions(null, false);

  private final @Nullable LoopForest loops;
  private final Map<Value, Phi> counters = new HashMap<>();
  private final Set<Value> steps = new HashSet<>();
  private final Set<Value> addressParts = new HashSet<>();

  private final boolean rewritten;

  private Inductions(@Nullable LoopForest loops, boolean rewritten) {
    this.rewritten = rewritten;
    this.loops = loops;
  }

  /** Without strength reduction, nothing follows a counter. */
  static Inductions of(LoopForest loops, boolean reducesStrength) {
    Inductions inductions = new Inductions(loops, reducesStrength);
    List<Instruction> derived = new ArrayList<>();
    for (BasicBlock block : loops.dominators().reversePostOrder()) {
      Loop loop = loops.loopOf(block);
      if (loop == null || !loop.isInnermost()) {
        continue;
      }
      for (Instruction instruction : block) {
        if (instruction instanceof Phi phi) {
          inductions.findCounter(phi, loop);
        } else if (reducesStrength && inductions.follows(instruction, loop)) {
          derived.add(instruction);
        }
      }
    }
    for (Instruction instruction : derived.reversed()) {
      if (!inductions.isStep(instruction)
          && instruction.users().stream().allMatch(inductions::consumesAsAddress)) {
        inductions.addressParts.add(instruction);
      }
    }
    return inductions;
  }

  private boolean consumesAsAddress(Instruction user) {
    return addressParts.contains(user)
        || (user instanceof GetElementPtr && counters.containsKey(user));
  }

  private void findCounter(Phi phi, Loop loop) {
    if (phi.block() != loop.header()
        || phi.incomingCount() != 2
        || phi.type() instanceof VectorType) {
      return;
    }
    Value next = phi.incomingValue(loop.contains(phi.incomingBlock(0)) ? 0 : 1);
    if (next instanceof Instruction step
        && (step.opcode() == Opcode.ADD || step instanceof GetElementPtr)
        && step.operandCount() == 2
        && step.operand(0) == phi
        && !loop.defines(step.operand(1))) {
      counters.put(phi, phi);
      steps.add(step);
    }
  }

  /** Records an instruction that is linear in one counter. */
  private boolean follows(Instruction instruction, Loop loop) {
    boolean linear =
        switch (instruction.opcode()) {
          case ADD, SUB, MUL, GETELEMENTPTR -> true;
          case SHL -> instruction.operand(1) instanceof Constant;
          case OR -> instruction.hasFlag(Flags.DISJOINT);
          default -> false;
        };
    Phi counter = null;
    for (int i = 0; linear && i < instruction.operandCount(); i++) {
      if (loop.defines(instruction.operand(i))) {
        counter = counters.get(instruction.operand(i));
        linear = counter != null;
      }
    }
    if (!linear || counter == null) {
      return false;
    }
    counters.put(instruction, counter);
    return true;
  }

  /** Whether this is the value that a counter takes in the next iteration. */
  boolean isStep(Value value) {
    return steps.contains(value);
  }

  /** Whether the back end may replace counters and exit tests by others. */
  boolean areRewritten() {
    return rewritten;
  }

  /** Whether this is a step that the back end may merge with another, or drop. */
  boolean isRewrittenStep(Value value) {
    return rewritten && isStep(value);
  }

  /** The counter that a value is linear in, or null. */
  @Nullable Value counterOf(Value value) {
    return counters.get(value);
  }

  /** Whether this follows a counter and is used for nothing but addresses that do. */
  boolean onlyFormsAddresses(Instruction instruction) {
    return addressParts.contains(instruction);
  }

  boolean isHeader(BasicBlock block) {
    return loops != null && loops.loopHeadedBy(block) != null;
  }

  /** Whether an edge goes into a loop from outside. */
  boolean enters(BasicBlock from, BasicBlock to) {
    return isHeader(to) && !isBackEdge(from, to);
  }

  boolean isBackEdge(BasicBlock from, BasicBlock to) {
    Loop loop = loops == null ? null : loops.loopHeadedBy(to);
    return loop != null && loop.contains(from);
  }

  /**
   * The block just outside the innermost loop around {@code block}, or null if there is no loop.
   */
  @Nullable BasicBlock entryOf(BasicBlock block) {
    Loop loop = loops == null ? null : loops.loopOf(block);
    return loops == null || loop == null
        ? null
        : loops.dominators().immediateDominator(loop.header());
  }
}
