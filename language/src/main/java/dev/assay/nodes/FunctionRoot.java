package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.nodes.bytecode.Entrance;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.fast.Speculation;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.CallStack;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.contract.BodySummary;
import org.jspecify.annotations.Nullable;

/** Begins and ends a call: the arguments, the call depth, and the function's stack objects. */
final class FunctionRoot extends RootNode {
  private static final int MAX_INLINED_INSTRUCTIONS = 40;

  /** What a call costs the interpreter, in instructions. */
  private static final int CALL_COST = 4;

  private final Scope scope;
  private final Function function;
  private final CallStack stack;

  /** Null for an argument that is not used. */
  @CompilationFinal(dimensions = 1)
  private final @Nullable Slot[] parameters;

  @CompilationFinal(dimensions = 1)
  private final int[] fixedObjects;

  private final int exceptionSlot;
  private final int markSlot;
  private final int lazySlot;
  private final int lazyCount;
  private final long lazyBytes;
  private final boolean allocatesDynamically;
  private final boolean mayTailCall;
  private final Speculation returns = new Speculation();
  @CompilationFinal private @Nullable CallListener listener;
  @Child private Body body;
  private final FunctionBody blocks;
  private final @Nullable FunctionUnit unit;
  private @Nullable BodySummary summary;

  FunctionRoot(@Nullable TruffleLanguage<?> language, Scope scope) {
    super(language, descriptor(scope.plan.frameSize()));
    FunctionPlan plan = scope.plan;
    this.scope = scope;
    this.function = plan.function();
    this.stack = scope.machine.stack();
    int areaSlot = plan.slotOf(FunctionPlan.Extra.VARIADIC_AREA);
    this.parameters = new Slot[function.arguments().size() + (areaSlot < 0 ? 0 : 1)];
    if (areaSlot >= 0) {
      parameters[parameters.length - 1] = new Slot(areaSlot, Shape.POINTER, 0);
    }
    for (Argument argument : function.arguments()) {
      parameters[argument.index()] = argument.hasUses() ? scope.slot(argument) : null;
    }
    this.fixedObjects = plan.fixedObjects().stream().mapToInt(plan::slotOf).toArray();

    this.exceptionSlot = plan.slotOf(FunctionPlan.Extra.EXCEPTION);
    this.markSlot = plan.slotOf(FunctionPlan.Extra.STACK_MARK);
    this.lazySlot = plan.slotOf(FunctionPlan.Extra.LAZY_OBJECTS);
    this.lazyCount = plan.lazyObjects().count();
    this.lazyBytes = plan.lazyObjects().bytes();
    this.allocatesDynamically = plan.allocatesDynamically();
    this.mayTailCall =
        plan.blocks().stream().anyMatch(block -> BlockBuilder.tailCall(scope, block) != null);
    this.listener = scope.hooks.calls();
    this.blocks = new FunctionBody(scope, this::credit);
    this.body = blocks;
    // The frame of a function that calls setjmp must last, so only parts of it become bytecode.
    this.unit =
        scope.tier == Tier.BYTECODE && !plan.callsSetJump()
            ? new FunctionUnit(scope, blocks, this)
            : null;
    adoptChildren();
  }

  private static FrameDescriptor descriptor(int size) {
    FrameDescriptor.Builder builder =
        FrameDescriptor.newBuilder(size).useSlotKinds(false).defaultValueIllegal();
    builder.addSlots(size);
    return builder.build();
  }

  @Override
  public Object execute(VirtualFrame frame) {
    receive(frame);
    // A deep recursion must not wait for its first return to be compiled.
    if (unit != null) {
      credit(CALL_COST);
    }
    prepareObjects(frame);
    begin(frame);
    return run(frame, null);
  }

  /** Runs the body from its start, or from where generated code has left it, and ends the call. */
  Object run(VirtualFrame frame, @Nullable Resumption at) {
    try {
      return at == null ? body.execute(frame) : blocks.resume(frame, at);
    } catch (Fault fault) {
      returns.lose();
      throw fault.leaveFunction();
    } finally {
      end(frame);
    }
  }

  void begin(VirtualFrame frame) {
    long mark = stack.mark();
    stack.enter(lazyBytes);
    if (markSlot >= 0) {
      frame.setLong(markSlot, mark);
    }
  }

  void prepareObjects(VirtualFrame frame) {
    if (lazyCount > 0) {
      frame.setObject(lazySlot, new Allocation[lazyCount]);
    }
  }

  private void credit(long instructions) {
    if (unit != null) {
      unit.credit(instructions);
    } else if (scope.tier == Tier.GRAAL && LoopUnit.ticks(instructions) > 0) {
      LoopNode.reportLoopCount(blocks, LoopUnit.ticks(instructions));
    }
  }

  VirtualFrame newFrame(Object[] arguments) {
    return Truffle.getRuntime().createVirtualFrame(arguments, getFrameDescriptor());
  }

  /** Where Truffle is not to compile it or show it to tools, a call needs no call target. */
  @Nullable DirectCallNode callNode() {
    return scope.tier == Tier.GRAAL ? DirectCallNode.create(getCallTarget()) : null;
  }

  int argumentCount() {
    return parameters.length;
  }

  @Nullable Slot parameter(int index) {
    return parameters[index];
  }

  @Nullable Entrance entrance() {
    return unit == null ? null : unit.entrance;
  }

  @ExplodeLoop
  private void receive(VirtualFrame frame) {
    for (int i = 0; i < parameters.length; i++) {
      Slot slot = parameters[i];
      if (slot != null) {
        slot.write(frame, frame.getArguments()[i]);
      }
    }
    if (exceptionSlot >= 0) {
      frame.setObject(exceptionSlot, Values.VOID);
    }
  }

  @ExplodeLoop
  void end(VirtualFrame frame) {
    stack.leave();
    for (int slot : fixedObjects) {
      if (frame.isObject(slot) && frame.getObject(slot) instanceof Pointer pointer) {
        pointer.object().release(null);
      }
    }
    if (lazyCount > 0) {
      CallStack.release((Allocation[]) frame.getObject(lazySlot));
    }
    if (allocatesDynamically) {
      stack.restore(frame.getLong(markSlot), null);
    } else if (markSlot >= 0) {
      stack.rewind(frame.getLong(markSlot));
    }
  }

  /** Every caller does this first. */
  void announce(Object[] arguments) {
    if (listener != null) {
      tell(arguments);
    }
  }

  /** Code that was compiled earlier still comes here once the listener has heard enough. */
  @TruffleBoundary
  private void tell(Object[] arguments) {
    if (listener != null && !listener.entered(function, arguments)) {
      listener = null;
    }
  }

  boolean mayTailCall() {
    return mayTailCall;
  }

  @Nullable Tally tally() {
    return scope.tally;
  }

  BodySummary summary() {
    if (summary == null) {
      summary = new BodySummary(function);
    }
    return summary;
  }

  /**
   * Only small functions are inlined. Graal would otherwise spend as long on trying a callee as on
   * compiling it.
   */
  @Override
  protected boolean prepareForCompilation(boolean asRoot, int tier, boolean lastTier) {
    return asRoot || function.instructionCount() <= MAX_INLINED_INSTRUCTIONS;
  }

  @Override
  public String getName() {
    return function.name();
  }

  @Override
  public String toString() {
    return function.name();
  }

  @Override
  public @Nullable SourceSection getSourceSection() {
    SourceSection first = scope.section(function.position());
    SourceSection last = scope.section(function.blocks().getLast().last().position());
    return first == null || last == null || !first.isAvailable() || !last.isAvailable()
        ? first
        : first
            .getSource()
            .createSection(first.getCharIndex(), last.getCharEndIndex() - first.getCharIndex());
  }

  @Override
  public boolean isInternal() {
    return false;
  }

  @Override
  protected boolean isInstrumentable() {
    return scope.hooks.source() != null;
  }
}
