package dev.assay.semantics;

import dev.assay.arith.KnownBits;
import dev.assay.runtime.Machine;

/**
 * An operation on plain scalars. {@link Lifting} extends it to vectors, poison and undef, with the
 * help of the other methods, whose operands may be {@link Uncertain} but are not poison.
 */
public interface ScalarOp {
  /** The plain result or poison; it throws if the operation is undefined. */
  Object apply(Machine machine, Object[] operands);

  int resultWidth();

  /** Bits that every possible result shares. */
  default KnownBits known(Object[] operands) {
    return KnownBits.unknown(resultWidth());
  }

  /** False only if no possible operands give poison. */
  default boolean mayBePoison(Object[] operands) {
    return true;
  }

  /**
   * Whether, if each operand's free bits can be set at will, so can each bit of the result that
   * {@link #known} leaves open.
   */
  default boolean keepsBitsIndependent(Object[] operands) {
    return false;
  }

  /** Whether it may be undefined although {@link #mayBePoison} is false. */
  default boolean mayBeUndefined() {
    return false;
  }

  /** Throws if operands that are not all plain, and may be poison, make it undefined. */
  default void checkIrregular(Machine machine, Object[] operands) {}

  /** Adds whatever freedom the operation has of its own to a result that is not poison. */
  default Object settle(Machine machine, Object[] operands, Object result) {
    return result;
  }
}
