package dev.assay.nodes.fast;

import dev.assay.ir.Instruction;

/** Hears the operands of comparisons, which tell what inputs would go the other way. */
@FunctionalInterface
public interface ComparisonListener {
  /**
   * The plain, narrow operands of a scalar {@code icmp} or {@code fcmp}, or of a {@code sub} of two
   * addresses, or twice the condition of a {@code switch}. A pointer is given as its address.
   * Comparisons near poison or undef may go unreported.
   */
  void compared(Instruction instruction, long left, long right);
}
