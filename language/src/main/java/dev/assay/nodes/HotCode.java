package dev.assay.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.Node;
import dev.assay.nodes.bytecode.Resumption;
import org.jspecify.annotations.Nullable;

/** A place in a function from which compiled code can take over from the interpreter. */
abstract class HotCode extends Node implements Heat {
  /** For a loop's header: the activation's clock when the loop was last entered. */
  long enteredAt;

  /** Whether to try compiled code. It may compile some now, to suit what the frame holds. */
  abstract boolean isReady(VirtualFrame frame);

  /** Runs compiled code; null if there is none that fits the frame. */
  abstract @Nullable Resumption tryCompiled(VirtualFrame frame);

  /** The code that gave the last resumption, which this may have passed control to. */
  Heat last() {
    return this;
  }
}
