package dev.assay.runtime;

/**
 * Whether a call that unwinds to one landing pad is in progress, so that a {@code throw} can look
 * for its handler before any frame is left. Entering or leaving twice is the same as once, since
 * specialized code may have its work done again.
 */
public final class Handler {
  private static final int IDLE = Integer.MAX_VALUE;

  private final CallStack stack;

  /** The call depth of the outermost such call. Generated code must be able to see it. */
  int outermost = IDLE;

  public Handler(CallStack stack) {
    this.stack = stack;
  }

  public void enter() {
    outermost = Math.min(outermost, stack.depth());
  }

  public void leave() {
    if (stack.depth() <= outermost) {
      outermost = IDLE;
    }
  }

  public boolean isActive() {
    return outermost != IDLE;
  }
}
