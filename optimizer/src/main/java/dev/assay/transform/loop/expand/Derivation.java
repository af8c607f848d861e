package dev.assay.transform.loop.expand;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.Scev;
import dev.assay.ir.IntType;
import org.jspecify.annotations.Nullable;

/** One affine recurrence in terms of another of its loop: {@code rest + scale * trunc(source)}. */
public record Derivation(Scev scale, Scev rest) {
  /** Null if there is no such form. A pointer gives only pointers into the same object. */
  public static @Nullable Derivation of(Scev.AddRec target, Scev.AddRec source, Algebra algebra) {
    if (source.isPointer()) {
      return target.isPointer()
              && Algebra.base(target) == Algebra.base(source)
              && target.step() == source.step()
          ? new Derivation(
              algebra.constant(target.type(), 1), algebra.subtract(target.start(), source.start()))
          : null;
    }
    if (algebra.bits(source) < algebra.bits(target)) {
      return null;
    }
    IntType type = algebra.integerType(target.type());
    Scev scale = algebra.exactQuotient(target.step(), algebra.resize(source.step(), type, false));
    return scale == null
        ? null
        : new Derivation(
            scale,
            algebra.subtract(
                target.start(), algebra.mul(scale, algebra.resize(source.start(), type, false))));
  }
}
