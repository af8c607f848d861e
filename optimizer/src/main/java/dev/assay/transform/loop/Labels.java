package dev.assay.transform.loop;

import dev.assay.ir.Instruction;
import dev.assay.ir.flow.Loop;

/**
 * Names for remarks. An unnamed value's number takes a walk over its function, so it is not given.
 */
public final class Labels {
  private Labels() {}

  public static String of(Loop loop) {
    return loop.header().name().isEmpty() ? "the loop" : loop.toString();
  }

  static String of(Instruction value) {
    return value.name().isEmpty() ? "an unnamed " + value.opcode().keyword() : value.reference();
  }
}
