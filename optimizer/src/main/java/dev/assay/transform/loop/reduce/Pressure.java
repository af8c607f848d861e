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
import dev.assay.ir.LocalValue;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.target.RegisterClass;
import dev.assay.transform.loop.expand.Expander;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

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
    Set<Instruction> compares = new HashSet<>();
    uses.uses().stream()
        .filter(use -> use.kind() instanceof IvUse.Compare)
        .forEach(use -> compares.add(use.operand().user()));
    int temporaries = 0;
    boolean calls = false;
    for (BasicBlock block : loop.blocks()) {
      temporaries = Math.max(temporaries, mostLive(block, uses));
      for (Instruction instruction : block) {
        calls |=
            instruction instanceof CallSite call
                && call.intrinsic() == null
                && uses.weight(block) == 1;
        if (!uses.derived().contains(instruction)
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
        (int)
            loop.header().phis().stream()
                .filter(phi -> isInteger(phi) && !uses.derived().contains(phi))
                .count();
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
    Predicate<Value> counts =
        value -> isInteger(value) && uses.loop().defines(value) && !uses.derived().contains(value);
    Set<Value> live = new HashSet<>();
    for (Instruction instruction : block) {
      if (counts.test(instruction) && leavesItsBlock(instruction)) {
        live.add(instruction);
      }
    }
    int most = live.size();
    for (Instruction instruction : block.instructions().reversed()) {
      if (!(instruction instanceof Phi)) {
        live.remove(instruction);
        for (Value operand : instruction.operands()) {
          if (counts.test(operand)) {
            live.add(operand);
          }
        }
        most = Math.max(most, live.size());
      }
    }
    return most;
  }

  private static boolean leavesItsBlock(Instruction value) {
    for (Use use : value.uses()) {
      if (use.user().block() != value.block() || use.user() instanceof Phi) {
        return true;
      }
    }
    return false;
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
