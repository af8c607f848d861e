package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value that belongs to no function. Make them with {@link Constants}, which gives
 * each value one form, so that {@code equals} does not depend on how it was spelled. {@code
 * toString} gives type and value, as in {@code i32 42}, except that a global gives just its name.
 */
public sealed interface Constant extends Value
    permits IntConstant,
        FloatConstant,
        NullConstant,
        UndefConstant,
        PoisonConstant,
        ZeroConstant,
        SplatConstant,
        BytesConstant,
        AggregateConstant,
        BlockAddress,
        ConstantExpr,
        GlobalValue {
  /**
   * Whether all bits are zero: {@code 0}, {@code +0.0}, {@code null} or {@code zeroinitializer}.
   */
  default boolean isZero() {
    return false;
  }

  /**
   * A field, element or lane, however this is spelled; null if this is an expression or a scalar.
   */
  default @Nullable Constant element(long index) {
    return null;
  }

  /** The value of every lane of a vector, or null if they differ. A scalar is its own splat. */
  default @Nullable Constant splatValue() {
    return type() instanceof VectorType ? null : this;
  }

  /** The constants that this is built from. The initializer of a global is not among them. */
  default List<Constant> parts() {
    return List.of();
  }

  /** The same kind of constant, built from other parts of the same types. */
  default Constant withParts(List<Constant> parts) {
    return this;
  }
}
