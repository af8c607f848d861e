package dev.assay.transform.vector;

import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constants;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Collects lanes from any number of vectors into one. Masks are merged as sources are added, and
 * shuffles are planned only when the result is asked for: none if the lanes are in order, one for
 * up to two sources, and one more for each further source.
 */
final class ShufflePlan {
  private static final int POISON = ShuffleVector.POISON_LANE;

  private final VectorType type;
  private final BasicBlock block;
  private final CostModel model;

  /** For each source, which of its lanes each lane of the result takes. */
  private final Map<Recipe, int[]> masks = new LinkedHashMap<>();

  private final List<Recipe> planned = new ArrayList<>();

  ShufflePlan(VectorType type, BasicBlock block, CostModel model) {
    this.type = type;
    this.block = block;
    this.model = model;
  }

  /** Makes {@code lane} of the result lane {@code from} of a source, or of what that shuffles. */
  void take(int lane, Recipe source, int from) {
    if (source.action() instanceof Action.Forward) {
      take(lane, source.input(0), from);
    } else if (source.action() instanceof Action.Shuffle(List<Integer> mask)
        && source.inputs().size() == 1
        && source.input(0).type().equals(source.type())
        && source.block().equals(block)
        && mask.get(from) != POISON) {
      take(lane, source.input(0), mask.get(from));
    } else {
      masks.computeIfAbsent(source, _ -> poisonMask())[lane] = from;
    }
  }

  Recipe finish() {
    if (masks.isEmpty()) {
      return Recipe.existing(Constants.poison(type), block);
    }
    Recipe merged = null;
    int[] mergedMask = poisonMask();
    int sources = 0;
    for (var source : fitted().entrySet()) {
      if (sources++ == 0) {
        merged = source.getKey();
        mergedMask = source.getValue();
      } else {
        int[] second = source.getValue();
        merged = shuffle(Objects.requireNonNull(merged), mergedMask, source.getKey(), second);
        int[] both = new int[type.length()];
        for (int lane = 0; lane < both.length; lane++) {
          both[lane] = mergedMask[lane] == POISON && second[lane] == POISON ? POISON : lane;
        }
        mergedMask = both;
      }
    }
    boolean inOrder = Objects.requireNonNull(merged).type().equals(type);
    List<Integer> mask = new ArrayList<>(mergedMask.length);
    for (int from : mergedMask) {
      inOrder &= from == POISON || from == mask.size();
      mask.add(from);
    }
    return inOrder ? merged : plan(new Action.Shuffle(mask), type, merged);
  }

  /** What the shuffles that {@link #finish} planned cost. */
  Cost cost(Prices prices) {
    Cost total = Cost.ZERO;
    for (Recipe step : planned) {
      total = total.plus(prices.of(step).total());
    }
    return total;
  }

  private Recipe plan(Action action, VectorType result, Recipe... inputs) {
    planned.add(new Recipe(action, result, block, List.of(inputs)));
    return planned.getLast();
  }

  /** The sources, with each that takes more registers than the result cut into subvectors. */
  private Map<Recipe, int[]> fitted() {
    Map<Recipe, int[]> fitted = new LinkedHashMap<>();
    int width = type.length();
    masks.forEach(
        (source, mask) -> {
          if (source.type().equals(type)
              || parts(source.type()) <= parts(type)
              || source.type().lanes() % width != 0) {
            fitted.put(source, mask);
            return;
          }
          Map<Integer, int[]> windows = new TreeMap<>();
          for (int lane = 0; lane < width; lane++) {
            if (mask[lane] != POISON) {
              windows.computeIfAbsent(mask[lane] / width, _ -> poisonMask())[lane] =
                  mask[lane] % width;
            }
          }
          windows.forEach(
              (window, within) ->
                  fitted.put(plan(new Action.Subvector(window * width), type, source), within));
        });
    return fitted;
  }

  private Recipe shuffle(Recipe left, int[] fromLeft, Recipe right, int[] fromRight) {
    int lanes = Math.max(left.type().lanes(), right.type().lanes());
    List<Integer> mask = new ArrayList<>(type.length());
    for (int lane = 0; lane < type.length(); lane++) {
      mask.add(fromRight[lane] == POISON ? fromLeft[lane] : lanes + fromRight[lane]);
    }
    return plan(new Action.Shuffle(mask), type, widened(left, lanes), widened(right, lanes));
  }

  private Recipe widened(Recipe source, int lanes) {
    return source.type().lanes() == lanes
        ? source
        : plan(new Action.Subvector(0), new VectorType(type.element(), lanes), source);
  }

  private int parts(Type vector) {
    return model.legalize(vector).parts();
  }

  private int[] poisonMask() {
    int[] mask = new int[type.length()];
    Arrays.fill(mask, POISON);
    return mask;
  }
}
