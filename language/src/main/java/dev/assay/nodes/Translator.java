package dev.assay.nodes;

import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.nodes.bytecode.CompiledCode;
import dev.assay.nodes.bytecode.Exit;
import dev.assay.nodes.bytecode.Exits;
import dev.assay.nodes.bytecode.Exits.Held;
import dev.assay.nodes.bytecode.Homes;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.runtime.Allocation;
import dev.assay.specialize.Access;
import dev.assay.specialize.Block;
import dev.assay.specialize.Block.Move;
import dev.assay.specialize.Checkpoint;
import dev.assay.specialize.Flow;
import dev.assay.specialize.Known;
import dev.assay.specialize.Specializer;
import dev.assay.specialize.Specializer.Outcome;
import dev.assay.specialize.Surroundings;
import dev.assay.specialize.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a region into a JVM method. It joins the blocks and keeps the slots in local variables; all
 * that a statement does comes from specializing the interpreter's own nodes.
 */
final class Translator implements Surroundings {
  static final Access ACCESS = new Access(Allocation.class);

  /** Control on its way into a block, with what each slot holds. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Arrival(Block from, @Nullable Term[] slots) {}

  final Flow flow;
  final Specializer specializer;
  final Exits exits;
  final Homes homes;
  private final Scope scope;
  private final Unit unit;
  private final Region region;

  private final Map<Integer, List<Arrival>> arrivals = new HashMap<>();
  private final Map<Integer, Arrival> entered = new HashMap<>();

  /** By block: what back edges brought in earlier attempts, which did not fit. */
  private final Map<Integer, List<@Nullable Term[]>> misfits;

  private final Map<List<@Nullable Object>, Block> exitsHere = new HashMap<>();

  /** The slots that are set as the call begins, and keep their form to its end. */
  private final BitSet pinned = new BitSet();

  private boolean fits = true;
  private @Nullable Term[] slots;
  private @Nullable Block current;
  private int blockIndex = -1;
  private int statement;
  private BitSet live = new BitSet();

  private Translator(
      Unit unit, Region region, Flow flow, Map<Integer, List<@Nullable Term[]>> misfits) {
    this.scope = unit.scope;
    this.unit = unit;
    this.region = region;
    this.flow = flow;
    this.misfits = misfits;
    this.specializer = new Specializer(flow, this, ACCESS, Set.of(WideInt.class));
    this.homes = new Homes(unit.keepsVectorsWhole);
    this.exits = new Exits(flow);
    this.slots = new Term[scope.plan.frameSize()];
    scope
        .slots(
            scope.plan.fixedObjects().stream().map(LocalValue.class::cast),
            FunctionPlan.Extra.VARIADIC_AREA,
            FunctionPlan.Extra.STACK_MARK,
            FunctionPlan.Extra.LAZY_OBJECTS)
        .forEach(slot -> pinned.set(slot.index()));
  }

  /** Each attempt in which a back edge does not fit its header teaches the next. */
  static Translator translate(Unit unit, Region region, int argumentCount) {
    Map<Integer, List<@Nullable Term[]>> misfits = new HashMap<>();
    Translator attempt;
    do {
      attempt = new Translator(unit, region, CompiledCode.flowFor(argumentCount), misfits);
      attempt.translateBlocks();
    } while (!attempt.fits);
    unit.leave(attempt);
    return attempt;
  }

  private void translateBlocks() {
    current = flow.newBlock();
    unit.enter(this, region);
    if (current != null) {
      arrivals.put(region.entry(), new ArrayList<>(List.of(new Arrival(current, slots))));
    }
    region.blocks().stream()
        .forEach(
            index -> {
              List<Arrival> incoming = arrivals.remove(index);
              if (incoming != null) {
                translate(Objects.requireNonNull(unit.body.builtBlock(index)), incoming);
              }
            });
  }

  /** Adds a call of the method, which may set the slot through the frame. */
  void perform(@Nullable Slot slot, Object receiver, String method, Term... arguments) {
    Outcome outcome =
        current == null ? null : specializer.call(current, receiver, method, arguments);
    current = outcome == null ? null : outcome.block();
    if (outcome != null && outcome.written() != null && slot != null) {
      Term form = homes.formOf(slot.index(), outcome.written(), slot.numberType());
      current = flow.newBlock();
      move(outcome.block(), form, outcome.written(), current);
      slots[slot.index()] = form;
    }
  }

  private static void move(Block from, Term form, Term value, Block to) {
    List<Move> moves = new ArrayList<>();
    Homes.fill(form, value, moves);
    from.jump(to, moves);
  }

  private void translate(BlockNode block, List<Arrival> incoming) {
    current = flow.newBlock();
    int first = block.index == region.entry() ? region.first() : Resumption.BEFORE_BLOCK;
    slots = first == Resumption.BEFORE_BLOCK ? formsAt(block, incoming) : slots.clone();
    Arrival start = new Arrival(current, slots.clone());
    incoming.forEach(arrival -> connect(arrival, start));
    Outline outline = block.outline();
    if (first == Resumption.BEFORE_BLOCK) {
      entered.put(block.index, start);
      moveTo(block.index, first, outline.liveSlots(0));
      perform(null, block, "begin");
    }
    int last = region.cut() < 0 ? block.statementCount() : region.cut();
    for (int i = Math.max(first, 0); i < last; i++) {
      moveTo(block.index, i, outline.liveSlots(i));
      perform(outline.output(i), block.statement(i), "execute", Specializer.FRAME);
    }
    moveTo(block.index, last, outline.liveSlots(last));
    if (current != null && region.cut() >= 0) {
      handOver(current);
    } else if (current != null) {
      end(block, current);
    }
  }

  private void moveTo(int block, int index, BitSet liveSlots) {
    blockIndex = block;
    statement = index;
    live = liveSlots;
    exitsHere.clear();
  }

  private @Nullable Term[] formsAt(BlockNode block, List<Arrival> incoming) {
    @Nullable Term[] forms = incoming.getFirst().slots().clone();
    for (@Nullable Term[] other :
        Stream.concat(
                incoming.stream().skip(1).map(Arrival::slots),
                misfits.getOrDefault(block.index, List.of()).stream())
            .toList()) {
      for (int i = pinned.nextClearBit(0); i < forms.length; i = pinned.nextClearBit(i + 1)) {
        Term known = forms[i];
        Term more = other[i];
        forms[i] = known == null || more == null ? null : Homes.cover(known, more);
      }
    }
    if (block.isHeader) {
      for (LocalValue value : scope.plan.stateAt(block.block)) {
        Term form = forms[scope.plan.slotOf(value)];
        if (form != null
            && (scope.plan.variables().contains(value)
                || (value instanceof Phi phi && phi.block().equals(block.block)))) {
          forms[scope.plan.slotOf(value)] = Homes.loosened(form);
        }
      }
    }
    return placed(forms, block.block);
  }

  /** The forms for what the slots hold as the block begins. */
  private @Nullable Term[] placed(@Nullable Term[] values, BasicBlock block) {
    @Nullable Term[] forms = values.clone();
    for (LocalValue live : scope.plan.stateAt(block)) {
      Slot slot = scope.slot(live);
      Term value = values[slot.index()];
      forms[slot.index()] =
          value == null ? null : homes.formOf(slot.index(), value, slot.numberType());
    }
    return forms;
  }

  private static boolean connect(Arrival arrival, Arrival start) {
    List<Move> moves = new ArrayList<>();
    boolean all = true;
    for (int i = 0; i < start.slots().length; i++) {
      Term form = start.slots()[i];
      Term value = arrival.slots()[i];
      all &= form == null || (value != null && Homes.fill(form, value, moves));
    }
    arrival.from().jump(start.from(), moves);
    return all;
  }

  private void end(BlockNode block, Block at) {
    List<Edge> edges = block.usualEdges();
    if (edges.isEmpty()) {
      unit.finish(this, at, block.ending());
    } else if (edges.stream().allMatch(edge -> edge.weight() == 0)) {
      at.jump(exit(null, false, null), List.of());
    } else if (block.ending() instanceof Ending.OfInvoke invoke) {
      perform(
          block.outline().output(block.statementCount()),
          invoke.call(),
          "execute",
          Specializer.FRAME);
      if (current != null) {
        follow(block, edges.getFirst(), current);
      }
    } else {
      @Nullable Block[] ways = new Block[edges.size()];
      for (Outcome outcome : specializer.branch(at, block.ending(), "choose", Specializer.FRAME)) {
        Term index = Objects.requireNonNull(outcome.value());
        if (index instanceof Known known) {
          outcome.block().jump(way(block, (int) known.number(), ways), List.of());
        } else {
          outcome
              .block()
              .choose(
                  index,
                  IntStream.range(0, ways.length).mapToObj(i -> way(block, i, ways)).toList());
        }
      }
    }
  }

  /** The interpreter takes an edge that has never been taken by choosing it again. */
  private Block way(BlockNode block, int index, @Nullable Block[] ways) {
    Edge edge = block.edges[index];
    Block way = edge.weight() == 0 ? exit(null, false, null) : ways[index];
    if (way == null) {
      way = flow.newBlock();
      ways[index] = way;
      follow(block, edge, way);
    }
    return way;
  }

  private void follow(BlockNode block, Edge edge, Block at) {
    Block from = Objects.requireNonNull(specializer.call(at, edge, "count")).block();
    BasicBlock target = scope.plan.blocks().get(edge.target);
    @Nullable Term[] next = new Term[slots.length];
    pinned.stream().forEach(slot -> next[slot] = slots[slot]);
    scope
        .plan
        .liveIn(target)
        .forEach(value -> next[scope.plan.slotOf(value)] = slots[scope.plan.slotOf(value)]);
    for (Phi phi : target.phis()) {
      Value value = phi.valueFrom(block.block);
      next[scope.plan.slotOf(phi)] =
          value instanceof LocalValue local
              ? slots[scope.plan.slotOf(local)]
              : Known.of(
                  Object.class, scope.slot(phi).held(scope.program.valueOf((Constant) value)), 1);
    }

    Arrival arrival = new Arrival(from, next);
    Arrival start = entered.get(edge.target);
    if (start != null) {
      if (!connect(arrival, start)) {
        misfits.computeIfAbsent(edge.target, _ -> new ArrayList<>()).add(next);
        fits = false;
      }
    } else if (edge.target > block.index && region.blocks().get(edge.target)) {
      arrivals.computeIfAbsent(edge.target, _ -> new ArrayList<>()).add(arrival);
    } else {
      @Nullable Term[] forms = placed(next, target);
      for (int i = 0; i < forms.length; i++) {
        forms[i] = unit.changes(i) ? forms[i] : null;
      }
      Exit exit =
          new Exit(new Resumption(edge.target, Resumption.BEFORE_BLOCK, true, null), null, false);
      connect(arrival, new Arrival(exits.add(exit, held(forms, _ -> true)), forms));
    }
  }

  /** Ends the block with a planned exit before the current statement. */
  void handOver(Block block) {
    block.jump(
        exits.add(
            new Exit(new Resumption(blockIndex, statement, true, null), null, false), liveHere()),
        List.of());
  }

  private List<Held> liveHere() {
    return held(slots, slot -> (live.get(slot) || pinned.get(slot)) && unit.changes(slot));
  }

  private static List<Held> held(@Nullable Term[] forms, IntPredicate wanted) {
    List<Held> held = new ArrayList<>();
    for (int i = 0; i < forms.length; i++) {
      Term form = forms[i];
      if (form != null && wanted.test(i)) {
        held.add(new Held(i, form));
      }
    }
    return held;
  }

  @Override
  public @Nullable Term slot(int index) {
    return slots[index];
  }

  @Override
  public void leave(Block block, Checkpoint.@Nullable Sequel sequel, @Nullable Term value) {
    if (blockIndex < 0) {
      unit.refuse(this, block);
    } else if (value == null) {
      block.jump(exit(null, false, null), List.of());
    } else {
      Term form = homes.formOf(Exits.CARRIED, value, long.class);
      move(block, form, value, exit(sequel, false, form));
    }
  }

  @Override
  public Block handler(Checkpoint.@Nullable Sequel sequel) {
    return exit(sequel == null ? Checkpoint.Sequel.DONE : sequel, true, flow.thrown());
  }

  private Block exit(Checkpoint.@Nullable Sequel sequel, boolean thrown, @Nullable Term carried) {
    return exitsHere.computeIfAbsent(
        Arrays.asList(sequel, carried),
        _ -> {
          List<Held> held = liveHere();
          if (carried != null) {
            held.add(new Held(Exits.CARRIED, carried));
          }
          return exits.add(
              new Exit(new Resumption(blockIndex, statement, false, null), sequel, thrown), held);
        });
  }
}
