package dev.assay.validate.input;

import dev.assay.ir.Instruction;

/** Two addresses in input objects that one instruction compared or subtracted in a run. */
public final class Meeting {
  private final Instruction instruction;
  private final long left;
  private final long right;
  private long leftStep;
  private long rightStep;
  private int turns = 1;

  Meeting(Instruction instruction, long left, long right) {
    this.instruction = instruction;
    this.left = left;
    this.right = right;
  }

  Instruction instruction() {
    return instruction;
  }

  /** As it was the first time. */
  long left() {
    return left;
  }

  long right() {
    return right;
  }

  void again(long nextLeft, long nextRight) {
    if (turns == 1) {
      leftStep = nextLeft - left;
      rightStep = nextRight - right;
    }
    if (nextLeft == left + turns * leftStep && nextRight == right + turns * rightStep) {
      turns++;
    }
  }

  /**
   * How far the left address has gained on the right one in each of several turns, as a pointer
   * does on the end that it walks to; otherwise zero.
   */
  long stride() {
    return turns > 2 && (leftStep == 0 || rightStep == 0) ? leftStep - rightStep : 0;
  }
}
