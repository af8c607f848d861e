package dev.assay.transform.loop.reduce;

import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallSite;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalSet;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.target.RegisterClass;
import dev.assay.transform.loop.expand.Expander;
import java.util.HashSet;
import java.util.Set;

/**
 * The integer registers that a loop needs whatever its counters are, and the price of taking more.
 */
final class Pressure {
  /** Breaks ties towards fewer registers, which the code around the loop may want. */
  private static final double REGISTER = 0.04;

  /** About this share of the registers survives a call. */
  private static final double SAVED_BY_CALLEE = 0.4;

  private final Set<Scev> invariants = new HashSet<>();
  private final int free;
  private final double reload;

  Pressure(IvUses uses, ScalarEvolution evolution, CostModel model) {
    Loop loop = uses.loop();
    LocalSet compares = new LocalSet();
    for (IvUse use : uses.uses()) {
      if (use.kind() instanceof IvUse.Compare) {
        compares.add(use.operand().user());
      }
    }
    int temporaries = 0;
    boolean calls = false;
    for (BasicBlock block : loop.blocks()) {
      temporaries = Math.max(temporaries, mostLive(block, uses));
      for (Instruction instruction : block) {
        calls |=
            instruction instanceof CallSite call
                && call.intrinsic() == null
                && uses.weight(block) == 1;
        if (!uses.derives(instruction)
            && !compares.contains(instruction)
            && !(instruction instanceof Phi)) {
          for (Value operand : instruction.operands()) {
            if (operand instanceof LocalValue
                && !(operand instanceof Alloca)
                && !loop.defines(operand)
                && isInteger(operand)) {
              invariants.add(evolution.of(operand));
            }
          }
        }
      }
    }
    int registers = model.registers(RegisterClass.INTEGER);
    int carried =
        (int) Lists.count(loop.header().phis(), phi -> isInteger(phi) && !uses.derives(phi));
    free =
        Math.max(
            0,
            (calls
                    ? (int) (registers * SAVED_BY_CALLEE) - carried
                    : registers - Math.max(temporaries, carried + 1))
                - invariants.size());
    reload =
        model
            .memory(Opcode.LOAD, Type.PTR, model.registerBits() / Byte.SIZE, Expander.COST_KIND)
            .total()
            .value();
  }

  private static boolean isInteger(Value value) {
    return value.type() instanceof PointerType
        || (value.type() instanceof IntType(int bits) && bits > 1);
  }

  /** The most of the loop's other values that are live at once, as far as one block shows. */
  private static int mostLive(BasicBlock block, IvUses uses) {
    LocalSet live = new LocalSet();
    int count = 0;
    for (Instruction instruction : block) {
      count +=
          takesRegister(instruction, uses) && leavesItsBlock(instruction) && live.add(instruction)
              ? 1
              : 0;
    }
    int most = count;
    for (Instruction user = block.last();
        user != null && !(user instanceof Phi);
        user = user.previous()) {
      count -= live.remove(user) ? 1 : 0;
      for (Value operand : user.operands()) {
        count +=
            operand instanceof Instruction value && takesRegister(value, uses) && live.add(value)
                ? 1
                : 0;
      }
      most = Math.max(most, count);
    }
    return most;
  }

  private static boolean takesRegister(Instruction value, IvUses uses) {
    return isInteger(value) && uses.loop().defines(value) && !uses.derives(value);
  }

  private static boolean leavesItsBlock(Instruction value) {
    return value.hasUse(use -> use.user().block() != value.block() || use.user() instanceof Phi);
  }

  /** The invariants that are in registers already. */
  Set<Scev> invariants() {
    return invariants;
  }

  /** What holding so many more values costs in one iteration. */
  double cost(int registers) {
    return registers * REGISTER + Math.max(0, registers - free) * reload;
  }

  Estimate estimate(int registers) {
    return Estimate.of(
            registers + " held, " + Math.max(0, registers - free) + " spilled",
            Cost.of(cost(registers)))
        .labelled("registers");
  }
}
