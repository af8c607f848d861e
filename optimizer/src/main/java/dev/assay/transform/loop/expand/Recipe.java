package dev.assay.transform.loop.expand;

import dev.assay.arith.CastOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constants;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The operations that compute an expression. One recipe is both priced and emitted, so the two
 * cannot disagree. No operation has a flag, and equal recipes share their code.
 */
public sealed interface Recipe {
  Type type();

  /** The recipes that this one needs. */
  default List<Recipe> inputs() {
    return switch (this) {
      case Given _ -> List.of();
      case Binary binary -> List.of(binary.left, binary.right);
      case Offset offset -> List.of(offset.base, offset.bytes);
      case Convert convert -> List.of(convert.operand);
      case Choice choice -> List.of(choice.left, choice.right);
      case Frozen frozen -> List.of(frozen.operand);
      case Counter counter -> List.of(counter.start, counter.step);
      case Incremented incremented -> List.of(incremented.counter);
    };
  }

  /** Whether this, apart from its inputs, is a division that must stay where it was asked for. */
  default boolean isPinned() {
    return this instanceof Binary binary
        && binary.op.isDivision()
        && !(binary.right instanceof Given(IntConstant _));
  }

  /** Whether this or anything that it needs passes a test. */
  default boolean contains(Predicate<Recipe> test) {
    if (test.test(this)) {
      return true;
    }
    for (Recipe input : inputs()) {
      if (input.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** This recipe with some of its values frozen. */
  default Recipe freezing(Set<Value> values) {
    if (values.isEmpty()) {
      return this;
    }
    return switch (this) {
      case Given(Value value) -> values.contains(value) ? new Frozen(this) : this;
      case Binary(IntOp op, Recipe left, Recipe right) ->
          new Binary(op, left.freezing(values), right.freezing(values));
      case Offset(Recipe base, Recipe bytes) ->
          new Offset(base.freezing(values), bytes.freezing(values));
      case Convert(CastOp op, Recipe operand, Type type) ->
          new Convert(op, operand.freezing(values), type);
      case Choice(Intrinsic intrinsic, Recipe left, Recipe right) ->
          new Choice(intrinsic, left.freezing(values), right.freezing(values));
      case Frozen(Recipe operand) ->
          operand instanceof Given ? this : new Frozen(operand.freezing(values));
      case Counter(Loop loop, Recipe start, Recipe step, boolean subtracts) ->
          new Counter(loop, start.freezing(values), step.freezing(values), subtracts);
      case Incremented(Counter counter) -> new Incremented((Counter) counter.freezing(values));
    };
  }

  /** A value that exists already. */
  record Given(Value value) implements Recipe {
    @Override
    public Type type() {
      return value.type();
    }
  }

  /** An integer operator. */
  record Binary(IntOp op, Recipe left, Recipe right) implements Recipe {
    @Override
    public Type type() {
      return left.type();
    }
  }

  /** A pointer plus a number of bytes. */
  record Offset(Recipe base, Recipe bytes) implements Recipe {
    @Override
    public Type type() {
      return base.type();
    }
  }

  /** A cast. */
  record Convert(CastOp op, Recipe operand, Type type) implements Recipe {}

  /** A minimum or a maximum. */
  record Choice(Intrinsic intrinsic, Recipe left, Recipe right) implements Recipe {
    @Override
    public Type type() {
      return left.type();
    }
  }

  /** A value that might be poison where the result must not be. */
  record Frozen(Recipe operand) implements Recipe {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** A new phi, which goes up by {@code step}, or down if it {@code subtracts}. */
  record Counter(Loop loop, Recipe start, Recipe step, boolean subtracts) implements Recipe {
    @Override
    public Type type() {
      return start.type();
    }
  }

  /** A new phi's value for the next iteration. */
  record Incremented(Counter counter) implements Recipe {
    @Override
    public Type type() {
      return counter.type();
    }
  }

  /** The existing values that some recipes read. */
  static Set<Value> valuesIn(Collection<? extends Recipe> recipes) {
    Set<Value> values = new LinkedHashSet<>();
    List<Recipe> work = new ArrayList<>(recipes);
    for (int next = 0; next < work.size(); next++) {
      if (work.get(next) instanceof Given(Value value)) {
        values.add(value);
      } else {
        work.addAll(work.get(next).inputs());
      }
    }
    return values;
  }

  static Recipe constant(WideInt value) {
    return new Given(Constants.integer(value));
  }

  /** The sum of an integer and another, or of an integer and a pointer in either order. */
  static Recipe sum(Recipe a, Recipe b) {
    if (b.type() instanceof PointerType) {
      return new Offset(b, a);
    }
    if (a.type() instanceof PointerType) {
      return new Offset(a, b);
    }
    return a instanceof Given(IntConstant _)
        ? new Binary(IntOp.ADD, b, a)
        : new Binary(IntOp.ADD, a, b);
  }

  /** A multiple, by a shift or a negation where that does. */
  static Recipe times(Recipe operand, WideInt factor) {
    if (factor.isOne()) {
      return operand;
    }
    if (factor.isAllOnes()) {
      return new Binary(IntOp.SUB, constant(WideInt.zero(factor.width())), operand);
    }
    return factor.isPowerOfTwo()
        ? new Binary(IntOp.SHL, operand, constant(WideInt.of(factor.width(), factor.log2())))
        : new Binary(IntOp.MUL, operand, constant(factor));
  }

  /** The low bits of an integer. Anything that has the type already stays as it is. */
  static Recipe truncated(Recipe operand, Type type) {
    return operand.type().equals(type) ? operand : new Convert(CastOp.TRUNC, operand, type);
  }
}
