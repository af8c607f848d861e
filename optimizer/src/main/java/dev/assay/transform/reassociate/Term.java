package dev.assay.transform.reassociate;

import dev.assay.ir.Value;

/** A value in a plan: one that the function has, or one that the plan would compute. */
sealed interface Term {
  /** The depth of the innermost loop in which it may change. */
  int level();

  /** Its place in reverse post-order, or that of its latest operand. */
  int order();

  record Existing(Value value, int level, int order) implements Term {}

  /** The result of a plan's step of that index. */
  record Planned(int index, int level, int order) implements Term {}
}
