package dev.assay.nodes.fast;

import dev.assay.ir.Cast;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.InsertElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Geometry;
import dev.assay.semantics.Evaluator;
import java.util.HashMap;
import java.util.Map;

/**
 * The lanes of a vector that anything depends on. The others may hold any bits, so poison in them
 * need not leave the fast path.
 */
final class DemandedLanes {
  private static final int MAX_DEPTH = 8;
  private static final int MAX_USERS = 32;

  private final Geometry geometry;
  private final Map<Instruction, Long> known = new HashMap<>();

  DemandedLanes(Geometry geometry) {
    this.geometry = geometry;
  }

  long of(Instruction vector) {
    return of(vector, 0);
  }

  private long of(Instruction vector, int depth) {
    Long remembered = known.get(vector);
    if (remembered != null) {
      return remembered;
    }
    if (depth > MAX_DEPTH
        || vector.useCount() > MAX_USERS
        || Shape.of(vector.type(), geometry) != Shape.LANES
        || vector.type().isScalable()) {
      return -1;
    }
    long demanded = 0;
    for (Instruction user : vector.users()) {
      demanded |= byUser(vector, user, depth + 1);
    }
    known.put(vector, demanded);
    return demanded;
  }

  private long byUser(Instruction vector, Instruction user, int depth) {
    return switch (user) {
      case ExtractElement extract when extract.index() instanceof IntConstant lane ->
          1L << lane.value().limited(63);
      case InsertElement insert
          when insert.index() instanceof IntConstant lane && lane.value().fitsUnsigned(6) ->
          of(insert, depth) & ~(1L << lane.unsignedLong());
      case ShuffleVector shuffle -> byShuffle(vector, shuffle, of(shuffle, depth));
      case IntBinary binary when !binary.op().isDivision() -> of(binary, depth);
      case Cast cast when Evaluator.laneOp(cast) != null -> of(cast, depth);
      case FloatBinary _, FloatNegate _, IntCompare _, FloatCompare _, Select _ -> of(user, depth);
      default -> -1;
    };
  }

  private long byShuffle(Instruction vector, ShuffleVector shuffle, long wanted) {
    int width = geometry.count(vector.type());
    int[] mask = shuffle.mask();
    long demanded = 0;
    for (int i = 0; i < mask.length; i++) {
      if ((wanted >>> i & 1) != 0
          && mask[i] >= 0
          && vector.equals(mask[i] < width ? shuffle.left() : shuffle.right())) {
        demanded |= 1L << (mask[i] % width);
      }
    }
    return demanded;
  }
}
