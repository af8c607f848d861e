package dev.assay.transform.vector;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.Aliasing;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Jump;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.PassContext;
import dev.assay.transform.edit.DeadCode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What all plans in one function share: analyses, limits, and answers that are worth keeping. */
final class Scope {
  static final int MAX_LANES = 64;
  private static final int MAX_PACKS = 400;
  private static final int SHORT_REGISTER_BITS = 128;

  /** Steps of planning for each instruction. After that, trees stay small and time linear. */
  private static final int EFFORT_PER_INSTRUCTION = 12;

  private static final int BASE_EFFORT = 150_000;
  private static final int MAX_PACKS_WHEN_SPENT = 12;

  private static final int MAX_SPAN = 2048;
  private static final int MAX_SPAN_PER_LANE_WHEN_SPENT = 16;

  /** By the instruction's id. */
  private final LongObjectHashMap<Integer> positions = new LongObjectHashMap<>();

  private final PassContext context;
  private final LoopForest loops;
  private final Aliasing aliasing;
  private final Prices prices;
  private final int vectorBits;
  private final int laneLimit;
  private final Cost threshold;
  private final Map<BasicBlock, AccessRuns<Load>> loadRuns = new HashMap<>();
  private final Map<BasicBlock, List<Instruction>> calls = new HashMap<>();
  private Map<List<? extends MemoryAccess>, Boolean> joinable = new HashMap<>();
  private final Map<VectorType, Boolean> wide = new HashMap<>();
  private long effort;
  private @Nullable Boolean hasWideVectors;

  Scope(Function function, PassContext context, CostModel model) {
    this.context = context;
    loops = context.analyses().loops();
    aliasing = new Aliasing(context.layout());
    prices = new Prices(model, function);
    int wanted = context.value(SlpVectorizer.MAX_REGISTER_SIZE);
    vectorBits = wanted > 0 ? wanted : model.vectorBits();
    int limit = context.value(SlpVectorizer.MAX_LANES);
    laneLimit = limit > 0 ? Math.min(limit, MAX_LANES) : MAX_LANES;
    threshold = Cost.of(context.value(SlpVectorizer.THRESHOLD));
    effort = BASE_EFFORT + (long) EFFORT_PER_INSTRUCTION * function.instructionCount();
  }

  /**
   * Whether a value of this type would be the function's first to fill more than a short register.
   */
  boolean isFirstWideVector(Type type) {
    if (Boolean.TRUE.equals(hasWideVectors) || !isWide(type)) {
      return false;
    }
    if (hasWideVectors == null) {
      hasWideVectors =
          Lists.anyMatch(
              context.analyses().function().instructions(),
              instruction -> isWide(instruction.type()));
    }
    return !hasWideVectors;
  }

  private boolean isWide(Type type) {
    return type instanceof VectorType vector
        && !vector.element().equals(Type.I1)
        && wide.computeIfAbsent(
            vector, _ -> prices.model().legalize(type).part().totalBits() > SHORT_REGISTER_BITS);
  }

  LoopForest loops() {
    return loops;
  }

  DominatorTree dominators() {
    return loops.dominators();
  }

  Aliasing aliasing() {
    return aliasing;
  }

  Prices prices() {
    return prices;
  }

  Cost threshold() {
    return threshold;
  }

  long bytes(Type type) {
    return context.layout().storeSize(type);
  }

  /** How many lanes of a type fill a register: a power of two. */
  int maxLanes(Type type) {
    return capped(vectorBits / (int) (bytes(type) * Byte.SIZE));
  }

  /** The most lanes that may be used, if {@code wanted} are. */
  int capped(int wanted) {
    return Integer.highestOneBit(Math.clamp(wanted, 1, laneLimit));
  }

  /** Whether a tree of that many packs may have another. */
  boolean mayGrow(int packs, int lanes) {
    effort -= lanes;
    return packs < (hasEffortLeft() ? MAX_PACKS : MAX_PACKS_WHEN_SPENT);
  }

  void spend(int steps) {
    effort -= steps;
  }

  boolean hasEffortLeft() {
    return effort > 0;
  }

  /** Offers a plan to the pass manager, and carries it out if that agrees. */
  boolean decide(VectorPlan plan) {
    if (!plan.isSchedulable() || !context.decide(plan.decision())) {
      return false;
    }
    Emitter.apply(plan, dominators());
    joinable = new HashMap<>();
    prices.forgetScalars();
    if (Lists.anyMatch(plan.recipes(), recipe -> isWide(recipe.type()))) {
      hasWideVectors = true;
    }
    return true;
  }

  boolean isPackable(MemoryAccess access) {
    Type type = access.accessType();
    return access.isSimple()
        && Form.isLaneType(type)
        && context.layout().sizeInBits(type) == bytes(type) * Byte.SIZE;
  }

  OptionalLong distance(MemoryAccess from, MemoryAccess to) {
    return aliasing.addressOf(from.pointer()).distanceTo(aliasing.addressOf(to.pointer()));
  }

  /** Whether an aggregate has the bytes of a vector of these lanes, and no others. */
  boolean isLaidOutAsVector(Type aggregate, List<Value> lanes) {
    Type lane = lanes.getFirst().type();
    return aggregate.elementCount() == lanes.size()
        && !lane.equals(Type.I1)
        && bytes(aggregate) == lanes.size() * bytes(lane);
  }

  boolean hasMaskedLoad(List<Value> lanes) {
    return prices.hasMaskedLoad(new VectorType(lanes.getFirst().type(), lanes.size()));
  }

  /** Whether some accesses could be made at once: nothing between them keeps them apart. */
  boolean canJoin(List<? extends MemoryAccess> accesses) {
    BasicBlock block = accesses.getFirst().block();
    for (MemoryAccess access : accesses) {
      if (!isPackable(access) || !access.block().equals(block)) {
        return false;
      }
    }
    return areNear(accesses)
        && joinable.computeIfAbsent(List.copyOf(accesses), _ -> Schedule.canJoin(accesses, this));
  }

  /** Scheduling takes time by the distance, so accesses far apart are not even tried. */
  private boolean areNear(List<? extends MemoryAccess> accesses) {
    if (positions.get(accesses.getFirst().id()) == null) {
      for (Instruction instruction : accesses.getFirst().block()) {
        if (positions.get(instruction.id()) == null) {
          positions.put(instruction.id(), positions.size());
        }
      }
    }
    int first = Integer.MAX_VALUE;
    int last = 0;
    for (MemoryAccess access : accesses) {
      int position = Objects.requireNonNullElse(positions.get(access.id()), 0);
      first = Math.min(first, position);
      last = Math.max(last, position);
    }
    return last - first
        <= (hasEffortLeft() ? MAX_SPAN : MAX_SPAN_PER_LANE_WHEN_SPENT * accesses.size());
  }

  AccessRuns<Load> loadRuns(BasicBlock block) {
    return loadRuns.computeIfAbsent(block, _ -> new AccessRuns<>(block, Load.class, this));
  }

  /** Where lanes are gathered for a user: before each loop around it that defines none of them. */
  Instruction placeOfGather(List<Value> lanes, Instruction user) {
    Instruction place = user;
    for (Loop loop = loops.loopOf(user.block());
        loop != null && Lists.noneMatch(lanes, loop::defines);
        loop = loop.parent()) {
      Terminator entry =
          Objects.requireNonNull(dominators().immediateDominator(loop.header())).terminator();
      if (!(entry instanceof Jump || entry instanceof Branch)
          || loops.depth(entry.block()) >= loop.depth()) {
        break;
      }
      place = entry;
    }
    return place;
  }

  /**
   * Whether a call follows {@code from} in its block and precedes {@code to}, or ends or begins
   * one.
   */
  boolean hasCallBetween(Instruction from, Instruction to) {
    int before = callsBefore(from);
    return from.block().equals(to.block())
        ? callsBefore(to) > before
        : callsBefore(to) > 0 || callsBefore(from.block().terminator()) > before;
  }

  private int callsBefore(Instruction point) {
    List<Instruction> inBlock =
        calls.computeIfAbsent(
            point.block(),
            block ->
                Lists.filter(
                    block.instructions(),
                    instruction ->
                        instruction instanceof Call call
                            && call.intrinsic() == null
                            && !DeadCode.isRemovable(call)));
    return -1
        - Collections.binarySearch(
            inBlock, point, (call, other) -> call.comesBefore(other) ? -1 : 1);
  }
}
