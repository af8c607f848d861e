package dev.assay.transform.reassociate;

import dev.assay.arith.IntOp;
import dev.assay.ir.Constant;
import dev.assay.ir.IntBinary;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.transform.reassociate.Chains.Signed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans trees of {@code and}, {@code or} and {@code xor}. */
final class BitwiseTrees {
  /** {@code (value & mask) ^ flipped}. */
  private record Masked(Value value, Constant mask, Constant flipped) {}

  private final Plan plan;
  private final Chains chains;
  private final Numbers numbers;

  BitwiseTrees(Plan plan, Chains chains) {
    this.plan = plan;
    this.chains = chains;
    numbers = plan.numbers();
  }

  /** A repeated operand counts once, and one beside its complement settles the result. */
  Term planAndOr(Family family) {
    Constant identity = numbers.of(family == Family.AND ? -1 : 0);
    Constant absorbing = not(identity);
    Set<Value> leaves = plan.tree().operandsOf(family.opcode(plan.type())).keySet();
    Constant constant = identity;
    List<Signed> operands = new ArrayList<>();
    for (Value leaf : leaves) {
      Constant number = Numbers.of(leaf);
      if (number != null) {
        constant = numbers.fold(family, constant, number);
      } else if (leaf instanceof IntBinary not
          && not.op() == IntOp.XOR
          && not.right().equals(numbers.of(-1))
          && leaves.contains(not.left())) {
        constant = absorbing;
      } else {
        operands.add(Signed.plus(plan.term(leaf)));
      }
    }
    return constant.equals(absorbing)
        ? plan.term(constant)
        : join(family, operands, constant, identity);
  }

  /** Pairs cancel. With {@code mergesMasks}, so do the bits of {@code x & c} and {@code x | c}. */
  Term planXor(boolean mergesMasks) {
    Constant constant = numbers.of(0);
    Map<Value, Constant> masks = new LinkedHashMap<>();
    List<Value> leaves =
        plan.tree().operandsOf(Opcode.XOR).entrySet().stream()
            .filter(leaf -> leaf.getValue() % 2 == 1)
            .map(Map.Entry::getKey)
            .toList();
    for (Value leaf : leaves) {
      Constant number = Numbers.of(leaf);
      if (number != null) {
        constant = numbers.fold(Family.XOR, constant, number);
      } else {
        Masked masked = mergesMasks ? open(leaf) : whole(leaf);
        constant = numbers.fold(Family.XOR, constant, masked.flipped());
        masks.merge(masked.value(), masked.mask(), (a, b) -> numbers.fold(Family.XOR, a, b));
      }
    }
    List<Signed> operands = new ArrayList<>();
    for (var entry : masks.entrySet()) {
      Term value = plan.term(entry.getKey());
      Constant mask = entry.getValue();
      if (mask.equals(numbers.of(-1))) {
        operands.add(Signed.plus(value));
      } else if (!mask.isZero() && not(mask).equals(constant)) {
        operands.add(Signed.plus(plan.apply(Opcode.OR, value, plan.term(constant))));
        constant = numbers.of(0);
      } else if (!mask.isZero()) {
        operands.add(Signed.plus(plan.apply(Opcode.AND, value, plan.term(mask))));
      }
    }
    return join(Family.XOR, operands, constant, numbers.of(0));
  }

  private Masked open(Value leaf) {
    if (leaf instanceof IntBinary binary && (binary.op() == IntOp.AND || binary.op() == IntOp.OR)) {
      Constant number = Numbers.of(binary.right());
      if (number != null && !(binary.left() instanceof Constant) && plan.tree().canAbsorb(binary)) {
        plan.tree().members().add(binary);
        return binary.op() == IntOp.AND
            ? new Masked(binary.left(), number, numbers.of(0))
            : new Masked(binary.left(), not(number), number);
      }
    }
    return whole(leaf);
  }

  private Masked whole(Value leaf) {
    return new Masked(leaf, numbers.of(-1), numbers.of(0));
  }

  private Constant not(Constant number) {
    return numbers.fold(Family.XOR, number, numbers.of(-1));
  }

  private Term join(Family family, List<Signed> operands, Constant constant, Constant identity) {
    return operands.isEmpty()
        ? plan.term(constant)
        : chains.join(family, operands, constant.equals(identity) ? null : constant).term();
  }
}
