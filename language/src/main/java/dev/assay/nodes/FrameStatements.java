package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.Alloca;
import dev.assay.ir.Call;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.CallStack;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import dev.assay.semantics.Evaluator;
import dev.assay.semantics.VarArgs;
import org.jspecify.annotations.Nullable;

/** The statements that work on the function's own activation. */
final class FrameStatements {
  private FrameStatements() {}

  /** Makes a variable uninitialized. */
  static final class Forget extends Statement {
    private final int slot;
    private final Object undef;

    Forget(Scope scope, Alloca variable) {
      this.slot = scope.plan.slotOf(variable);
      this.undef = scope.machine.geometry().undef(variable.allocatedType(), variable);
    }

    @Override
    void execute(VirtualFrame frame) {
      frame.setObject(slot, undef);
    }
  }

  /** An {@code alloca} of the entry block, whose object the function releases as it ends. */
  static final class Allocate extends Statement {
    private final CallStack stack;
    private final Alloca alloca;
    private final long size;
    private final long alignment;
    private final boolean startsDead;
    private final int slot;

    Allocate(Scope scope, Alloca alloca) {
      this.stack = scope.machine.stack();
      this.alloca = alloca;
      this.size =
          Evaluator.sizeOf(
              alloca, ((IntConstant) alloca.count()).value(), scope.machine.geometry());
      this.alignment = alloca.alignment();
      this.startsDead = Evaluator.startsDead(alloca);
      this.slot = scope.plan.slotOf(alloca);
    }

    @Override
    void execute(VirtualFrame frame) {
      Allocation object = stack.allocate(size, alignment, alloca, startsDead);

      frame.setObject(slot, object.start());
    }
  }

  static final class Lifetime extends Statement {
    private final Call marker;
    private final boolean starts;
    private final Operand object;

    Lifetime(Scope scope, Call marker) {
      this.marker = marker;
      this.starts = marker.intrinsic() == Intrinsic.LIFETIME_START;
      this.object = scope.operand(marker.arguments().getLast());
    }

    @Override
    void execute(VirtualFrame frame) {
      if (object.read(frame) instanceof Pointer pointer
          && pointer.object().kind() == Allocation.Kind.STACK
          && !pointer.object().isReleased()) {
        if (starts) {
          pointer.object().startLifetime();
        } else {
          pointer.object().endLifetime(marker);
        }
      }
    }
  }

  static final class StartVarArgs extends Statement {
    private final Machine machine;
    private final Call call;
    private final Operand list;
    private final int areaSlot;
    private final VarArgs layout;

    StartVarArgs(Scope scope, Call call) {
      this.machine = scope.machine;
      this.call = call;
      this.layout = new VarArgs(machine);
      this.list = scope.operand(call.argument(0));
      this.areaSlot = scope.plan.slotOf(FunctionPlan.Extra.VARIADIC_AREA);
    }

    @Override
    void execute(VirtualFrame frame) {
      if (areaSlot < 0) {
        throw Fault.undefined(Violation.BAD_CALL, "va_start in a function that is not variadic");
      }
      start(list.read(frame), frame.getObject(areaSlot));
    }

    @TruffleBoundary
    private void start(Object place, Object area) {
      machine.setCurrent(call);
      layout.start((Pointer) machine.choices().require(place, "the va_list"), (Pointer) area);
    }
  }

  /** Takes what the {@code invoke} left for it. */
  static final class Land extends Statement {
    private final Slot output;
    private final int exceptionSlot;

    Land(Scope scope, LandingPad pad) {
      this.output = scope.slot(pad);
      this.exceptionSlot = scope.plan.slotOf(FunctionPlan.Extra.EXCEPTION);
    }

    @Override
    void execute(VirtualFrame frame) {
      output.write(frame, frame.getObject(exceptionSlot));
    }
  }

  static final class Trace extends Statement {
    private final Tracer tracer;
    private final Instruction instruction;
    private final @Nullable Value shown;
    private final @Nullable Operand operand;

    Trace(Scope scope, Tracer tracer, Instruction instruction, @Nullable Value shown) {
      this.tracer = tracer;
      this.instruction = instruction;
      this.shown = shown;
      this.operand = shown == null ? null : scope.operand(shown);
    }

    @Override
    void execute(VirtualFrame frame) {
      tell(operand == null ? Values.VOID : operand.read(frame));
    }

    @TruffleBoundary
    private void tell(Object value) {
      tracer.trace(instruction, shown, value);
    }
  }

  /** Gives a debugger a place to stop before a terminator. */
  static final class Marker extends Statement {
    @Override
    void execute(VirtualFrame frame) {}
  }
}
