package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.ir.Constant;
import dev.assay.nodes.fast.LazyObjectNode;
import dev.assay.nodes.fast.Slot;
import dev.assay.runtime.Program;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/**
 * Reads any value in its boxed form. A constant is evaluated when first read, as that may fault.
 */
final class Operand {
  private final Program program;
  private final @Nullable Slot slot;
  private final @Nullable Constant constant;
  private final @Nullable LazyObjectNode object;
  @CompilationFinal private @Nullable Object value;

  Operand(
      Program program,
      @Nullable Slot slot,
      @Nullable Constant constant,
      @Nullable LazyObjectNode object) {
    this.object = object;
    this.program = program;
    this.slot = slot;
    this.constant = constant;
  }

  Object read(VirtualFrame frame) {
    if (slot != null) {
      return slot.read(frame);
    }
    if (object != null) {
      return object.compute(frame);
    }
    if (value == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      value = constant == null ? Values.VOID : program.valueOf(constant);
    }
    return value;
  }

  @ExplodeLoop
  static Object[] readAll(Operand[] operands, VirtualFrame frame) {
    Object[] values = new Object[operands.length];
    for (int i = 0; i < operands.length; i++) {
      values[i] = operands[i].read(frame);
    }
    return values;
  }
}
