package dev.assay.ir;

/**
 * Keeps {@code Instruction.order} growing along each block, so that comparing two instructions only
 * reads. When a gap fills up, a few followers are spread out (Dietz and Sleator's list labelling).
 */
final class InstructionOrder {
  private static final long GAP = 1L << 24;

  private InstructionOrder() {}

  /** Numbers an instruction that has just been linked in. */
  static void assign(Instruction added) {
    Instruction previous = added.previous;
    Instruction next = added.next;
    if (previous == null) {
      added.order = next == null ? 0 : next.order - GAP;
      return;
    }
    long base = previous.order;
    long count = 2;
    while (next != null && next.order - base <= count * count) {
      next = next.next;
      count++;
    }
    long step = next == null ? GAP : (next.order - base) / count;
    for (Instruction moved = added; moved != next && moved != null; moved = moved.next) {
      base += step;
      moved.order = base;
    }
  }
}
