package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.Instruction;
import dev.assay.nodes.fast.Bail;
import dev.assay.nodes.fast.FastNode;
import dev.assay.nodes.fast.NarrowNode;
import dev.assay.nodes.fast.Slot;
import dev.assay.specialize.Checkpoint;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A statement that neither calls nor transfers control: its fast tree, and its full meaning for
 * when that bails.
 */
final class Computation extends Statement {
  /**
   * A bail costs the interpreter an exception, and tends to come again, so this many runs skip the
   * tree.
   */
  private static final int PAUSE = 16;

  private final Scope scope;
  private final Instruction root;
  private final @Nullable FastNode fast;
  private final @Nullable NarrowNode narrow;
  private final @Nullable Slot output;
  private final int slot;
  @CompilationFinal private @Nullable Fallback fallback;
  private int paused;
  private @Nullable Supplier<Object> primed;

  Computation(Scope scope, Instruction root) {
    this.scope = scope;
    this.root = root;
    this.fast = scope.plan.statements().takesExpressions(root) ? scope.trees.build(root) : null;
    this.narrow = fast instanceof NarrowNode tree ? tree : null;
    this.output = scope.output(root);
    this.slot = output == null ? -1 : output.index();
  }

  @Override
  void execute(VirtualFrame frame) {
    if (fast != null && !isPaused()) {
      try {
        if (narrow != null) {
          frame.setLong(slot, narrow.read(frame));
        } else {
          fast.run(frame, slot);
        }
        return;
      } catch (Bail _) {
        pause();
      }
    }
    Object value = inFull(frame);
    if (output != null) {
      Checkpoint.reach(Checkpoint.Sequel.DONE, value);
      output.write(frame, value);
    }
  }

  @Override
  void prime(Supplier<Object> outcome) {
    primed = outcome;
    paused = 1;
  }

  /** The narrow condition of a branch or switch. */
  long steer(VirtualFrame frame) {
    if (narrow != null && !isPaused()) {
      try {
        return narrow.read(frame);
      } catch (Bail _) {
        pause();
      }
    }
    return (Long) inFull(frame);
  }

  Object inFull(VirtualFrame frame) {
    if (fallback == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      fallback = new Fallback(scope, root);
    }
    if (CompilerDirectives.inInterpreter() && paused > 0) {
      paused--;
    }
    if (CompilerDirectives.inInterpreter() && primed != null) {
      Supplier<Object> outcome = primed;
      primed = null;
      return outcome.get();
    }
    return fallback.evaluate(frame);
  }

  private boolean isPaused() {
    return CompilerDirectives.inInterpreter() && paused > 0;
  }

  private void pause() {
    if (CompilerDirectives.inInterpreter()) {
      paused = PAUSE;
    }
  }
}
