package dev.assay.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/** An operand of a metadata node or debug record. */
public sealed interface Metadata
    permits MetadataNode,
        Metadata.Text,
        Metadata.Quoted,
        Metadata.OfValue,
        Metadata.ValueList,
        Metadata.Literal {
  Literal NULL = new Literal("null");

  /** {@code !"text"}. */
  record Text(String value) implements Metadata {}

  /** A string field of a specialized node, which is written without the {@code !}. */
  record Quoted(String value) implements Metadata {}

  /** A value, such as {@code i32 7}. Only in a debug record can it be local. */
  record OfValue(Value value) implements Metadata {}

  /** {@code !DIArgList(...)}. */
  record ValueList(List<Value> values) implements Metadata {
    public ValueList {
      values = List.copyOf(values);
    }
  }

  /**
   * A number, keyword or set of flags in a specialized node, or {@code null}, kept as it is
   * spelled.
   */
  record Literal(String text) implements Metadata {}

  /** The values that {@code metadata} holds directly. */
  static List<Value> valuesOf(Metadata metadata) {
    return switch (metadata) {
      case OfValue one -> List.of(one.value());
      case ValueList list -> list.values();
      case MetadataNode _, Text _, Quoted _, Literal _ -> List.of();
    };
  }

  /** {@code metadata} with the values that it holds directly mapped. */
  static Metadata mapValues(Metadata metadata, UnaryOperator<Value> mapping) {
    return switch (metadata) {
      case OfValue one -> new OfValue(mapping.apply(one.value()));
      case ValueList list -> new ValueList(list.values().stream().map(mapping).toList());
      case MetadataNode _, Text _, Quoted _, Literal _ -> metadata;
    };
  }
}
