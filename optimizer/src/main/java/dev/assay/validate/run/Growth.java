package dev.assay.validate.run;

import dev.assay.ir.MemoryAccess;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Violation;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Shape;
import dev.assay.validate.input.World;
import java.util.LinkedHashMap;
import java.util.Map;

/** The forms that input objects would have needed for a run to go on. */
final class Growth {
  private static final int MAX_USUAL_BYTES = 1 << 16;

  private final World world;
  private final Map<Long, Shape> wanted = new LinkedHashMap<>();

  Growth(World world) {
    this.world = world;
  }

  Map<Long, Shape> wanted() {
    return wanted;
  }

  /** {@code offset} counts from the object's anchor. */
  void exceeded(InputObject object, long offset, long size) {
    Input.Mode mode = world.input().mode();
    long limit =
        Math.min(
            world.terrain().reach(),
            mode == Input.Mode.ROOMY ? MAX_USUAL_BYTES : Integer.MAX_VALUE);
    Shape shape = wanted.getOrDefault(object.key(), object.shape());
    if (shape.code() || size < 0 || size > limit || offset < -limit || offset > limit - size) {
      return;
    }
    // A loop that has run past the end will run further, and each repeat of the run costs.
    long spare =
        switch (mode) {
          case TIGHT -> 1;
          case ROOMY -> 3;
          case LONG -> 32;
        };
    want(
        object,
        shape.covering(
            -offset > shape.before()
                ? (int) Math.min(limit, mode == Input.Mode.TIGHT ? -offset : 64 - offset * spare)
                : 0,
            offset + size > shape.after() ? (int) Math.min(limit, (offset + size) * spare) : 0));
  }

  /** Learns from the fault that ended the run. */
  void faulted(Fault fault) {
    Allocation culprit = fault.object();
    if (culprit == null || !(culprit.origin() instanceof InputObject object)) {
      return;
    }
    Shape shape = wanted.getOrDefault(object.key(), object.shape());
    if (fault.violation() == Violation.BAD_CALL && world.isTypical(object)) {
      want(object, shape.asCode());
    } else if (fault.violation() == Violation.ALIGNMENT) {
      long needed =
          !fault.stack().isEmpty() && fault.stack().getFirst() instanceof MemoryAccess access
              ? access.alignment()
              : 2L * shape.alignment();
      want(object, shape.alignedTo(Math.min(needed, world.terrain().reach())));
    }
  }

  private void want(InputObject object, Shape shape) {
    if (!shape.equals(object.shape())) {
      wanted.put(object.key(), shape);
      if (world.input().mode() == Input.Mode.ROOMY && world.isTypical(object)) {
        world.terrain().learn(object, shape);
      }
    }
  }
}
