package dev.assay.nodes;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.ir.Call;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import org.jspecify.annotations.Nullable;

/** {@code setjmp}: puts in the buffer a pointer to a record of where the function is. */
final class SetJump extends Statement {
  /** One call of a function that uses {@code setjmp}. */
  static final class Activation {
    boolean ended;
  }

  /** {@code slots} has null for each slot that held nothing. */
  @SuppressWarnings("ArrayRecordComponent")
  record Point(SetJump statement, Activation activation, @Nullable Object[] slots, long stackMark) {
    @Override
    public String toString() {
      return "saved by setjmp";
    }
  }

  private final Machine machine;
  private final Call call;
  private final Operand buffer;
  private final @Nullable Slot output;
  private final int activationSlot;
  private final int frameSize;

  SetJump(Scope scope, Call call) {
    this.machine = scope.machine;
    this.call = call;
    this.buffer = scope.operand(call.argument(0));
    this.output =
        call.type() instanceof IntType integer && integer.bits() <= Long.SIZE
            ? scope.slot(call)
            : null;
    this.activationSlot = scope.plan.slotOf(FunctionPlan.Extra.ACTIVATION);
    this.frameSize = scope.plan.frameSize();
  }

  Call call() {
    return call;
  }

  @Override
  @ExplodeLoop
  void execute(VirtualFrame frame) {
    if (output == null) {
      throw Fault.undefined(Violation.BAD_CALL, "setjmp must return an integer");
    }
    @Nullable Object[] slots = new Object[frameSize];
    for (int i = 0; i < frameSize; i++) {
      slots[i] =
          frame.isLong(i)
              ? (Object) frame.getLong(i)
              : frame.isObject(i) ? frame.getObject(i) : null;
    }
    save(
        buffer.read(frame),
        new Point(
            this, (Activation) frame.getObject(activationSlot), slots, machine.stack().mark()));
    output.write(frame, 0L);
  }

  @TruffleBoundary
  private void save(Object place, Point point) {
    machine.setCurrent(call);
    Pointer token = new Allocation(Allocation.Kind.LIBRARY, 1, 0, point).start();
    machine
        .memory()
        .store((Pointer) machine.choices().require(place, "the jmp_buf"), Type.PTR, token, 1);
  }

  /** Returns a second time. */
  void resume(VirtualFrame frame, Point point, long result) {
    for (int i = 0; i < frameSize; i++) {
      Object held = point.slots()[i];
      if (held instanceof Long bits) {
        frame.setLong(i, bits);
      } else if (held != null) {
        frame.setObject(i, held);
      }
    }
    machine.stack().restore(point.stackMark(), call);
    requireNonNull(output).write(frame, result);
  }
}
