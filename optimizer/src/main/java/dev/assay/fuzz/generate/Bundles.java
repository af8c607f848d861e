package dev.assay.fuzz.generate;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Alloca;
import dev.assay.ir.Constants;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Scalar code that does nearly the same thing in several lanes, as SLP vectorizers look for. */
final class Bundles {
  private final Site site;
  private final Dice dice;
  private final Expressions expressions;

  Bundles(Site site, Expressions expressions) {
    this.site = site;
    this.dice = site.dice;
    this.expressions = expressions;
  }

  /** The lanes end in neighbouring stores, a reduction or a vector. */
  void statement() {
    Type type = site.anyType().scalar();
    int count = dice.oneOf(2, 2, 3, 4, 4, 4, 8);
    Value address =
        Style.isStorable(type) && dice.chance(65)
            ? expressions.places.address(type, count, true)
            : null;
    IntFunction<Value> lane = tree(type, count, count == 8 ? 1 : dice.between(1, 2));
    if (address != null) {
      store(address, lane, count);
      return;
    }
    Value whole;
    if (dice.chance(80)) {
      BinaryOperator<Value> operation = expressions.operations.binary(type);
      whole = lane.apply(0);
      for (int i = 1; i < count; i++) {
        whole = operation.apply(whole, lane.apply(i));
      }
    } else {
      whole = Constants.poison(new VectorType(type, count));
      for (int i = 0; i < count; i++) {
        whole = site.at.insertElement(whole, lane.apply(i), i);
      }
    }
    Alloca variable = dice.pick(site.variables);
    site.write(
        variable, expressions.operations.convert(site.offer(whole), variable.allocatedType()));
  }

  /** Stores between the lanes' loads may change what those read, which a vectorizer must notice. */
  private void store(Value address, IntFunction<Value> lane, int count) {
    List<Integer> order = order(count);
    List<Value> early = dice.chance(50) ? order.stream().map(lane::apply).toList() : List.of();
    for (int i = 0; i < count; i++) {
      expressions.places.storeAt(
          address, early.isEmpty() ? lane.apply(order.get(i)) : early.get(i), order.get(i));
    }
  }

  /** Chooses the shape once, and gives a function that writes it out for one lane. */
  private IntFunction<Value> tree(Type type, int count, int depth) {
    if (depth == 0) {
      return leaves(type, count);
    }
    Type other = site.anyType().scalar();
    if (!other.equals(type) && dice.chance(40)) {
      IntFunction<Value> source = tree(other, count, depth - 1);
      boolean signed = dice.chance(50);
      return lane -> expressions.operations.cast(source.apply(lane), type, signed);
    }
    IntFunction<Value> left = tree(type, count, depth - 1);
    IntFunction<Value> right =
        dice.chance(30) ? _ -> Literals.any(dice, type) : leaves(type, count);
    BinaryOperator<Value> even = dice.chance(12) ? choice() : expressions.operations.binary(type);
    BinaryOperator<Value> odd = dice.chance(20) ? expressions.operations.binary(type) : even;
    return lane -> {
      Value first = left.apply(lane);
      Value second = right.apply(lane);
      BinaryOperator<Value> operation = lane % 2 == 0 ? even : odd;
      return dice.chance(8) ? operation.apply(second, first) : operation.apply(first, second);
    };
  }

  private BinaryOperator<Value> choice() {
    IntPredicate predicate = dice.oneOf(IntPredicate.values());
    return (left, right) ->
        site.at.select(
            left.type() instanceof IntType
                ? site.at.compare(predicate, left, right)
                : site.at.compare(FloatPredicate.OLT, left, right, Flags.NONE),
            left,
            right);
  }

  private IntFunction<Value> leaves(Type type, int count) {
    Value address =
        Style.isStorable(type) && dice.chance(75)
            ? expressions.places.address(type, count, false)
            : null;
    if (address != null) {
      List<Integer> order = order(count);
      return lane -> site.offer(expressions.places.loadAt(address, type, order.get(lane)));
    }
    Value shared = expressions.leaf(type);
    boolean splat = dice.chance(50);
    return lane -> splat || lane == 0 ? shared : expressions.leaf(type);
  }

  private List<Integer> order(int count) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    if (dice.chance(20)) {
      Collections.swap(order, dice.below(count), dice.below(count));
    }
    return dice.chance(10) ? order.reversed() : order;
  }
}
