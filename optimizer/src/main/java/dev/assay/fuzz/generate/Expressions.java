package dev.assay.fuzz.generate;

import dev.assay.arith.IntOp;
import dev.assay.ir.Alloca;
import dev.assay.ir.Constants;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.List;
import java.util.function.BinaryOperator;

/** Trees of operations over what is usable at a site. Each result becomes usable in turn. */
final class Expressions {
  final Operations operations;
  final Places places;
  private final Site site;
  private final Dice dice;

  Expressions(Site site) {
    this.site = site;
    this.dice = site.dice;
    operations = new Operations(site);
    places = new Places(site, this);
  }

  Value of(Type type, int depth) {
    if (depth <= 0 || dice.chance(10)) {
      return leaf(type);
    }
    if (type.scalar().equals(Type.I1) && dice.chance(60)) {
      return comparison(type, depth);
    }
    return site.offer(
        switch (dice.below(16)) {
          case 0 ->
              site.at.select(
                  comparison(dice.chance(50) ? type.withScalar(Type.I1) : Type.I1, depth),
                  operand(type, depth),
                  operand(type, depth));
          case 1 -> operations.convert(of(site.anyType(), depth - 1), type);
          case 2 -> operations.unary(of(type, depth - 1));
          case 4, 5 -> chain(of(type, depth - 2));
          case 3 -> operations.special(of(type, depth - 1), operand(type, depth));
          default -> {
            Value left = of(type, depth - 1);
            Value other = operand(type, depth);
            Value right = other.equals(left) && dice.chance(70) ? Literals.any(dice, type) : other;
            BinaryOperator<Value> operation = operations.binary(type);
            yield dice.chance(12) ? operation.apply(right, left) : operation.apply(left, right);
          }
        });
  }

  /** A second operand: often a constant, and seldom deep. */
  Value operand(Type type, int depth) {
    return dice.chance(35) ? Literals.any(dice, type) : of(type, dice.chance(35) ? depth - 1 : 0);
  }

  Value condition() {
    if (dice.chance(80)) {
      return comparison(Type.I1, dice.between(1, 2));
    }
    Value first = comparison(Type.I1, 1);
    Value second = comparison(Type.I1, 1);
    return switch (dice.below(4)) {
      case 0 -> site.at.select(first, second, Constants.FALSE);
      case 1 -> site.at.select(first, Constants.TRUE, second);
      default -> site.at.binary(dice.oneOf(IntOp.AND, IntOp.OR), first, second);
    };
  }

  /** A value that takes no more than a load or a conversion to get. */
  Value leaf(Type type) {
    if (!site.regions.isEmpty() && Style.isStorable(type) && dice.chance(25)) {
      Value loaded = places.load(type);
      if (loaded != null) {
        return site.offer(loaded);
      }
    }
    List<Alloca> variables =
        site.variables.stream().filter(variable -> variable.allocatedType().equals(type)).toList();
    if (!variables.isEmpty() && dice.chance(30)) {
      return site.read(dice.pick(variables));
    }
    List<Value> fitting = site.values.stream().filter(value -> value.type().equals(type)).toList();
    if (!fitting.isEmpty() && dice.chance(92)) {
      return dice.pickRecent(fitting);
    }
    return site.values.isEmpty()
        ? Literals.any(dice, type)
        : site.offer(operations.convert(dice.pickRecent(site.values), type));
  }

  /** An integer from 0 to {@code mask}, which is one less than a power of two. */
  Value masked(Type type, int mask) {
    return site.at.and(leaf(type), Constants.integer(type, mask));
  }

  /**
   * Two operations with constants, mostly the same one twice: what folds and reassociation combine.
   */
  private Value chain(Value start) {
    Type type = start.type();
    BinaryOperator<Value> inner = operations.binary(type);
    BinaryOperator<Value> outer = dice.chance(65) ? inner : operations.binary(type);
    return outer.apply(inner.apply(start, Literals.any(dice, type)), Literals.any(dice, type));
  }

  private Value comparison(Type result, int depth) {
    Type type = result.withScalar(site.anyType().scalar());
    Value left = of(type, depth - 1);
    Value right = operand(type, 1);
    return site.offer(
        operations.compare(
            left, right.equals(left) && dice.chance(90) ? Literals.any(dice, type) : right));
  }
}
