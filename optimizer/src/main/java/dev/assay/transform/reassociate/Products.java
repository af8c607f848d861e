package dev.assay.transform.reassociate;

import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import dev.assay.transform.reassociate.Chains.Signed;
import dev.assay.transform.reassociate.Tree.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a tree as a number times powers of its leaves, and plans it with few multiplies. */
final class Products implements Tree.Reading<Long> {
  record Product(Constant number, Map<Value, Long> powers) {}

  private final Plan plan;
  private final Chains chains;
  private final Numbers numbers;

  Products(Plan plan, Chains chains) {
    this.plan = plan;
    this.chains = chains;
    numbers = plan.numbers();
  }

  Term plan() {
    return plan(read(plan.tree().root()));
  }

  Product read(Instruction top) {
    Constant number = numbers.of(1);
    Map<Value, Long> powers = new LinkedHashMap<>();
    for (var leaf : plan.tree().flatten(top, 1L, this).entrySet()) {
      Constant factor = asFactor(leaf.getKey());
      if (factor != null) {
        number = numbers.multiply(number, numbers.power(factor, leaf.getValue()));
      } else {
        powers.put(leaf.getKey(), leaf.getValue());
      }
    }
    return new Product(number, powers);
  }

  /** The value as a number to multiply by. A floating-point zero is not one: it absorbs no NaN. */
  static @Nullable Constant asFactor(Value value) {
    Constant number = Numbers.of(value);
    return number != null && value.type().isFloatOrFloatVector() && Numbers.isZero(number)
        ? null
        : number;
  }

  Term plan(Product product) {
    if (product.powers().isEmpty() || Numbers.isZero(product.number())) {
      return plan.term(product.number());
    }
    TreeMap<Long, List<Signed>> byPower = new TreeMap<>();
    product
        .powers()
        .forEach(
            (factor, power) ->
                byPower
                    .computeIfAbsent(power, _ -> new ArrayList<>())
                    .add(Signed.plus(plan.term(factor))));
    List<Signed> factors = new ArrayList<>(byPower.getOrDefault(1L, List.of()));
    byPower.remove(1L);
    if (!byPower.isEmpty()) {
      factors.addAll(raise(byPower));
    }
    return chains.join(Family.PRODUCT, factors, product.number()).term();
  }

  /** Squares and multiplies for all bases at once, so that they share each squaring. */
  private List<Signed> raise(NavigableMap<Long, List<Signed>> byPower) {
    Map<Long, Signed> bases = new TreeMap<>();
    byPower.forEach(
        (power, factors) -> bases.put(power, chains.join(Family.PRODUCT, factors, null)));
    List<Signed> factors = new ArrayList<>();
    for (long bit = Long.highestOneBit(byPower.lastKey()); bit != 0; bit >>= 1) {
      if (!factors.isEmpty()) {
        Term half = chains.join(Family.PRODUCT, factors, null).term();
        factors.clear();
        factors.add(Signed.plus(plan.apply(Family.PRODUCT.opcode(plan.type()), half, half)));
      }
      for (var base : bases.entrySet()) {
        if ((base.getKey() & bit) != 0) {
          factors.add(base.getValue());
        }
      }
    }
    return factors;
  }

  @Override
  public List<Part<Long>> partsOf(Instruction instruction, Long power) {
    return switch (instruction.opcode()) {
      case MUL, FMUL -> Tree.both(instruction, power, power);
      case SHL ->
          scaled(
              instruction.operand(0),
              Objects.requireNonNull(Numbers.shiftFactor(instruction)),
              power);
      case FNEG -> scaled(instruction.operand(0), numbers.of(-1), power);
      case SUB, FSUB -> {
        Constant left = Numbers.of(instruction.operand(0));
        yield left != null && Numbers.isZero(left)
            ? scaled(instruction.operand(1), numbers.of(-1), power)
            : List.of();
      }
      default -> List.of();
    };
  }

  @Override
  public Long merge(Long a, Long b) {
    return a + b;
  }

  private static List<Part<Long>> scaled(Value value, Constant factor, Long power) {
    return List.of(new Part<>(value, power), new Part<>(factor, power));
  }
}
