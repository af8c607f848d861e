package dev.assay.analysis.simplify;

import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.IntConstant;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a lane or a field back to the value that was put there. */
final class AggregateRules {
  private static final int MAX_STEPS = 64;

  private AggregateRules() {}

  static @Nullable Value simplify(ExtractElement extract) {
    if (extract.vector() instanceof Constant constant && constant.splatValue() != null) {
      return constant.splatValue();
    }
    if (extract.vector() instanceof InsertElement insert
        && insert.index().equals(extract.index())) {
      return insert.element();
    }
    int lane = laneOf(extract.index(), extract.vector().type());
    Value vector = extract.vector();
    for (int step = 0; step < MAX_STEPS && lane >= 0; step++) {
      if (vector instanceof InsertElement insert && laneOf(insert.index(), insert.type()) >= 0) {
        if (laneOf(insert.index(), insert.type()) == lane) {
          return insert.element();
        }
        vector = insert.vector();
      } else if (vector instanceof ShuffleVector shuffle) {
        int source = shuffle.maskAt(lane);
        int width = shuffle.left().type().lanes();
        vector = source < 0 ? Constants.poison(vector.type()) : shuffle.operand(source / width);
        lane = source < 0 ? 0 : source % width;
      } else {
        return vector instanceof Constant constant ? constant.element(lane) : null;
      }
    }
    return null;
  }

  static @Nullable Value simplify(InsertElement insert) {
    boolean putsBack =
        insert.element() instanceof ExtractElement extract
            && extract.vector().equals(insert.vector())
            && extract.index().equals(insert.index());
    return putsBack || insert.element() instanceof PoisonConstant ? insert.vector() : null;
  }

  /** A shuffle, or a chain of them, that leaves each lane of one vector where it was. */
  static @Nullable Value simplify(ShuffleVector shuffle) {
    for (int depth = 1; depth <= 3 && !shuffle.type().isScalable(); depth++) {
      Value source = identitySource(shuffle, depth);
      if (source != null) {
        return source;
      }
    }
    return null;
  }

  static @Nullable Value simplify(ExtractValue extract) {
    Value aggregate = extract.aggregate();
    for (int step = 0; step < MAX_STEPS && aggregate instanceof InsertValue insert; step++) {
      int shared = Math.min(insert.indices().size(), extract.indices().size());
      if (insert.indices().subList(0, shared).equals(extract.indices().subList(0, shared))) {
        return insert.indices().equals(extract.indices()) ? insert.element() : null;
      }
      aggregate = insert.aggregate();
    }
    return aggregate instanceof Constant constant
        ? AggregateFolder.fold(extract, List.of(constant))
        : null;
  }

  /** Inserts that put every field of an aggregate back where it came from. */
  static @Nullable Value simplify(InsertValue insert) {
    if (insert.element() instanceof PoisonConstant) {
      return insert.aggregate();
    }
    if (!(insert.element() instanceof ExtractValue last)
        || !last.aggregate().type().equals(insert.type())) {
      return null;
    }
    Set<List<Integer>> restored = new HashSet<>();
    Value rest = insert;
    while (rest instanceof InsertValue link
        && link.element() instanceof ExtractValue part
        && part.aggregate().equals(last.aggregate())
        && part.indices().equals(link.indices())
        && restored.size() < MAX_STEPS
        && restored.add(link.indices())) {
      rest = link.aggregate();
    }
    boolean complete =
        restored.stream().filter(path -> path.size() == 1).count() == insert.type().elementCount();
    return rest != insert
            && (complete || rest instanceof PoisonConstant || rest.equals(last.aggregate()))
        ? last.aggregate()
        : null;
  }

  private static @Nullable Value identitySource(ShuffleVector shuffle, int depth) {
    Value common = null;
    for (int lane = 0; lane < shuffle.type().lanes(); lane++) {
      Value vector = shuffle;
      int position = lane;
      for (int i = 0; i < depth && position >= 0 && vector instanceof ShuffleVector step; i++) {
        int source = step.maskAt(position);
        int width = step.left().type().lanes();
        vector = step.operand(Math.max(0, source) / width);
        position = source < 0 ? -1 : source % width;
      }
      if (position >= 0
          && (position != lane
              || !vector.type().equals(shuffle.type())
              || (common != null && !common.equals(vector)))) {
        return null;
      }
      common = position >= 0 ? vector : common;
    }
    return common != null ? common : Constants.poison(shuffle.type());
  }

  /** A constant index that is in range, or -1. */
  private static int laneOf(Value index, Type vector) {
    return index instanceof IntConstant constant
            && !vector.isScalable()
            && constant.value().limited(vector.lanes()) < vector.lanes()
        ? (int) constant.unsignedLong()
        : -1;
  }
}
