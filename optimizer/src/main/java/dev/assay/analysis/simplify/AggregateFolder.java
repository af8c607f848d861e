package dev.assay.analysis.simplify;

import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.ShuffleVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds the instructions that take constant vectors and aggregates apart or put them together. */
final class AggregateFolder {
  private AggregateFolder() {}

  static @Nullable Constant fold(Instruction instruction, List<Constant> operands) {
    Constant whole = operands.getFirst();
    if (instruction instanceof ShuffleVector shuffle) {
      int width = whole.type().lanes();
      return ConstantFolder.build(
          shuffle.type(),
          lane -> {
            int source = shuffle.maskAt(lane);
            return source < 0
                ? Constants.poison(shuffle.type().scalar())
                : operands.get(source / width).element(source % width);
          });
    }
    if (instruction instanceof ExtractValue extract) {
      Constant part = whole;
      for (int index : extract.indices()) {
        part = part == null ? null : part.element(index);
      }
      return part;
    }
    if (instruction instanceof InsertValue insert) {
      return replace(whole, insert.indices(), operands.get(1));
    }
    if (!(operands.getLast() instanceof IntConstant index) || whole.type().isScalable()) {
      return null;
    }
    int lane = (int) index.value().limited(whole.type().lanes());
    if (lane == whole.type().lanes()) {
      return Constants.poison(instruction.type());
    }
    return instruction instanceof ExtractElement
        ? whole.element(lane)
        : replace(whole, List.of(lane), operands.get(1));
  }

  private static @Nullable Constant replace(
      @Nullable Constant whole, List<Integer> path, Constant part) {
    if (whole == null || path.isEmpty()) {
      return whole == null ? null : part;
    }
    return ConstantFolder.build(
        whole.type(),
        index ->
            index == path.getFirst()
                ? replace(whole.element(index), path.subList(1, path.size()), part)
                : whole.element(index));
  }
}
