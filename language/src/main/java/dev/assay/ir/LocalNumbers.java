package dev.assay.ir;

/** The numbers that the text gives to the unnamed arguments, blocks and results of a function. */
public final class LocalNumbers {
  private final int[] values;
  private final int[] blocks;

  public LocalNumbers(Function function) {
    values = new int[function.valueIdLimit()];
    blocks = new int[function.blockIdLimit()];
    int next = 0;
    for (Argument argument : function.arguments()) {
      values[argument.id()] = argument.name().isEmpty() ? next++ : -1;
    }
    for (BasicBlock block : function.blocks()) {
      blocks[block.id()] = block.name().isEmpty() ? next++ : -1;
      for (Instruction instruction : block) {
        values[instruction.id()] =
            instruction.name().isEmpty() && !instruction.type().isVoid() ? next++ : -1;
      }
    }
  }

  /** What follows the {@code %}: the value's name or number. */
  public String nameOf(LocalValue value) {
    return value.name().isEmpty()
        ? Integer.toString(values[value.id()])
        : Names.identifier(value.name());
  }

  /** What follows the {@code %}: the block's name or number. */
  public String nameOf(BasicBlock block) {
    return block.name().isEmpty()
        ? Integer.toString(blocks[block.id()])
        : Names.identifier(block.name());
  }
}
