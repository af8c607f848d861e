package dev.assay.fuzz.generate;

import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** The place where code is being added, and what is known to be usable there. */
final class Site {
  /** Memory that may be accessed, aligned for any scalar that fits it. */
  record Region(Value base, int bytes, boolean writable) {}

  /** The greatest value that a counter can have. */
  static final int COUNTER_LIMIT = 15;

  /** The greatest count that one loop leaves for another. */
  static final int COUNT_LIMIT = 7;

  final Dice dice;
  final Style style;
  final List<Value> values = new ArrayList<>();
  final List<Alloca> variables = new ArrayList<>();
  final List<Region> regions = new ArrayList<>();

  /** Integers from 0 to {@link #COUNTER_LIMIT}. */
  final List<Value> counters = new ArrayList<>();

  /** Integers that a branch has shown to be greater than 0, so that they are safe to divide by. */
  final List<Value> positives = new ArrayList<>();

  /** Integers from 0 to {@link #COUNT_LIMIT} that earlier loops have worked out. */
  final List<Value> counts = new ArrayList<>();

  Builder at;

  Site(Dice dice, Style style, Builder at) {
    this.dice = dice;
    this.style = style;
    this.at = at;
  }

  /** Adds code that does not dominate what follows, and forgets what it made usable. */
  void nested(Runnable code) {
    List<List<?>> scopes = List.of(values, regions, counters, positives, counts);
    int[] sizes = scopes.stream().mapToInt(List::size).toArray();
    code.run();
    for (int i = 0; i < sizes.length; i++) {
      scopes.get(i).subList(sizes[i], scopes.get(i).size()).clear();
    }
  }

  Value offer(Value value) {
    values.add(value);
    return value;
  }

  BasicBlock newBlock(String name) {
    return at.block().function().appendBlock(name);
  }

  void enter(BasicBlock block) {
    block.function().moveToEnd(block);
    at = Builder.atEnd(block);
  }

  Alloca allocate(Type type) {
    BasicBlock entry = at.block().function().entry();
    return entry.prepend(new Alloca(type, Constants.i32(1), 8, 0));
  }

  Value read(Alloca variable) {
    return at.load(variable.allocatedType(), variable, variable.alignment());
  }

  void write(Alloca variable, Value value) {
    at.store(value, variable, variable.alignment());
  }

  Type anyType() {
    return dice.pick(style.types());
  }
}
