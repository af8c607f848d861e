package dev.assay.cost;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives the machine operations that an instruction is expected to become. */
interface Bill {
  /** Charges work to {@code block}, or with null to the block of the instruction being selected. */
  void add(@Nullable BasicBlock block, ContextRule rule, List<Charge> work);

  /**
   * Notes an operand that cannot be an immediate, so that a constant costs what it takes to load.
   */
  default void needsRegister(Value operand) {}

  /** Notes that the instruction has no register: its users compute it from its operands. */
  default void foldsIntoUsers() {}

  /** Notes that the instruction overwrites the registers that calls do not preserve. */
  default void callsOut() {}
}
