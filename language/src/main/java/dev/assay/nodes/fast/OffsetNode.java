package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.arith.NarrowInt;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * One step of a {@code getelementptr}. Staying within the object keeps every flag's promise but
 * that of {@code nuw}, so that is the only case that is fast. Steps in a row pass on a bare offset,
 * so the interpreter makes no pointer for them.
 */
final class OffsetNode extends PointerNode {
  /**
   * What a step must check.
   *
   * @param base that it starts in bounds
   * @param result that it ends in bounds, which a later step or the access may see to instead
   * @param unsigned that it does not go backwards
   * @param alone whether it is the only step
   * @param alignmentMask the bits that must be clear in the base's address, on behalf of the access
   */
  record Checks(
      boolean base, boolean result, boolean unsigned, boolean alone, long alignmentMask) {}

  /** Where the first step of the row starts. */
  final PointerNode origin;

  private final @Nullable OffsetNode before;
  private final NarrowNode index;
  private final int indexWidth;
  private final long stride;
  private final int offsetWidth;
  private final boolean promises;
  private final boolean checksBase;
  private final boolean checksResult;
  private final boolean unsigned;
  private final boolean alone;
  private final long alignmentMask;
  @CompilationFinal private boolean anyDirection;

  OffsetNode(
      PointerNode base,
      NarrowNode index,
      int indexWidth,
      long stride,
      int offsetWidth,
      boolean promises,
      Checks checks) {
    this.before = base instanceof OffsetNode step ? step : null;
    this.origin = before == null ? base : before.origin;
    this.index = index;
    this.indexWidth = indexWidth;
    this.stride = stride;
    this.offsetWidth = offsetWidth;
    this.promises = promises;
    this.checksBase = checks.base();
    this.checksResult = checks.result();
    this.unsigned = checks.unsigned();
    this.alone = checks.alone();
    this.alignmentMask = checks.alignmentMask();
  }

  @Override
  Pointer compute(VirtualFrame frame) {
    Pointer from = origin.read(frame);
    return new Pointer(from.object(), end(frame, from.object(), from.offset()), from.tag());
  }

  /** The offset after this step, given the origin's. */
  long end(VirtualFrame frame, Allocation object, long first) {
    long start = before == null ? first : before.end(frame, object, first);
    long steps = NarrowInt.signed(index.read(frame), indexWidth);
    if (alignmentMask != 0 && ((object.base() + start) & alignmentMask) != 0) {
      throw bail();
    }
    if (!promises) {
      return NarrowInt.signed(start + steps * stride, offsetWidth);
    }
    if (!anyDirection) {
      // Going forwards, only the end needs an upper bound, and the product cannot wrap. The masks
      // change nothing, but tell the compiler that the access need not test the sign.
      if (((checksBase ? start : 0) | steps) >>> 31 == 0) {
        long end =
            (checksBase ? start & Integer.MAX_VALUE : start) + (steps & Integer.MAX_VALUE) * stride;
        if (!checksResult || object.spans(end)) {
          return end;
        }
      }
      CompilerDirectives.transferToInterpreterAndInvalidate();
      anyDirection = true;
    }
    return endInAnyDirection(object, start, steps);
  }

  private long endInAnyDirection(Allocation object, long start, long steps) {
    long end = start + steps * stride;
    if (!object.spans(start)
        || (unsigned ? steps >>> 31 != 0 : stride != 1 && steps != (int) steps)
        || (checksResult ? !object.spans(end) : end < 0)) {
      lose();
      // With no other step, a zero index is allowed on any pointer.
      if (steps != 0 || !alone) {
        throw bail();
      }
    }
    return end;
  }
}
