package dev.assay.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A {@code #dbg_value} or the like. It stands before an instruction but outside the instruction
 * list, and is not a use, so it never changes a decision. It follows {@code replaceAllUsesWith},
 * gets poison when its value is erased, and stays in place when its instruction moves or goes.
 */
public final class DebugRecord {
  /** What follows {@code #dbg_}, with the number of arguments that it takes. */
  public enum Kind {
    VALUE(4),
    DECLARE(4),
    DECLARE_VALUE(4),
    ASSIGN(7),
    LABEL(2);

    private final int arity;

    Kind(int arity) {
      this.arity = arity;
    }

    public int arity() {
      return arity;
    }

    public String keyword() {
      return "dbg_" + name().toLowerCase(Locale.ROOT);
    }
  }

  private final Kind kind;
  private final List<Metadata> arguments;
  @Nullable Instruction owner;

  /**
   * The arguments are as in the text: value, variable and expression first, and the location last.
   */
  public DebugRecord(Kind kind, List<Metadata> arguments) {
    this.kind = kind;
    this.arguments = new ArrayList<>(arguments);
    for (Value value : values()) {
      if (value instanceof LocalValue local) {
        local.addDebugUser(this);
      }
    }
  }

  public Kind kind() {
    return kind;
  }

  public List<Metadata> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  /** All the values that this names. */
  public List<Value> values() {
    List<Value> values = new ArrayList<>(1);
    for (Metadata argument : arguments) {
      values.addAll(Metadata.valuesOf(argument));
    }
    return values;
  }

  public boolean isAttached() {
    return owner != null && owner.isAttached();
  }

  /** The instruction that this stands before. */
  public Instruction instruction() {
    return Objects.requireNonNull(owner, "the record is not attached");
  }

  /** A twin that is not attached, with its values mapped. */
  public DebugRecord copy(UnaryOperator<Value> mapping) {
    return new DebugRecord(
        kind, arguments.stream().map(argument -> Metadata.mapValues(argument, mapping)).toList());
  }

  /**
   * A {@code #dbg_value} that gives this record's variable a value: for promoting its memory to a
   * register.
   */
  public DebugRecord describing(Value value) {
    return new DebugRecord(
        Kind.VALUE,
        List.of(
            new Metadata.OfValue(value), arguments.get(1), arguments.get(2), arguments.getLast()));
  }

  public void replaceValue(Value from, Value to) {
    if (values().contains(from)) {
      arguments.replaceAll(
          argument -> Metadata.mapValues(argument, value -> value.equals(from) ? to : value));
      if (to instanceof LocalValue local) {
        local.addDebugUser(this);
      }
    }
  }

  public void erase() {
    if (owner != null && owner.records != null) {
      owner.records.remove(this);
    }
    owner = null;
  }

  @Override
  public String toString() {
    return IrWriter.describe(this);
  }
}
