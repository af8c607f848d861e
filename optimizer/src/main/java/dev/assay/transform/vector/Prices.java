package dev.assay.transform.vector;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Estimate;
import dev.assay.cost.ShuffleKind;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.Function;
import dev.assay.ir.InsertElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Opcode;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import dev.assay.target.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prices scalars and recipes in one unit. An operation costs its machine instructions, or a quarter
 * of its throughput cost if that is more: a simple one costs 1 on whichever unit it runs, as it
 * does in a mixed block, and one that holds a scarce unit for long costs more.
 */
final class Prices {
  private static final double THROUGHPUT_SHARE = 0.25;

  private static final int MAX_PRICED = 256;

  /** One instruction clears wide registers, but it takes several issue slots. */
  private static final double CLEARING_SLOTS = 3;

  private interface Query {
    Estimate in(CostKind kind);
  }

  /** All that the price of most recipes depends on. */
  private record Key(
      Action action, Type type, Type operand, boolean loaded, @Nullable Value constant) {}

  private final CostModel model;
  private final boolean bySize;

  /**
   * The prices that depend on no scalar, by a {@link Key} or by a list of what they do depend on.
   */
  private final Map<Object, Work> known = new HashMap<>();

  /** By the instruction's id. */
  private LongObjectHashMap<Work> scalars = new LongObjectHashMap<>();

  private Map<BasicBlock, Work> blocks = new HashMap<>();

  Prices(CostModel model, Function function) {
    this.model = model;
    bySize = function.has(AttributeKind.MINSIZE);
  }

  CostModel model() {
    return model;
  }

  boolean bySize() {
    return bySize;
  }

  /** The price of a scalar depends on its users, which a plan changes. */
  void forgetScalars() {
    scalars = new LongObjectHashMap<>();
    blocks = new HashMap<>();
  }

  /**
   * What a block's instructions cost together; null for one too long to price after each change.
   */
  @Nullable Work of(BasicBlock block) {
    return block.size() > MAX_PRICED
        ? null
        : blocks.computeIfAbsent(
            block,
            _ -> {
              Work total = Work.NONE;
              for (Instruction instruction : block) {
                total = instruction instanceof Terminator ? total : total.plus(of(instruction));
              }
              return total;
            });
  }

  /**
   * What a function that uses the upper halves of wide registers pays to clear them, if anything.
   */
  Work clearingOfWideRegisters() {
    return model.target().weight(ContextRule.VECTOR_CLEAR_AT_RETURN).size() == 0
        ? Work.NONE
        : new Work(Estimate.of("clearing wide registers", Cost.of(bySize ? 1 : CLEARING_SLOTS)));
  }

  Work of(Recipe recipe) {
    Action action = recipe.action();
    if (recipe.inputs().isEmpty()) {
      return Work.NONE;
    }
    Query query = kind -> action.price(recipe, model, kind);
    Recipe first = recipe.input(0);
    if (action instanceof Action.Read || action instanceof Action.Write) {
      long alignment = ((MemoryAccess) recipe.members().getFirst()).alignment();
      return once(List.of(action, recipe.type(), first.type(), alignment), query);
    }
    if (first.action() instanceof Action.Extract) {
      return measure(query);
    }
    Value constant =
        (action instanceof Action.Insert ? first : recipe.inputs().getLast()).value()
                instanceof Constant literal
            ? literal
            : null;
    return once(
        new Key(
            action, recipe.type(), first.type(), first.action() instanceof Action.Read, constant),
        query);
  }

  /** What an instruction costs where it stands. */
  Work of(Instruction instruction) {
    Work work = scalars.get(instruction.id());
    if (work == null) {
      work = inPlace(instruction);
      scalars.put(instruction.id(), work);
    }
    return work;
  }

  private Work inPlace(Instruction instruction) {
    return switch (instruction) {
      case Load load ->
          dearer(measure(kind -> model.instruction(load, kind)), foldedLoad(load.type()));
      case ExtractElement extract when Gathers.laneOf(extract) >= 0 -> extract(extract);
      case InsertElement insert when Gathers.laneOf(insert) >= 0 ->
          measure(
              kind ->
                  new Action.Insert(Gathers.laneOf(insert))
                      .price(
                          (VectorType) insert.type(),
                          insert.vector() instanceof UndefConstant
                              || insert.vector() instanceof PoisonConstant,
                          model,
                          kind));
      case Cast cast when isFusedExtension(cast) -> Work.NONE;
      default -> measure(kind -> model.instruction(instruction, kind));
    };
  }

  /**
   * Taking a lane out of a vector for a scalar's users, less what an extension of it then saves.
   */
  Work extractFor(Instruction scalar, VectorType type, int lane) {
    if (scalar.onlyUser() instanceof Cast cast
        && new Action.Convert(cast.op()).isExtension()
        && type.element().equals(scalar.type())) {
      return measure(
              kind -> model.extractWithExtension(cast.opcode(), type, lane, cast.type(), kind))
          .minus(of(cast));
    }
    return once(
        List.of(Opcode.EXTRACTELEMENT, type, lane), kind -> model.extractElement(type, lane, kind));
  }

  /** Whether loading only some lanes is an instruction, and not a load for each. */
  boolean hasMaskedLoad(VectorType type) {
    return model
            .target()
            .exactPrice(new PriceKey(Operation.MASKED_LOAD, model.legalize(type).part()))
        != null;
  }

  Work load(Type type) {
    return once(List.of(Opcode.LOAD, type), kind -> model.memory(Opcode.LOAD, type, 0, kind));
  }

  Work store(Type type) {
    return measure(kind -> model.memory(Opcode.STORE, type, 0, kind));
  }

  Work constant(Constant constant) {
    return measure(kind -> model.constant(constant, kind));
  }

  /**
   * A load that is an operand of another instruction takes no room, but still a turn at the cache.
   */
  Work foldedLoad(Type type) {
    return once(
        List.of(ContextRule.LOAD_INTO_ARITHMETIC, type),
        kind ->
            kind == CostKind.CODE_SIZE ? Estimate.FREE : model.memory(Opcode.LOAD, type, 0, kind));
  }

  /** Inserting a lane straight from memory: a blend and a load, with no move between registers. */
  Work insertFromMemory(VectorType type) {
    return once(
            List.of(ShuffleKind.INTERLEAVE, type.element()),
            kind -> model.shuffle(ShuffleKind.INTERLEAVE, new VectorType(type.element(), 2), kind))
        .plus(foldedLoad(type.element()));
  }

  /** Whether the target does the work of this rule as part of another instruction. */
  boolean folds(ContextRule rule) {
    return model.target().weight(rule).size() < 0.5;
  }

  /**
   * The lanes of a scalarized vector are in scalar registers already, so nothing is to be saved.
   */
  private Work extract(ExtractElement extract) {
    VectorType type = (VectorType) extract.vector().type();
    int lane = Gathers.laneOf(extract);
    if (model.legalize(type).isScalarized()) {
      return Work.NONE;
    }
    return extract.onlyUser() instanceof Cast cast && isFusedExtension(cast)
        ? measure(kind -> model.extractWithExtension(cast.opcode(), type, lane, cast.type(), kind))
        : measure(kind -> model.extractElement(type, lane, kind));
  }

  private boolean isFusedExtension(Cast cast) {
    return new Action.Convert(cast.op()).isExtension()
        && cast.value() instanceof ExtractElement extract
        && extract.hasOneUse()
        && Gathers.laneOf(extract) >= 0
        && !model.legalize(extract.vector().type()).isScalarized();
  }

  private Work once(Object key, Query query) {
    return known.computeIfAbsent(key, _ -> measure(query));
  }

  private Work measure(Query query) {
    Work size = new Work(query.in(CostKind.CODE_SIZE));
    if (bySize) {
      return size;
    }
    Estimate throughput = query.in(CostKind.THROUGHPUT);
    for (Estimate.Item item : throughput.items()) {
      if (!item.entries().isEmpty()
          && item.entries().getFirst() instanceof Price price
          && item.cost().isValid()
          && price.throughput() > 0) {
        Unit unit = model.target().unit(price.key());
        size = size.occupying(Unit.ISSUE, item.cost().value() * price.issue() / price.throughput());
        if (unit != Unit.ISSUE) {
          size = size.occupying(unit, item.cost().value());
        }
      }
    }
    return dearer(size, size.costing(throughput.times(THROUGHPUT_SHARE)));
  }

  private static Work dearer(Work a, Work b) {
    return a.total().isLessThan(b.total()) ? b : a;
  }
}
