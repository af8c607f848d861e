package dev.assay.fuzz.reduce;

import dev.assay.arith.WideInt;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.ir.Terminator;
import java.util.Comparator;

/**
 * How much there is to read in a module. Each step of a reduction lowers it, so every reduction
 * ends.
 */
record Size(int instructions, int blocks, long details) implements Comparable<Size> {
  private static final Comparator<Size> ORDER =
      Comparator.comparingInt(Size::instructions)
          .thenComparingInt(Size::blocks)
          .thenComparingLong(Size::details);

  static Size of(IrModule module) {
    int instructions = 0;
    int blocks = 0;
    long details =
        (long) module.globals().size()
            + module.namedMetadata().size()
            + (module.triple().isEmpty() ? 0 : 1);
    for (GlobalVariable variable : module.variables()) {
      details += variable.initializer() != null && !variable.initializer().isZero() ? 1 : 0;
    }
    for (Function function : module.functions()) {
      instructions += function.instructionCount();
      blocks += function.blockCount();
      details += function.arguments().size() + count(function.attributes());
      details += function.instructions().stream().mapToLong(Size::details).sum();
    }
    return new Size(instructions, blocks, details);
  }

  /** Whether a constant is as plain as those that a reduction puts in. */
  static boolean isPlain(Constant constant) {
    WideInt value = Constants.intValue(constant);
    return constant.isZero() || constant instanceof Function || (value != null && value.isOne());
  }

  private static long details(Instruction instruction) {
    return Integer.bitCount(instruction.flags())
        + (long) instruction.metadata().entries().size()
        + instruction.debugRecords().size()
        + instruction.operandCount()
        + (instruction instanceof CallSite call ? count(call.attributes()) : 0)
        + (instruction instanceof Terminator terminator ? terminator.successorCount() : 0)
        + instruction.operands().stream()
            .filter(operand -> operand instanceof Constant constant && !isPlain(constant))
            .count();
  }

  private static int count(Attributes attributes) {
    return attributes.function().all().size()
        + attributes.result().all().size()
        + attributes.parameters().stream().mapToInt(set -> set.all().size()).sum();
  }

  @Override
  public int compareTo(Size other) {
    return ORDER.compare(this, other);
  }
}
