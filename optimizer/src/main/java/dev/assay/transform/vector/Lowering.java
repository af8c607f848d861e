package dev.assay.transform.vector;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the packs of a tree into recipes, each in as few bits as its users allow. */
final class Lowering {

  private final PackTree tree;
  private final Prices prices;
  private final Narrowing narrowing;
  private final LongObjectHashMap<Recipe> computed = new LongObjectHashMap<>();
  private final LongObjectHashMap<Recipe> resized = new LongObjectHashMap<>();
  private final List<Pack> lowered = new ArrayList<>();

  /** By the pack's index. */
  private final @Nullable Recipe[] widest;

  private final Deque<Pack> unfilledPhis = new ArrayDeque<>();

  Lowering(PackTree tree, Prices prices) {
    this.tree = tree;
    this.prices = prices;
    narrowing = new Narrowing(tree);
    widest = new Recipe[tree.packs().size()];
  }

  /** The recipe for a root, with all that it needs. */
  Recipe root(Pack pack) {
    Recipe recipe = whole(pack);
    while (!unfilledPhis.isEmpty()) {
      Pack phi = unfilledPhis.pop();
      Recipe merge = whole(phi);
      phi.operands().forEach(incoming -> merge.inputs().add(whole(incoming)));
    }
    return recipe;
  }

  /** The packs that the roots turned out to need. */
  List<Pack> lowered() {
    return lowered;
  }

  /**
   * A recipe that takes a member's value from its pack; null if the pack has only its low bits. In
   * a later block it has no anchor, and is due at the start.
   */
  @Nullable Recipe extract(Pack pack, Instruction member, BasicBlock block) {
    Recipe vector = Objects.requireNonNull(widest[pack.index]);
    Recipe lane =
        new Recipe(
            new Action.Extract(pack.lanes().indexOf(member)),
            vector.type().scalar(),
            block,
            List.of(vector));
    if (!lane.type().equals(member.type())) {
      int bits = ((IntType) lane.type()).bits();
      if (!narrowing.fits(pack, bits)) {
        return null;
      }
      lane = lane.resized(Narrowing.bitsOf(pack), !narrowing.fitsUnsigned(pack, bits), block);
    }
    return block.equals(pack.block()) ? lane.at(member, List.of()) : lane;
  }

  private Recipe whole(Pack pack) {
    return low(pack, Narrowing.bitsOf(pack));
  }

  /**
   * The low bits of each lane, as a vector of that width; 0 bits stand for lanes of another type.
   */
  private Recipe low(Pack pack, int bits) {
    long key = pack.at(bits);
    Recipe recipe = resized.get(key);
    if (recipe == null) {
      int width = narrowing.widthFor(pack, bits);
      recipe = compute(pack, width);
      if (width != bits) {
        recipe =
            recipe.resized(
                bits, width < bits && !narrowing.fitsUnsigned(pack, width), pack.block());
      }
      resized.put(key, recipe);
    }
    return recipe;
  }

  private Recipe compute(Pack pack, int bits) {
    long key = pack.at(bits);
    Recipe recipe = computed.get(key);
    if (recipe != null) {
      return recipe;
    }
    VectorType type =
        bits == 0 ? pack.type() : new VectorType(new IntType(bits), pack.lanes().size());
    recipe =
        switch (pack.kind()) {
          case Pack.Gathered _ ->
              new Gathers(type, pack.block(), prices)
                  .plan(pack.lanes(), lane -> sourceFor(pack, lane, bits));
          case Pack.Loaded(List<Load> loads) -> {
            List<Boolean> mask = Lists.map(pack.lanes(), Instruction.class::isInstance);
            yield new Recipe(
                    mask.contains(false) ? new Action.ReadSome(mask) : new Action.Read(),
                    type,
                    pack.block(),
                    List.of(Recipe.existing(loads.getFirst().pointer(), pack.block())))
                .at(pack.anchor(), loads);
          }
          case Pack.Merged merged -> {
            unfilledPhis.add(pack);
            yield new Recipe(new Action.Merge(merged.predecessors()), type, pack.block(), List.of())
                .at(pack.anchor(), List.of());
          }
          case Pack.Computed how -> operate(pack, how, type, bits);
        };
    computed.put(key, recipe);
    recipe.madeFor(pack);
    Recipe old = widest[pack.index];
    if (old == null) {
      lowered.add(pack);
    }
    if (old == null || ((IntType) old.type().scalar()).bits() < bits) {
      widest[pack.index] = recipe;
    }
    return recipe;
  }

  /** A pack that comes later than a gather may depend on it, and is no source. Loads never do. */
  private Gathers.@Nullable Source sourceFor(Pack gather, Value lane, int bits) {
    Pack supplier = Lists.find(gather.operands(), part -> part.members().contains(lane));
    Pack home = supplier != null ? supplier : tree.homeOf(lane);
    if (home == null) {
      return null;
    }
    boolean available =
        gather.operands().contains(home)
            || home.kind() instanceof Pack.Loaded
            || !home.block().equals(gather.block())
            || home.anchor().comesBefore(gather.anchor());
    return available ? new Gathers.Source(low(home, bits), home.lanes().indexOf(lane)) : null;
  }

  private Recipe operate(Pack pack, Pack.Computed how, VectorType type, int bits) {
    List<Action> actions = how.actions();
    List<Recipe> results = new ArrayList<>();
    for (Action action : actions) {
      results.add(operate(pack, how, action, type, bits));
    }
    if (results.size() == 1) {
      return results.getFirst();
    }
    ShufflePlan blend = new ShufflePlan(type, pack.block(), prices.model());
    for (int lane = 0; lane < type.length(); lane++) {
      blend.take(lane, results.get(actions.indexOf(how.forms().get(lane).action())), lane);
    }
    return blend.finish();
  }

  private Recipe operate(Pack pack, Pack.Computed how, Action action, VectorType type, int bits) {
    Pack first = pack.operands().getFirst();
    boolean narrow = bits != Narrowing.bitsOf(pack);
    int flags = narrow ? Flags.NONE : how.flagsOf(action);
    List<Recipe> inputs = new ArrayList<>();
    if (action instanceof Action.Convert convert
        && (convert.isExtension() || convert.op() == CastOp.TRUNC)) {
      Recipe source = low(first, Math.min(bits, Narrowing.bitsOf(first)));
      Recipe result =
          source.type().equals(type)
              ? new Recipe(new Action.Forward(), type, pack.block(), List.of(source))
              : source.resized(bits, convert.op() == CastOp.SEXT, pack.block());
      return result.at(pack.anchor(), List.of());
    } else if (action instanceof Action.CompareInts) {
      int width = narrowing.widthToCompare(first, pack.operands().getLast(), how.actions());
      flags = width == Narrowing.bitsOf(first) ? flags : Flags.NONE;
      pack.operands().forEach(operand -> inputs.add(low(operand, width)));
    } else {
      for (Pack operand : pack.operands()) {
        inputs.add(
            narrow && operand.type().equals(pack.type()) ? low(operand, bits) : whole(operand));
      }
    }
    Action actual = narrow ? narrowing.narrowed(pack, action, bits) : action;
    while (how.chained() && inputs.size() > 2) {
      inputs.add(
          new Recipe(
                  actual, type, pack.block(), List.of(inputs.removeFirst(), inputs.removeFirst()))
              .withFlags(flags));
    }
    if (actual instanceof Action.Binary(Opcode opcode)) {
      flags &= opcode.allowedFlags();
    }
    return new Recipe(
            narrowing.isLongMultiply(pack, action, bits) ? new Action.LongMultiply() : actual,
            type,
            pack.block(),
            inputs)
        .withFlags(flags)
        .at(pack.anchor(), pack.members());
  }
}
