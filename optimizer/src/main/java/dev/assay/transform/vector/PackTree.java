package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.CatchSwitch;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Terminator;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The packs that some roots need, found bottom-up and breadth-first. Like lanes share one pack. */
final class PackTree {
  private static final int MAX_PREDECESSORS = 16;

  /** A chain that runs across the lanes would otherwise be followed to its start. */
  private static final int MAX_RECOMPUTED = 32;

  private record Need(List<Value> lanes, BasicBlock block) {}

  private final Scope scope;
  private final Strategy strategy;
  private final Matcher matcher;
  private final List<Pack> packs = new ArrayList<>();
  private final Map<List<Value>, Pack> vectors = new HashMap<>();
  private final Map<Need, Pack> gathers = new HashMap<>();
  private final Map<Value, Pack> homes = new HashMap<>();
  private final Set<Tactic> offered = EnumSet.noneOf(Tactic.class);
  private final List<Pack> roots = new ArrayList<>();
  private int recomputed;

  PackTree(Seed seed, Strategy strategy, Scope scope) {
    this.scope = scope;
    this.strategy = strategy;
    matcher = new Matcher(scope, this::uses);
    for (Seed.Root root : seed.roots()) {
      List<Value> lanes = root.lanes();
      if (strategy.order().size() == lanes.size()) {
        List<Value> permuted = new ArrayList<>(lanes);
        for (int lane = 0; lane < lanes.size(); lane++) {
          permuted.set(strategy.order().get(lane), lanes.get(lane));
        }
        if (seed.isOrdered()) {
          // The root itself then finds all its lanes in this pack, and is one shuffle of it.
          vector(permuted);
        } else {
          lanes = permuted;
        }
      }
      roots.add(pack(lanes, root.user()));
    }
    // Gathers come last, so that they can draw on every vector that is made anyway.
    Deque<Pack> unsupplied = new ArrayDeque<>();
    for (int next = 0; next < packs.size() || !unsupplied.isEmpty(); ) {
      if (next == packs.size()) {
        supply(unsupplied.removeFirst());
      } else if (packs.get(next).isGathered()) {
        unsupplied.add(packs.get(next++));
      } else {
        addOperands(packs.get(next++));
      }
    }
  }

  List<Pack> roots() {
    return roots;
  }

  /** Each pack, after the first that needed it. */
  List<Pack> packs() {
    return packs;
  }

  /** The first pack that computes a value, or null. */
  @Nullable Pack homeOf(Value value) {
    return homes.get(value);
  }

  /**
   * Whether the strategy has a tactic. Asking notes that it would make a difference to this tree.
   */
  boolean uses(Tactic tactic) {
    offered.add(tactic);
    return strategy.tactics().contains(tactic);
  }

  Set<Tactic> offered() {
    return offered;
  }

  private Pack pack(List<Value> lanes, Instruction user) {
    Pack vector = vector(lanes);
    if (vector != null) {
      return vector;
    }
    Instruction place = scope.placeOfGather(lanes, user);
    Pack gather =
        gathers.computeIfAbsent(
            new Need(lanes, place.block()),
            _ -> add(new Pack(lanes, new Pack.Gathered(), List.of(), place)));
    gather.neededAt(place);
    return gather;
  }

  private Pack add(Pack pack) {
    pack.index = packs.size();
    packs.add(pack);
    return pack;
  }

  private @Nullable Pack vector(List<Value> lanes) {
    Pack pack = vectors.get(lanes);
    if (pack != null
        || strategy.pruned().contains(lanes)
        || !scope.mayGrow(packs.size(), lanes.size())
        || hasRepeats(lanes)) {
      return pack;
    }
    if (lanes.getFirst() instanceof Load
        && Lists.allMatch(
            lanes,
            lane ->
                lane instanceof Load
                    || (lane instanceof PoisonConstant && scope.hasMaskedLoad(lanes)))) {
      pack = loaded(lanes);
    } else if (Lists.allMatch(lanes, ExtractValue.class::isInstance)) {
      pack = loadedAsAggregate(lanes);
    } else if (2 * Lists.count(lanes, homes::containsKey) <= lanes.size() || mayRecompute(lanes)) {
      pack = Lists.allMatch(lanes, Phi.class::isInstance) ? merged(lanes) : matcher.match(lanes);
    }
    if (pack != null) {
      vectors.put(lanes, add(pack));
      for (Instruction member : pack.members()) {
        homes.putIfAbsent(member, pack);
      }
    }
    return pack;
  }

  /** Lanes that one vector has are always shuffled from it. */
  private boolean mayRecompute(List<Value> lanes) {
    return Lists.anyMatch(lanes, lane -> homes.get(lane) != homes.get(lanes.getFirst()))
        && uses(Tactic.RECOMPUTE)
        && recomputed++ < MAX_RECOMPUTED;
  }

  private static boolean hasRepeats(List<Value> lanes) {
    for (int lane = 1; lane < lanes.size(); lane++) {
      if (lanes.get(lane) instanceof Instruction && lanes.indexOf(lanes.get(lane)) < lane) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Pack loaded(List<Value> lanes) {
    List<Load> loads = Lists.only(Load.class, lanes);
    long size = scope.bytes(loads.getFirst().type());
    boolean inPlace =
        Lists.allMatch(
            loads,
            load ->
                scope
                    .distance(loads.getFirst(), load)
                    .equals(OptionalLong.of(size * lanes.indexOf(load))));
    return inPlace && scope.canJoin(loads)
        ? new Pack(lanes, new Pack.Loaded(loads), List.copyOf(loads), Pack.last(loads))
        : null;
  }

  private @Nullable Pack loadedAsAggregate(List<Value> lanes) {
    List<Instruction> fields = Lists.map(lanes, Instruction.class::cast);
    if (!(fields.getFirst().operand(0) instanceof Load load
        && load.isSimple()
        && scope.isLaidOutAsVector(load.type(), lanes))) {
      return null;
    }
    boolean inOrder =
        IntStream.range(0, lanes.size())
            .allMatch(
                lane ->
                    fields.get(lane) instanceof ExtractValue field
                        && field.operand(0).equals(load)
                        && field.block().equals(load.block())
                        && field.indices().equals(List.of(lane)));
    return inOrder ? new Pack(lanes, new Pack.Loaded(List.of(load)), fields, load) : null;
  }

  private static @Nullable Pack merged(List<Value> lanes) {
    List<Instruction> phis = Lists.map(lanes, Instruction.class::cast);
    Phi first = (Phi) phis.getFirst();
    BasicBlock block = first.block();
    // A vector is gathered before each predecessor's terminator, and taken apart after the phis.
    boolean possible =
        !(first.type() instanceof PointerType)
            && first.incomingCount() <= MAX_PREDECESSORS
            && !(block.terminator() instanceof CatchSwitch)
            && Lists.noneMatch(
                first.incomingBlocks(), from -> from.terminator() instanceof CatchSwitch)
            && Lists.allMatch(
                phis,
                phi ->
                    phi.block().equals(block)
                        && Lists.noneMatch(phi.operands(), Terminator.class::isInstance));
    return possible
        ? new Pack(
            lanes, new Pack.Merged(List.copyOf(first.incomingBlocks())), phis, Pack.last(phis))
        : null;
  }

  private void addOperands(Pack pack) {
    switch (pack.kind()) {
      case Pack.Computed computed -> {
        for (int i = 0; i < computed.forms().getFirst().operands().size(); i++) {
          int index = i;
          pack.operands()
              .add(pack(Lists.map(computed.forms(), form -> form.operand(index)), pack.anchor()));
        }
      }
      case Pack.Merged merged -> {
        for (BasicBlock from : merged.predecessors()) {
          List<Value> incoming =
              Lists.map(
                  pack.lanes(),
                  phi ->
                      scope.dominators().isReachable(from)
                          ? ((Phi) phi).valueFrom(from)
                          : Constants.poison(phi.type()));
          pack.operands().add(pack(incoming, from.terminator()));
        }
      }
      case Pack.Loaded _, Pack.Gathered _ -> {}
    }
  }

  /**
   * Gives a gather vectors to shuffle: of its lanes without repeats, or of those that are alike.
   */
  private void supply(Pack gather) {
    if (strategy.pruned().contains(gather.lanes())) {
      return;
    }
    List<Value> missing =
        Lists.distinct(
            Lists.filter(
                gather.lanes(), lane -> lane instanceof Instruction && !homes.containsKey(lane)));
    if (missing.size() < 2
        || (missing.size() < gather.lanes().size()
            && !(missing.getFirst() instanceof Load)
            && supplyWith(gather, missing))) {
      return;
    }
    Map<List<Object>, List<Value>> alike = new LinkedHashMap<>();
    for (Value lane : missing) {
      Object kind =
          lane instanceof Load load
              ? scope.aliasing().addressOf(load.pointer()).withoutOffset()
              : Form.kindOf(lane);
      alike
          .computeIfAbsent(List.of(kind, ((Instruction) lane).block()), _ -> new ArrayList<>())
          .add(lane);
    }
    for (List<Value> group : alike.values()) {
      if (group.getFirst() instanceof Load) {
        supplyLoads(gather, Lists.map(group, Load.class::cast));
      } else if (group.size() > 1 && group.size() < gather.lanes().size()) {
        supplyWith(gather, List.copyOf(group));
      }
    }
  }

  private void supplyLoads(Pack gather, List<Load> loads) {
    AccessRuns<Load> runs = scope.loadRuns(loads.getFirst().block());
    List<List<Value>> masked = runs.coverWithGaps(loads);
    if (!masked.isEmpty() && uses(Tactic.MASKED_LOADS)) {
      masked.forEach(lanes -> supplyWith(gather, lanes));
    } else {
      runs.cover(loads, gather.lanes().size(), this::uses)
          .forEach(run -> supplyWith(gather, List.copyOf(run)));
    }
  }

  private boolean supplyWith(Pack gather, List<Value> lanes) {
    Pack part = vector(lanes);
    if (part != null) {
      gather.operands().add(part);
    }
    return part != null;
  }
}
