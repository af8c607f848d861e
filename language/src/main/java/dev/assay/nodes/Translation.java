package dev.assay.nodes;

import dev.assay.ir.BasicBlock;
import org.jspecify.annotations.Nullable;

/**
 * An attempt to turn hot code into a JVM method.
 *
 * @param start the block in which the method begins
 * @param bytes the length of its bytecode
 * @param failure why there is no method, if there is none; the code is then interpreted
 */
public record Translation(BasicBlock start, int blocks, int bytes, @Nullable String failure) {
  @Override
  public String toString() {
    return start.function().reference()
        + " from "
        + start
        + ": "
        + (failure != null
            ? "left to the interpreter: " + failure
            : blocks + (blocks == 1 ? " block, " : " blocks, ") + bytes + " bytes");
  }
}
