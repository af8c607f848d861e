package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.SourceSection;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.fast.Speculation;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.runtime.CallStack;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.contract.BodySummary;
import org.jspecify.annotations.Nullable;

/** Begins and ends a call: the arguments, the call depth, and the function's stack objects. */
final class FunctionRoot extends RootNode {
  private static final int MAX_INLINED_INSTRUCTIONS = 40;

  private final Scope scope;
  private final Function function;
  private final CallStack stack;

  /** Null for an argument that is not used. */
  @CompilationFinal(dimensions = 1)
  private final @Nullable Slot[] parameters;

  @CompilationFinal(dimensions = 1)
  private final int[] fixedObjects;

  private final int areaSlot;
  private final int exceptionSlot;
  private final boolean allocatesDynamically;
  private final boolean mayTailCall;
  private final Speculation returns = new Speculation();
  @CompilationFinal private @Nullable CallListener listener;
  @Child private Body body;
  private @Nullable BodySummary summary;

  FunctionRoot(TruffleLanguage<?> language, Scope scope) {
    super(language, descriptor(scope.plan.frameSize()));
    FunctionPlan plan = scope.plan;
    this.scope = scope;
    this.function = plan.function();
    this.stack = scope.machine.stack();
    this.parameters = new Slot[function.arguments().size()];
    for (Argument argument : function.arguments()) {
      parameters[argument.index()] = argument.hasUses() ? scope.slot(argument) : null;
    }
    this.fixedObjects = plan.fixedObjects().stream().mapToInt(plan::slotOf).toArray();
    this.areaSlot = plan.slotOf(FunctionPlan.Extra.VARIADIC_AREA);
    this.exceptionSlot = plan.slotOf(FunctionPlan.Extra.EXCEPTION);
    this.allocatesDynamically =
        function.instructions().stream()
            .anyMatch(instruction -> instruction instanceof Alloca alloca && !alloca.isStatic());
    this.mayTailCall =
        plan.blocks().stream().anyMatch(block -> BlockBuilder.tailCall(scope, block) != null);
    this.listener = scope.hooks.calls();
    this.body = new FunctionBody(scope);
  }

  private static FrameDescriptor descriptor(int size) {
    FrameDescriptor.Builder builder =
        FrameDescriptor.newBuilder(size).useSlotKinds(false).defaultValueIllegal();
    builder.addSlots(size);
    return builder.build();
  }

  @Override
  public Object execute(VirtualFrame frame) {
    if (listener != null && !tell(listener, frame.getArguments())) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      listener = null;
    }
    receive(frame);
    long mark = stack.mark();
    stack.enter();
    try {
      return body.execute(frame);
    } catch (Fault fault) {
      returns.lose();
      throw fault.leaveFunction();
    } finally {
      stack.leave();
      release(frame, mark);
    }
  }

  @ExplodeLoop
  private void receive(VirtualFrame frame) {
    Object[] arguments = frame.getArguments();
    for (int i = 0; i < parameters.length; i++) {
      Slot slot = parameters[i];
      if (slot != null) {
        slot.write(frame, arguments[i]);
      }
    }
    if (exceptionSlot >= 0) {
      frame.setObject(exceptionSlot, Values.VOID);
    }
    if (areaSlot >= 0) {
      frame.setObject(areaSlot, arguments[parameters.length]);
    }
  }

  @ExplodeLoop
  private void release(VirtualFrame frame, long mark) {
    for (int slot : fixedObjects) {
      if (frame.isObject(slot) && frame.getObject(slot) instanceof Pointer pointer) {
        pointer.object().release(null);
      }
    }
    if (allocatesDynamically) {
      stack.restore(mark, null);
    } else if (fixedObjects.length > 0) {
      stack.rewind(mark);
    }
  }

  @TruffleBoundary
  private boolean tell(CallListener to, Object[] arguments) {
    return to.entered(function, arguments);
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
