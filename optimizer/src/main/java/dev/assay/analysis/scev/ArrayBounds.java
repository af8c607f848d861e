package dev.assay.analysis.scev;

import dev.assay.ir.Alloca;
import dev.assay.ir.ArrayType;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Gep;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;

/**
 * Bounds a loop by the arrays that it indexes. This is for guesses only: an index may pass its
 * array's type.
 */
public final class ArrayBounds {
  private static final int MAX_BLOCKS = 16;

  private ArrayBounds() {}

  /** The iterations after which an access would run off its array; infinite if none is seen. */
  public static double iterations(Loop loop, ScalarEvolution evolution) {
    double least = Double.POSITIVE_INFINITY;
    for (BasicBlock block : loop.blocks().subList(0, Math.min(MAX_BLOCKS, loop.blocks().size()))) {
      for (Instruction instruction : block) {
        if (instruction instanceof MemoryAccess access
            && evolution.of(access.pointer()) instanceof Scev.AddRec address
            && address.loop() == loop
            && address.step() instanceof Scev.Const step
            && !step.isZero()) {
          least =
              Math.min(
                  least,
                  bytes(access.pointer(), address, evolution.layout())
                      / step.value().signedValue().abs().doubleValue());
        }
      }
    }
    return Math.max(1, least);
  }

  private static double bytes(Value pointer, Scev address, DataLayout layout) {
    Value object = Algebra.base(address) instanceof Scev.Unknown leaf ? leaf.value() : pointer;
    Type type =
        pointer instanceof Gep gep
                && gep.indices().size() == 2
                && gep.sourceType() instanceof ArrayType array
            ? array
            : object instanceof Alloca slot && slot.isStatic()
                ? slot.allocatedType()
                : object instanceof GlobalVariable global ? global.valueType() : null;
    // An array of one element or none stands for a longer one at the end of a struct.
    return type instanceof ArrayType array && array.length() > 1
        ? (double) layout.allocSize(array)
        : Double.POSITIVE_INFINITY;
  }
}
