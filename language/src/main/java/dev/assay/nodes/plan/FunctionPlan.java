package dev.assay.nodes.plan;

import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Invoke;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.BlockOrder;
import dev.assay.runtime.Geometry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that is decided about a function ahead of its nodes. Blocks go by reverse post-order. */
public final class FunctionPlan {
  /** The slots after those of the values. A function has only those that it may need. */
  public enum Extra {
    NARROW_SCRATCH,
    REFERENCE_SCRATCH,
    VARIADIC_AREA,
    EXCEPTION,
    ACTIVATION,
    /** The top of the stack when the call began. */
    STACK_MARK,
    LAZY_OBJECTS
  }

  private final Function function;
  private final Geometry geometry;
  private final BlockOrder order;
  private final boolean returnsTwice;
  private final boolean allocatesDynamically;
  private final Variables variables;
  private final LazyObjects lazyObjects;
  private final Statements statements;
  private final Liveness liveness;
  private final SlotAssignment slots;
  private final List<Extra> extras = new ArrayList<>();
  private final List<Alloca> fixedObjects = new ArrayList<>();

  /**
   * Unless {@code groups}, every instruction is a statement of its own, with no fast form. With
   * {@code defers}, there may be {@link LazyObjects}.
   */
  public FunctionPlan(Function function, Geometry geometry, boolean groups, boolean defers) {
    this.function = function;
    this.geometry = geometry;
    this.order = new BlockOrder(function);
    this.returnsTwice = function.instructions().stream().anyMatch(FunctionPlan::isSetJump);
    this.variables = new Variables(function, geometry, groups && !returnsTwice);
    this.lazyObjects = new LazyObjects(function, geometry, variables, defers && !returnsTwice);
    this.statements = new Statements(function, blocks(), geometry, variables, lazyObjects, groups);
    this.liveness = new Liveness(function, blocks(), order, statements);
    for (Instruction instruction : function.entry()) {
      if (isFixedObject(instruction)) {
        fixedObjects.add((Alloca) instruction);
      }
    }
    this.slots = new SlotAssignment(this, function);
    if (blocks().stream()
        .anyMatch(block -> block.first() instanceof Phi && block.first().next() instanceof Phi)) {
      extras.addAll(List.of(Extra.NARROW_SCRATCH, Extra.REFERENCE_SCRATCH));
    }
    if (function.functionType().variadic()) {
      extras.add(Extra.VARIADIC_AREA);
    }
    if (blocks().stream().anyMatch(block -> block.last() instanceof Invoke)) {
      extras.add(Extra.EXCEPTION);
    }
    if (returnsTwice) {
      extras.add(Extra.ACTIVATION);
    }
    this.allocatesDynamically =
        function.instructions().stream()
            .anyMatch(instruction -> instruction instanceof Alloca alloca && !alloca.isStatic());
    if (allocatesDynamically || !fixedObjects.isEmpty() || lazyObjects.count() > 0) {
      extras.add(Extra.STACK_MARK);
    }
    if (lazyObjects.count() > 0) {
      extras.add(Extra.LAZY_OBJECTS);
    }
  }

  public static boolean isSetJump(Instruction instruction) {
    return instruction instanceof Call call
        && call.callee() instanceof Function callee
        && callee.isDeclaration()
        && call.argumentCount() > 0
        && switch (callee.name()) {
          case "setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp" -> true;
          default -> false;
        };
  }

  public Function function() {
    return function;
  }

  /** The reachable blocks. */
  public List<BasicBlock> blocks() {
    return order.reversePostOrder();
  }

  /** The block's place in {@link #blocks}, or -1. */
  public int indexOf(BasicBlock block) {
    return order.isReachable(block) ? order.indexOf(block) : -1;
  }

  public boolean callsSetJump() {
    return returnsTwice;
  }

  public boolean allocatesDynamically() {
    return allocatesDynamically;
  }

  public Variables variables() {
    return variables;
  }

  public LazyObjects lazyObjects() {
    return lazyObjects;
  }

  public Statements statements() {
    return statements;
  }

  /** The entry block's allocas that are in memory. Their slots are theirs for the whole call. */
  public List<Alloca> fixedObjects() {
    return fixedObjects;
  }

  public boolean isFixedObject(Value value) {
    return value instanceof Alloca alloca
        && alloca.isStatic()
        && !variables.contains(alloca)
        && !lazyObjects.contains(alloca);
  }

  public List<LocalValue> liveIn(BasicBlock block) {
    return liveness.at(block);
  }

  /** What must be in its slot when the block's first statement runs. */
  public List<LocalValue> stateAt(BasicBlock block) {
    List<LocalValue> state = new ArrayList<>(liveIn(block));
    state.addAll(block.phis());
    return state;
  }

  /** The latest value of each slot that has one, before the instruction. Some may be dead. */
  public Collection<LocalValue> valuesBefore(Instruction instruction) {
    Map<Integer, LocalValue> bySlot = new LinkedHashMap<>();
    stateAt(instruction.block()).forEach(value -> bySlot.put(slotOf(value), value));
    for (Instruction done = instruction.block().first();
        done != null && !done.equals(instruction);
        done = done.next()) {
      LocalValue output = statements.output(done);
      if (output != null && !statements.isFolded(output)) {
        bySlot.put(slotOf(output), output);
      }
    }
    return bySlot.values();
  }

  /**
   * The slots that are live before each of the block's statements, which are given by their roots.
   */
  public List<BitSet> liveSlots(BasicBlock block, List<Instruction> roots) {
    BitSet live = new BitSet();
    Consumer<Value> read =
        value -> {
          if (value instanceof LocalValue local && statements.hasSlot(local)) {
            live.set(slotOf(local));
          }
        };
    Liveness.distinctSuccessors(block).forEach(successor -> liveIn(successor).forEach(read));
    Liveness.forEachPhiInput(block, read);
    List<BitSet> before = new ArrayList<>();
    for (Instruction root : roots.reversed()) {
      LocalValue output = statements.output(root);
      if (output != null) {
        live.clear(slotOf(output));
      }
      statements.members(root).forEach(member -> statements.inputs(member).forEach(read));
      before.add((BitSet) live.clone());
    }
    return before.reversed();
  }

  /** The type of what the value's slot holds. */
  public Type typeOf(LocalValue value) {
    return variables.contains(value) ? ((Alloca) value).allocatedType() : value.type();
  }

  public Shape shapeOf(LocalValue value) {
    return Shape.of(typeOf(value), geometry);
  }

  public int slotOf(LocalValue value) {
    return slots.of(value);
  }

  /** -1 if the function has no use for it. */
  public int slotOf(Extra extra) {
    return extras.contains(extra) ? slots.count() + extras.indexOf(extra) : -1;
  }

  public int frameSize() {
    return slots.count() + extras.size();
  }

  /** Whether an edge goes back to the block, which every cycle has one of. */
  public boolean isHeader(BasicBlock block) {
    return block.predecessors().stream()
        .anyMatch(predecessor -> indexOf(predecessor) >= indexOf(block));
  }

  /** The indices of the header's natural loop, or of something like it in irreducible flow. */
  public BitSet loopOf(BasicBlock header) {
    BitSet members = new BitSet();
    members.set(indexOf(header));
    List<BasicBlock> pending = new ArrayList<>(List.of(header));
    while (!pending.isEmpty()) {
      for (BasicBlock predecessor : pending.removeLast().predecessors()) {
        if (indexOf(predecessor) > indexOf(header) && !members.get(indexOf(predecessor))) {
          members.set(indexOf(predecessor));
          pending.add(predecessor);
        }
      }
    }
    return members;
  }

  /** The values and variables that the blocks set, and with {@code reads} those they read too. */
  public Set<LocalValue> touchedBy(BitSet blockIndices, boolean reads) {
    List<Instruction> roots = new ArrayList<>();
    blockIndices.stream()
        .mapToObj(blocks()::get)
        .forEach(
            block ->
                block.forEach(
                    instruction -> {
                      if (!statements.isFolded(instruction)) {
                        roots.add(instruction);
                      }
                    }));
    Set<LocalValue> touched = touchedBy(roots, reads);
    if (reads) {
      blockIndices.stream()
          .forEach(
              index ->
                  Liveness.forEachPhiInput(
                      blocks().get(index), value -> addIfHeld(value, touched)));
    }
    return touched;
  }

  /** The same for the statements with these roots, apart from what edges move. */
  public Set<LocalValue> touchedBy(List<Instruction> roots, boolean reads) {
    Set<LocalValue> touched = new LinkedHashSet<>();
    for (Instruction root : roots) {
      addIfHeld(statements.output(root), touched);
      if (reads) {
        statements
            .members(root)
            .forEach(
                member -> statements.inputs(member).forEach(input -> addIfHeld(input, touched)));
      }
    }
    return touched;
  }

  private void addIfHeld(@Nullable Value value, Set<LocalValue> values) {
    if (value instanceof LocalValue local && statements.hasSlot(local)) {
      values.add(local);
    }
  }
}
