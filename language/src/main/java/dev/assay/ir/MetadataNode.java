package dev.assay.ir;

import dev.assay.arith.WideInt;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuple, {@code !{...}}, or a specialized node such as {@code !DILocation(...)}. Nodes can form
 * cycles, so one is made empty and defined once; after that it is immutable. Equality is identity.
 */
public final class MetadataNode implements Metadata {
  private String kind = "";
  private boolean distinct;
  private boolean defined;
  private List<String> fieldNames = List.of();
  private List<Metadata> operands = List.of();

  /** A node that awaits {@link #define}. */
  public MetadataNode() {}

  public static MetadataNode tuple(List<? extends Metadata> operands) {
    return new MetadataNode().define("", false, List.of(), operands);
  }

  /** A specialized node with named fields has one name for each operand; any other has none. */
  public MetadataNode define(
      String kind, boolean distinct, List<String> fieldNames, List<? extends Metadata> operands) {
    if (defined) {
      throw new IllegalStateException("the node is already defined");
    }
    this.kind = kind;
    this.distinct = distinct;
    this.fieldNames = List.copyOf(fieldNames);
    this.operands = List.copyOf(operands);
    defined = true;
    return this;
  }

  /** Such as {@code DILocation}; empty for a tuple. */
  public String kind() {
    return kind;
  }

  public boolean isDistinct() {
    return distinct;
  }

  public List<String> fieldNames() {
    return fieldNames;
  }

  public List<Metadata> operands() {
    return operands;
  }

  /** A named field; {@link Metadata#NULL} if it is not written. */
  public Metadata field(String name) {
    int index = fieldNames.indexOf(name);
    return index < 0 ? NULL : operands.get(index);
  }

  /** A field that is a node, or null. */
  public @Nullable MetadataNode nodeField(String name) {
    return field(name) instanceof MetadataNode node ? node : null;
  }

  /** A field that is a string, or the empty string. */
  public String textField(String name) {
    return field(name) instanceof Quoted quoted ? quoted.value() : "";
  }

  /** The low bits of a field that is a decimal number, or 0. */
  public long numberField(String name) {
    if (field(name) instanceof Literal(String text) && text.matches("-?[0-9]{1,20}")) {
      return new BigInteger(text).longValue();
    }
    return 0;
  }

  /** An operand if there is one and it is a node, otherwise null. */
  public @Nullable MetadataNode nodeAt(int index) {
    return index < operands.size() && operands.get(index) instanceof MetadataNode node
        ? node
        : null;
  }

  /** An operand if there is one and it is a string, otherwise null. */
  public @Nullable String textAt(int index) {
    return index < operands.size() && operands.get(index) instanceof Text text
        ? text.value()
        : null;
  }

  /** An operand if there is one and it is an integer, otherwise null. */
  public @Nullable WideInt intAt(int index) {
    return index < operands.size() && operands.get(index) instanceof OfValue(IntConstant integer)
        ? integer.value()
        : null;
  }

  /** Whether both are one node, or are not distinct and have the same kind and operands. */
  public boolean isSameAs(@Nullable MetadataNode other) {
    return this == other
        || (other != null
            && !distinct
            && !other.distinct
            && kind.equals(other.kind)
            && fieldNames.equals(other.fieldNames)
            && operands.equals(other.operands));
  }

  @Override
  public String toString() {
    return IrWriter.describe(this);
  }
}
