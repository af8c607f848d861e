package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.BytecodeOSRNode;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.LocalValue;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A loop that is compiled on its own, and entered by on-stack replacement. Graal then spends its
 * time on the hot loop, not on the function around it, and only the slots that the loop uses cross
 * over.
 */
final class LoopUnit extends HotCode implements BytecodeOSRNode {
  private static final long[] NO_BLOCKS = {};

  /** Truffle's thresholds count calls and iterations; this many instructions count as one. */
  private static final int TICK = 32;

  private final int header;
  private final Scope scope;
  private final BasicBlock block;
  private boolean compiled;
  private boolean due;
  private Set<LocalValue> written = Set.of();

  @CompilationFinal(dimensions = 1)
  private long[] members = NO_BLOCKS;

  @CompilationFinal(dimensions = 1)
  private Slot[] inputs = {};

  /** By block: the slots to hand back on going there. */
  @CompilationFinal(dimensions = 2)
  private Slot[] @Nullable [] outputs = {};

  @CompilationFinal private Class<? extends Frame> frameClass = Frame.class;
  @CompilationFinal private @Nullable Object metadata;

  LoopUnit(Scope scope, BasicBlock block) {
    this.scope = scope;
    this.block = block;
    this.header = scope.plan.indexOf(block);
  }

  static int ticks(long instructions) {
    return (int) Math.min(instructions / TICK, 1 << 20);
  }

  @Override
  public void credit(long instructions) {
    if (scope.tier == Tier.GRAAL) {
      TruffleSafepoint.poll(this);
      due = BytecodeOSRNode.pollOSRBackEdge(this, ticks(instructions));
    }
  }

  @Override
  boolean isReady(VirtualFrame frame) {
    return compiled || due;
  }

  @Override
  @Nullable Resumption tryCompiled(VirtualFrame frame) {
    if (!compiled) {
      frameClass = frame.getClass();
      prepareOSR(header);
      // A slot that holds undef now will do so on entry too, which the compiler should know.
      for (Slot slot : inputs) {
        slot.copy(frame, slot.index(), frame);
      }
    }
    Object exit = BytecodeOSRNode.tryOSR(this, header, null, null, frame);
    compiled = exit != null;
    due = false;
    return exit instanceof Integer index && index != header
        ? new Resumption(index, Resumption.BEFORE_BLOCK, true, null)
        : null;
  }

  boolean contains(int index) {
    return index >> 6 < members.length && (members[index >> 6] >>> index & 1) != 0;
  }

  @Override
  public void prepareOSR(int target) {
    if (members.length > 0) {
      return;
    }
    FunctionPlan plan = scope.plan;
    BitSet blocks = plan.loopOf(block);
    Set<LocalValue> touched = plan.touchedBy(blocks, true);
    written = plan.touchedBy(blocks, false);
    // setjmp saves the whole frame, so then the whole frame must be here.
    inputs =
        slots(
            plan.stateAt(block).stream()
                .filter(value -> plan.callsSetJump() || touched.contains(value)),
            FunctionPlan.Extra.VARIADIC_AREA,
            FunctionPlan.Extra.ACTIVATION,
            FunctionPlan.Extra.EXCEPTION);
    outputs = new Slot[plan.blocks().size()][];
    members = blocks.toLongArray();
    List<Edge> exits = new ArrayList<>();
    blocks.stream()
        .mapToObj(body()::builtBlock)
        .filter(Objects::nonNull)
        .forEach(
            member ->
                Stream.of(member.edges).filter(edge -> !contains(edge.target)).forEach(exits::add));
    blocks.stream()
        .mapToObj(plan.blocks()::get)
        .flatMap(member -> member.successors().stream())
        .mapToInt(plan::indexOf)
        .filter(index -> !contains(index))
        .forEach(this::outputsAt);
    if (exits.stream().allMatch(Edge::isCold)) {
      exits.forEach(Edge::prepare);
    }
  }

  @Override
  @ExplodeLoop
  public void copyIntoOSRFrame(
      VirtualFrame frame, VirtualFrame parent, int target, Object targetMetadata) {
    Frame source = CompilerDirectives.castExact(parent, frameClass);
    for (Slot slot : inputs) {
      slot.copy(source, slot.index(), frame);
    }
  }

  @Override
  public Object executeOSR(VirtualFrame frame, int target, Object state) {
    return body().explode(frame, header, this);
  }

  /** Hands the loop's results to the interpreter, which goes on at the block. */
  @ExplodeLoop
  Integer leave(VirtualFrame frame, int index) {
    Object[] arguments = frame.getArguments();
    // Once a tool has materialized the frame, Truffle runs the loop in that very frame.
    if (arguments.length == 1 && CompilerDirectives.isExact(arguments[0], frameClass)) {
      Frame parent = CompilerDirectives.castExact(arguments[0], frameClass);
      for (Slot slot : outputsAt(index)) {
        slot.copy(frame, slot.index(), parent);
      }
    }
    return index;
  }

  @Override
  public void restoreParentFrame(VirtualFrame frame, VirtualFrame parent) {}

  private Slot[] outputsAt(int index) {
    Slot[] slots = outputs[index];
    if (slots == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      BasicBlock target = scope.plan.blocks().get(index);
      slots =
          slots(
              Stream.concat(
                  scope.plan.liveIn(target).stream().filter(written::contains),
                  target.phis().stream()),
              FunctionPlan.Extra.EXCEPTION);
      // Compiled code mostly knows what these slots hold, so allowing for anything costs nothing.
      Stream.of(slots).forEach(Slot::lose);
      outputs[index] = slots;
    }
    return slots;
  }

  private Slot[] slots(Stream<LocalValue> values, FunctionPlan.Extra... extras) {
    return scope.slots(values, extras).toArray(Slot[]::new);
  }

  private FunctionBody body() {
    return ((BlockNode) getParent()).body();
  }

  @Override
  public @Nullable Object getOSRMetadata() {
    return metadata;
  }

  @Override
  public void setOSRMetadata(Object metadata) {
    this.metadata = metadata;
  }
}
