package dev.assay.analysis;

import dev.assay.ir.Call;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Value;
import org.jspecify.annotations.Nullable;

/** A view of a call to {@code llvm.memcpy}, {@code llvm.memmove} or {@code llvm.memset}. */
public record MemoryIntrinsic(Call call, boolean isFill) {
  /** The view, or null for any other instruction. */
  public static @Nullable MemoryIntrinsic of(Instruction instruction) {
    return instruction instanceof Call call && call.isCopyOrFill() && call.argumentCount() == 4
        ? new MemoryIntrinsic(call, call.isFill())
        : null;
  }

  public Value destination() {
    return call.argument(0);
  }

  /** The pointer that is copied from, or the byte that fills. */
  public Value source() {
    return call.argument(1);
  }

  /** The number of bytes, or {@link MemoryLocation#UNKNOWN_SIZE}. */
  public long size() {
    return call.argument(2) instanceof IntConstant size && size.value().fitsUnsigned(62)
        ? size.unsignedLong()
        : MemoryLocation.UNKNOWN_SIZE;
  }

  /** That of the destination (argument 0) or the source (argument 1). */
  public long alignment(int argument) {
    return Math.max(1, call.argumentAttributes(argument).alignment());
  }

  public boolean isVolatile() {
    return call.isVolatile();
  }
}
