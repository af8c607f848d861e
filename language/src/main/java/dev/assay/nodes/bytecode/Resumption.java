package dev.assay.nodes.bytecode;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the interpreter goes on after compiled code.
 *
 * @param planned whether the code ends here, as opposed to having met something unexpected
 * @param outcome of the statement's call or computation, if that has been made already
 */
public record Resumption(
    int block, int statement, boolean planned, @Nullable Supplier<Object> outcome) {
  /** As the statement, for the start of a block that has yet to pay its fuel. */
  public static final int BEFORE_BLOCK = -1;
}
