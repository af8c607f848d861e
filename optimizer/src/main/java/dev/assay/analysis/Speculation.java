package dev.assay.analysis;

import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Gep;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Linkage;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Whether an instruction may run where it did not before. The answers hold anywhere that its
 * operands are available, once the attributes and metadata that make poison undefined are dropped.
 * Whether a load would still see the same bytes is a question for {@link Aliasing}.
 */
public final class Speculation {
  public static final Analysis<Speculation> ANALYSIS =
      Analysis.ofCode("speculation", analyses -> new Speculation(analyses.function()));

  private static final int MAX_DEPTH = 16;
  private static final List<AttributeKind> SANITIZERS =
      List.of(
          AttributeKind.SANITIZE_ADDRESS,
          AttributeKind.SANITIZE_HWADDRESS,
          AttributeKind.SANITIZE_THREAD);

  private final Function function;
  private final DataLayout layout;
  private @Nullable Boolean mayFree;

  public Speculation(Function function) {
    this.function = function;
    this.layout = function.module().layout();
  }

  public boolean isSafe(Instruction instruction) {
    if (instruction instanceof Load load) {
      return load.isSimple() && canLoad(load.pointer(), load.type(), load.alignment());
    }
    Effects effects = Effects.of(instruction);
    return effects.isPure() && !effects.mayTrap();
  }

  /** Whether a load of {@code type} through a pointer is sure not to be undefined behaviour. */
  public boolean canLoad(Value pointer, Type type, long alignment) {
    return !type.isScalable()
        && isDereferenceable(pointer, layout.storeSize(type), alignment)
        && Lists.noneMatch(SANITIZERS, function::has);
  }

  /**
   * Whether {@code size} bytes at a pointer can be read throughout the function, and are aligned.
   */
  public boolean isDereferenceable(Value pointer, long size, long alignment) {
    Value base = pointer;
    long offset = 0;
    for (int depth = 0; base instanceof Gep gep; depth++) {
      OptionalLong step = gep.constantOffset(layout);
      if (depth == MAX_DEPTH
          || step.isEmpty()
          || gep.type() instanceof VectorType
          || !onlyAdvances(gep)) {
        return false;
      }
      offset += step.getAsLong();
      base = gep.base();
    }
    return offset >= 0
        && offset % alignment == 0
        && offset <= bytesAt(base) - size
        && BitFacts.declaredAlignment(base, layout) >= alignment;
  }

  /** Going out of bounds and coming back is poison, so every index must be small and positive. */
  private static boolean onlyAdvances(Gep gep) {
    for (Value index : gep.indices()) {
      if (!(index instanceof IntConstant constant)
          || constant.value().isNegative()
          || !constant.value().fitsUnsigned(24)) {
        return false;
      }
    }
    return true;
  }

  private long bytesAt(Value object) {
    if (object instanceof Alloca alloca) {
      return alloca.isStatic() ? alloca.size(layout).orElse(0) : 0;
    }
    if (object instanceof GlobalVariable variable) {
      return variable.linkage() == Linkage.EXTERN_WEAK ? 0 : sizeOf(variable.valueType());
    }
    if (object instanceof Argument argument) {
      Type copied = argument.attributes().byValueType();
      long bytes = argument.attributes().dereferenceable();
      return copied != null ? sizeOf(copied) : bytes == 0 || mayFree() ? 0 : bytes;
    }
    return 0;
  }

  private long sizeOf(Type type) {
    return type.isSized() && !type.isScalable() ? layout.storeSize(type) : 0;
  }

  /** An attribute speaks of the moment of the call: the memory may be freed afterwards. */
  private boolean mayFree() {
    if (mayFree == null) {
      mayFree =
          !function.has(AttributeKind.NOFREE)
              && Lists.anyMatch(
                  function.instructions(),
                  instruction ->
                      instruction instanceof CallSite call
                          && call.memoryEffects().mayWrite()
                          && !call.has(AttributeKind.NOFREE));
    }
    return mayFree;
  }
}
