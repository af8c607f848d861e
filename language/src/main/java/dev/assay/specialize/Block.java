package dev.assay.specialize;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A basic block of the generated method. */
public final class Block {
  /** The value may be the {@link Bits} that the target is to have. */
  public record Move(Variable target, Term value) {}

  /** How a block ends. */
  sealed interface End {
    List<Block> targets();

    List<Term> operands();
  }

  /** The moves happen at once. */
  record Jump(Block target, List<Move> moves) implements End {
    @Override
    public List<Block> targets() {
      return List.of(target);
    }

    @Override
    public List<Term> operands() {
      return List.of();
    }
  }

  record Fork(java.lang.classfile.Opcode test, List<Term> operands, Block yes, Block no)
      implements End {
    @Override
    public List<Block> targets() {
      return List.of(yes, no);
    }
  }

  /** Goes to the target with this index. */
  record Choice(Term index, List<Block> targets) implements End {
    @Override
    public List<Term> operands() {
      return List.of(index);
    }
  }

  record Result(Term value) implements End {
    @Override
    public List<Block> targets() {
      return List.of();
    }

    @Override
    public List<Term> operands() {
      return List.of(value);
    }
  }

  final List<Operation> operations = new ArrayList<>(2);

  /** Whether its size matters more than its speed. */
  final boolean rare;

  private @Nullable End end;

  Block(boolean rare) {
    this.rare = rare;
  }

  public void jump(Block target, List<Move> moves) {
    end = new Jump(target, moves);
  }

  public void choose(Term index, List<Block> targets) {
    end = new Choice(index, targets);
  }

  /** Returns a long, or an int as one, from the method. */
  public void finish(Term value) {
    end = new Result(value);
  }

  void end(End how) {
    end = how;
  }

  End end() {
    return Objects.requireNonNull(end);
  }

  Term add(Operation operation) {
    operations.add(operation);
    return operation;
  }
}
