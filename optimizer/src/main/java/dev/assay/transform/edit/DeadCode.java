package dev.assay.transform.edit;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.ir.flow.BlockOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Deletes what cannot run, and what nothing needs. */
public final class DeadCode {
  private DeadCode() {}

  /** Whether an instruction could be deleted if nothing used its result. */
  public static boolean isRemovable(Instruction instruction) {
    if (instruction instanceof Terminator || instruction.isExceptionPad()) {
      return false;
    }
    if (instruction instanceof Call call) {
      if (call.intrinsic() == Intrinsic.ASSUME) {
        return call.argument(0).equals(Constants.TRUE) && call.details().bundles().isEmpty();
      }
      if (AllocaPromotion.isLifetimeMarker(call)) {
        return call.arguments().getLast() instanceof Constant;
      }
      if (call.intrinsic() == Intrinsic.STACKSAVE) {
        return true;
      }
      if (call.tail() == Call.Tail.MUSTTAIL
          || call.type() == SpecialType.TOKEN
          || call.operands().stream().anyMatch(MetadataValue.class::isInstance)) {
        return false;
      }
    }
    return !Effects.of(instruction).isObservable();
  }

  public static boolean isDead(Instruction instruction) {
    return !instruction.hasUses() && isRemovable(instruction);
  }

  /** Deletes a value if it is a dead instruction, and then each operand that this leaves dead. */
  public static void eraseIfDead(Value value) {
    if (value instanceof Instruction instruction
        && instruction.isAttached()
        && isDead(instruction)) {
      erase(instruction);
    }
  }

  public static void eraseIfDead(Collection<? extends Value> values) {
    Deque<Value> work = new ArrayDeque<>(values);
    while (!work.isEmpty()) {
      if (work.pop() instanceof Instruction instruction
          && instruction.isAttached()
          && isDead(instruction)) {
        work.addAll(instruction.operands());
        instruction.erase();
      }
    }
  }

  /**
   * Deletes an unused instruction, whatever its effects, and the operands that this leaves dead.
   */
  public static void erase(Instruction instruction) {
    List<Value> operands = List.copyOf(instruction.operands());
    instruction.erase();
    eraseIfDead(operands);
  }

  /** Deletes every instruction that no effect depends on, cycles of phis included. */
  public static void sweep(Function function) {
    boolean[] needed = new boolean[function.valueIdLimit()];
    List<Instruction> instructions = function.instructions();
    Deque<Instruction> work = new ArrayDeque<>();
    for (Instruction instruction : instructions) {
      if (!isRemovable(instruction)) {
        needed[instruction.id()] = true;
        work.push(instruction);
      }
    }
    while (!work.isEmpty()) {
      Instruction user = work.pop();
      for (int i = 0; i < user.operandCount(); i++) {
        if (user.operand(i) instanceof Instruction operand && !needed[operand.id()]) {
          needed[operand.id()] = true;
          work.push(operand);
        }
      }
    }
    instructions.removeIf(instruction -> needed[instruction.id()]);
    sweep(instructions);
  }

  /**
   * Deletes those of some instructions that neither an effect nor any other instruction depends on.
   */
  public static void sweep(List<Instruction> instructions) {
    Set<Instruction> dead = new HashSet<>(instructions);
    Deque<Instruction> work = new ArrayDeque<>();
    for (Instruction instruction : instructions) {
      if (!isRemovable(instruction) || !dead.containsAll(instruction.users())) {
        work.push(instruction);
      }
    }
    work.forEach(dead::remove);
    while (!work.isEmpty()) {
      for (Value operand : work.pop().operands()) {
        if (operand instanceof Instruction needed && dead.remove(needed)) {
          work.push(needed);
        }
      }
    }
    List<Value> operands = new ArrayList<>();
    for (Instruction instruction : instructions.reversed()) {
      if (dead.contains(instruction)) {
        operands.addAll(instruction.operands());
        instruction.replaceAndErase(Constants.poison(instruction.type()));
      }
    }
    eraseIfDead(operands);
  }

  /**
   * Deletes the blocks that the entry does not reach. One whose address is taken stays, with
   * nothing but {@code unreachable}, since constants may name it. Returns whether anything changed.
   */
  public static boolean removeUnreachableBlocks(Function function) {
    long version = function.modificationCount();
    BlockOrder order = new BlockOrder(function);
    List<BasicBlock> dead = new ArrayList<>();
    for (BasicBlock block : function.blocks()) {
      if (order.isReachable(block)) {
        continue;
      }
      if (!block.isAddressTaken()) {
        dead.add(block);
      } else if (!(block.first() instanceof Unreachable)) {
        Edges.cutAt(block.first());
      }
    }
    function.eraseBlocks(dead);
    return function.modificationCount() != version;
  }
}
