package dev.assay.transform.reassociate;

import dev.assay.arith.Flags;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import dev.assay.transform.reassociate.Tree.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tree as a sum of leaves with coefficients. A subtraction is the sum with a negation, a
 * shift is a multiply, {@code ~x} is {@code -x - 1}, and a disjoint {@code or} is an add.
 *
 * @param distributes whether to look into a sum that is multiplied by a number
 */
record SumReading(Numbers numbers, boolean distributes) implements Tree.Reading<SumReading.Weight> {
  /** {@code scaled} says that a multiply lies between here and the root. */
  record Weight(Constant coefficient, boolean scaled) {}

  @Override
  public List<Part<Weight>> partsOf(Instruction instruction, Weight weight) {
    Value first = instruction.operand(0);
    boolean opensSums = distributes || !weight.scaled();
    return switch (instruction.opcode()) {
      case ADD, FADD -> opensSums ? Tree.both(instruction, weight, weight) : List.of();
      case OR ->
          opensSums && instruction.hasFlag(Flags.DISJOINT)
              ? Tree.both(instruction, weight, weight)
              : List.of();
      case SUB, FSUB -> opensSums ? Tree.both(instruction, weight, negated(weight)) : List.of();
      case FNEG -> List.of(new Part<>(first, negated(weight)));
      case XOR ->
          opensSums && instruction.operand(1).equals(numbers.of(-1))
              ? Tree.both(instruction, negated(weight), weight)
              : List.of();
      case SHL -> scaled(first, Numbers.shiftFactor(instruction), weight);
      case MUL, FMUL ->
          first instanceof Constant
              ? scaled(instruction.operand(1), Products.asFactor(first), weight)
              : scaled(first, Products.asFactor(instruction.operand(1)), weight);
      default -> List.of();
    };
  }

  @Override
  public Weight merge(Weight a, Weight b) {
    return new Weight(numbers.add(a.coefficient(), b.coefficient()), a.scaled() || b.scaled());
  }

  private Weight negated(Weight weight) {
    return new Weight(numbers.negate(weight.coefficient()), weight.scaled());
  }

  private List<Part<Weight>> scaled(Value value, @Nullable Constant factor, Weight weight) {
    return factor == null
        ? List.of()
        : List.of(
            new Part<>(value, new Weight(numbers.multiply(weight.coefficient(), factor), true)));
  }
}
