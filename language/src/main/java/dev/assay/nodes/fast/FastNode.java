package dev.assay.nodes.fast;

import com.oracle.truffle.api.frame.VirtualFrame;

/**
 * A tree is plain objects with final fields, which partial evaluation folds as it does Truffle
 * nodes.
 */
public abstract class FastNode extends Speculation {
  FastNode() {}

  /** Evaluates the tree, and puts its value, if it has one, in the slot. */
  public abstract void run(VirtualFrame frame, int slot);
}
