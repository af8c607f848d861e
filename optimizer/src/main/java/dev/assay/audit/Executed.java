package dev.assay.audit;

import dev.assay.exec.Profile;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import java.util.function.ObjLongConsumer;

/** How often the parts of one function's body ran. */
public interface Executed {
  long count(BasicBlock block);

  long count(BasicBlock from, BasicBlock to);

  /** Gives instructions with their counts. If every call returned, those are their blocks'. */
  default void forEach(Function body, ObjLongConsumer<Instruction> action) {
    body.instructions()
        .forEach(instruction -> action.accept(instruction, count(instruction.block())));
  }

  static Executed in(Profile profile) {
    return new Executed() {
      @Override
      public long count(BasicBlock block) {
        return profile.count(block);
      }

      @Override
      public long count(BasicBlock from, BasicBlock to) {
        return profile.count(from, to);
      }

      @Override
      public void forEach(Function body, ObjLongConsumer<Instruction> action) {
        profile.forEach(body, action);
      }
    };
  }
}
