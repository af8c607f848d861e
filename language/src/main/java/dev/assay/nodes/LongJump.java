package dev.assay.nodes;

import com.oracle.truffle.api.nodes.ControlFlowException;
import dev.assay.ir.Type;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@code longjmp} on its way to the function that called {@code setjmp}. */
final class LongJump extends ControlFlowException {
  private static final long serialVersionUID = 1L;

  final transient SetJump.Point point;
  final long result;

  private LongJump(SetJump.Point point, long result) {
    this.point = point;
    this.result = result;
  }

  static boolean isRoutine(ExternalCall call) {
    return Set.of("longjmp", "_longjmp", "siglongjmp", "__longjmp_chk").contains(call.name())
        && call.argumentTypes().equals(List.of(Type.PTR, Type.I32));
  }

  /**
   * {@code outside} takes a buffer that the run did not set, as a function on its own may be given.
   */
  static Object call(Machine machine, @Nullable Builtin outside, Object[] arguments) {
    Object token =
        machine
            .memory()
            .load((Pointer) machine.choices().require(arguments[0], "the jmp_buf"), Type.PTR, 1);
    long result = (Long) machine.choices().require(arguments[1], "the value of longjmp");
    if (!(token instanceof Pointer pointer
        && pointer.object().origin() instanceof SetJump.Point point)) {
      if (outside == null) {
        throw Fault.undefined(
            Violation.LIBRARY, "longjmp through a buffer that setjmp did not set");
      }
      return outside.call(arguments);
    }
    throw point.activation().ended
        ? Fault.undefined(Violation.LIBRARY, "longjmp to a function that has returned")
        : new LongJump(point, result == 0 ? 1 : result);
  }
}
