package dev.assay.transform.vector;

import dev.assay.cost.Cost;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.NullConstant;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plans a vector whose lanes no one operation gives. Constants are free, a splat is a broadcast,
 * lanes of other vectors are shuffled, and only what is left is inserted.
 */
final class Gathers {
  private static final int MAX_SHUFFLES_SEEN_THROUGH = 4;

  /** A lane of a vector. */
  record Source(Recipe vector, int lane) {}

  /** Says where a plan has a scalar in a vector. */
  interface Sources {
    @Nullable Source of(Value scalar);
  }

  private final Prices prices;
  private final BasicBlock block;
  private final VectorType type;
  private final Map<Value, Recipe> existing = new HashMap<>();

  /** Integers that are wider than the lanes of {@code type} are truncated. */
  Gathers(VectorType type, BasicBlock block, Prices prices) {
    this.type = type;
    this.block = block;
    this.prices = prices;
  }

  /**
   * The lane that an {@code extractelement} or {@code insertelement} names, or -1 if it is unknown.
   */
  static int laneOf(Instruction access) {
    VectorType vector = (VectorType) access.operand(0).type();
    return !vector.scalable()
            && access.operands().getLast() instanceof IntConstant index
            && index.value().limited(vector.length()) < vector.length()
        ? (int) index.unsignedLong()
        : -1;
  }

  /** Whether a lane can be part of a vector constant without work at run time or in the linker. */
  static boolean isLiteral(Value lane) {
    return lane instanceof IntConstant
        || lane instanceof FloatConstant
        || lane instanceof NullConstant
        || lane instanceof UndefConstant
        || lane instanceof PoisonConstant;
  }

  Recipe plan(List<Value> lanes, Sources sources) {
    @Nullable Source[] shuffled = new Source[lanes.size()];
    List<Integer> inserted = new ArrayList<>(lanes.size());
    for (int lane = 0; lane < lanes.size(); lane++) {
      Value value = lanes.get(lane);

      if (!isLiteral(value)) {
        Source source =
            value instanceof ExtractElement extract && laneOf(extract) >= 0
                ? sourceOf(extract)
                : sources.of(value);
        shuffled[lane] = source;
        if (source == null) {
          inserted.add(lane);
        }
      }
    }
    ShufflePlan direct = shuffles(shuffled, lanes);
    Recipe best = direct.finish();
    for (int lane : inserted) {
      best = insert(best, lanes.get(lane), lane);
    }
    // A repeated scalar can be inserted once, and spread by the shuffle.
    List<Value> distinct = Lists.distinct(Lists.map(inserted, lanes::get));
    if (distinct.size() == inserted.size()) {
      return best;
    }
    Recipe once = Recipe.existing(Constants.poison(type), block);
    for (int lane = 0; lane < distinct.size(); lane++) {
      once = insert(once, distinct.get(lane), lane);
    }
    for (int lane : inserted) {
      shuffled[lane] = new Source(once, distinct.indexOf(lanes.get(lane)));
    }
    ShufflePlan spreading = shuffles(shuffled, lanes);
    Recipe spread = spreading.finish();
    return distinct.size() > 1
            && direct
                .cost(prices)
                .plus(costOfInserts(best, inserted.size()))
                .isLessThan(spreading.cost(prices).plus(costOfInserts(once, distinct.size())))
        ? best
        : spread;
  }

  /** The price of the last few inserts of a chain. */
  private Cost costOfInserts(Recipe last, int count) {
    return count == 0
        ? Cost.ZERO
        : costOfInserts(last.input(0), count - 1).plus(prices.of(last).total());
  }

  private ShufflePlan shuffles(@Nullable Source[] shuffled, List<Value> lanes) {
    ShufflePlan plan = new ShufflePlan(type, block, prices.model());
    for (int lane = 0; lane < shuffled.length; lane++) {
      Source source = shuffled[lane];
      if (source != null) {
        plan.take(lane, source.vector(), source.lane());
      }
    }
    if (Lists.anyMatch(lanes, Gathers::isLiteral)) {
      List<Constant> constants =
          Lists.map(
              lanes,
              lane ->
                  isLiteral(lane) ? literal((Constant) lane) : Constants.poison(type.element()));
      Recipe literals = Recipe.existing(Constants.vector(constants), block);
      for (int lane = 0; lane < constants.size(); lane++) {
        if (!(constants.get(lane) instanceof PoisonConstant)) {
          plan.take(lane, literals, lane);
        }
      }
    }
    return plan;
  }

  /** Looks through shuffles of one vector, whose mask then merges with that of the gather. */
  private Source sourceOf(ExtractElement extract) {
    Value vector = extract.vector();
    int lane = laneOf(extract);
    for (int i = 0;
        i < MAX_SHUFFLES_SEEN_THROUGH
            && vector instanceof ShuffleVector shuffle
            && shuffle.right() instanceof Constant
            && shuffle.left().type().equals(shuffle.type())
            && shuffle.maskAt(lane) >= 0
            && shuffle.maskAt(lane) < shuffle.type().lanes()
            && shuffle.useCount() <= Scope.MAX_LANES
            && Lists.allMatch(shuffle.users(), ExtractElement.class::isInstance);
        i++) {
      vector = shuffle.left();
      lane = shuffle.maskAt(lane);
    }
    return new Source(fitted(vector), lane);
  }

  private Recipe insert(Recipe vector, Value scalar, int lane) {
    return new Recipe(new Action.Insert(lane), type, block, List.of(vector, fitted(scalar)));
  }

  private Recipe fitted(Value value) {
    return existing.computeIfAbsent(
        value,
        _ ->
            type.element() instanceof IntType(int bits)
                ? Recipe.existing(value, block).resized(bits, false, block)
                : Recipe.existing(value, block));
  }

  private Constant literal(Constant lane) {
    return switch (lane) {
      case IntConstant integer ->
          Constants.integer(integer.value().trunc(((IntType) type.element()).bits()));
      case UndefConstant _ -> Constants.undef(type.element());
      case PoisonConstant _ -> Constants.poison(type.element());
      default -> lane;
    };
  }
}
