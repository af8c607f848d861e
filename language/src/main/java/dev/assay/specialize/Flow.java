package dev.assay.specialize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The body of a generated method. An operation's result and a variable that is not lasting may be
 * used only in blocks that were made later.
 */
public final class Flow {
  private final List<Block> usual = new ArrayList<>();
  private final List<Block> rare = new ArrayList<>();
  private final Map<Block, Block> before = new HashMap<>();
  private final List<Variable> parameters;
  private final Variable thrown = Variable.lasting(Object.class);

  /** The first block that is made is the entry. */
  public Flow(List<Class<?>> parameterTypes) {
    this.parameters = parameterTypes.stream().map(Variable::lasting).toList();
  }

  public List<Variable> parameters() {
    return parameters;
  }

  /** What was thrown, once control has gone to a handler. */
  public Variable thrown() {
    return thrown;
  }

  public Block newBlock() {
    usual.add(new Block(false));
    return usual.getLast();
  }

  /** A block that is laid out after the others, and may read only lasting variables. */
  public Block newRareBlock() {
    rare.add(new Block(true));
    return rare.getLast();
  }

  /** A rare block that falls through to another, unless some other block does already. */
  public Block newRareBlockBefore(Block next) {
    Block block = new Block(true);
    if (before.putIfAbsent(next, block) != null) {
      rare.add(block);
    }
    return block;
  }

  List<Block> blocks() {
    List<Block> all = new ArrayList<>(usual);
    for (Block last : rare) {
      all.addAll(Stream.iterate(last, Objects::nonNull, before::get).toList().reversed());
    }
    return all;
  }
}
