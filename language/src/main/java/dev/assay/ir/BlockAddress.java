package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code blockaddress}. It names its block by a label that copies of the function share, so it
 * outlives {@link Function#restore}; {@link Function#blockAt} finds the block in any copy.
 */
public record BlockAddress(Function function, int label) implements Constant {
  @Override
  public Type type() {
    return function.type();
  }

  /** The block in the function itself, or null if it was erased. */
  public @Nullable BasicBlock block() {
    return function.blockAt(this);
  }

  @Override
  public List<Constant> parts() {
    return List.of(function);
  }

  @Override
  public Constant withParts(List<Constant> parts) {
    return new BlockAddress((Function) parts.getFirst(), label);
  }

  @Override
  public String toString() {
    return IrWriter.typed(this);
  }
}
