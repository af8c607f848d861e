package dev.assay.transform.edit;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalSet;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Terminator;
import dev.assay.ir.Unreachable;
import dev.assay.ir.Value;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.ir.flow.BlockOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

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
          || Lists.anyMatch(call.operands(), MetadataValue.class::isInstance)) {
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
    eraseDead(new ArrayList<>(values));
  }

  /** The list serves as the queue of the values to look at. */
  private static void eraseDead(List<Value> work) {
    for (int next = 0; next < work.size(); next++) {
      if (work.get(next) instanceof Instruction instruction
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
    List<Value> operands = new ArrayList<>(instruction.operands());
    instruction.erase();
    eraseDead(operands);
  }

  /** Deletes every instruction that no effect depends on, cycles of phis included. */
  public static void sweep(Function function) {
    sweep(function.instructions());
  }

  /**
   * Deletes those of some instructions that neither an effect nor any other instruction depends on.
   */
  public static void sweep(List<Instruction> instructions) {
    LocalSet dead = new LocalSet();
    for (Instruction instruction : instructions) {
      dead.add(instruction);
    }
    List<Instruction> doubtful = new ArrayList<>();
    List<Instruction> needed = new ArrayList<>();
    // Users mostly come after their operands, so going backwards settles most instructions at once.
    for (int i = instructions.size() - 1; i >= 0; i--) {
      Instruction instruction = instructions.get(i);
      if (instruction.hasUse(use -> !dead.contains(use.user())) || !isRemovable(instruction)) {
        dead.remove(instruction);
        needed.add(instruction);
      } else {
        doubtful.add(instruction);
      }
    }
    while (!doubtful.isEmpty() && !needed.isEmpty()) {
      for (Value operand : needed.removeLast().operands()) {
        if (operand instanceof Instruction used && dead.remove(used)) {
          needed.add(used);
        }
      }
    }
    List<Value> operands = new ArrayList<>();
    for (Instruction instruction : doubtful) {
      if (dead.contains(instruction)) {
        operands.addAll(instruction.operands());
        instruction.replaceAndErase(Constants.poison(instruction.type()));
      }
    }
    eraseDead(operands);
  }

  /**
   * Deletes the blocks that the entry does not reach. One whose address is taken stays, with
   * nothing but {@code unreachable}, since constants may name it. Returns whether anything changed.
   */
  public static boolean removeUnreachableBlocks(Function function) {
    return removeUnreachableBlocks(function, new BlockOrder(function));
  }

  /** Likewise, for a caller that has the present order of the blocks. */
  public static boolean removeUnreachableBlocks(Function function, BlockOrder order) {
    if (order.preOrder().size() == function.blockCount()) {
      return false;
    }
    long version = function.modificationCount();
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
