package dev.assay.ir;

import java.util.List;
import java.util.stream.Collectors;

/** One attribute of a function, parameter or result. {@code toString} gives its spelling. */
public sealed interface Attribute {
  AttributeKind kind();

  /** One that is only a keyword, such as {@code noundef}. */
  record Flag(AttributeKind kind) implements Attribute {
    @Override
    public String toString() {
      return kind.keyword();
    }
  }

  /**
   * {@code align}, {@code alignstack}, {@code dereferenceable} and its kin, or the mask of {@code
   * nofpclass}.
   */
  record Numeric(AttributeKind kind, long value) implements Attribute {
    @Override
    public String toString() {
      if (kind == AttributeKind.ALIGN) {
        return "align " + value;
      }
      return kind.keyword()
          + "("
          + (kind == AttributeKind.NOFPCLASS
              ? FloatClassKeyword.spell(value)
              : Long.toUnsignedString(value))
          + ")";
    }
  }

  /** One that names a type, such as {@code byval(%pair)}. */
  record Typed(AttributeKind kind, Type type) implements Attribute {
    @Override
    public String toString() {
      return kind.keyword() + "(" + type + ")";
    }
  }

  /** {@code range(i32 0, 10)}. */
  record Range(IntRange range) implements Attribute {
    @Override
    public AttributeKind kind() {
      return AttributeKind.RANGE;
    }

    @Override
    public String toString() {
      return "range(i"
          + range.lower().width()
          + " "
          + range.lower().signedValue()
          + ", "
          + range.upper().signedValue()
          + ")";
    }
  }

  /** {@code memory(...)}. */
  record Memory(MemoryEffects effects) implements Attribute {
    @Override
    public AttributeKind kind() {
      return AttributeKind.MEMORY;
    }

    @Override
    public String toString() {
      return effects.toString();
    }
  }

  /** {@code captures(...)}. */
  record Capture(Captures captures) implements Attribute {
    @Override
    public AttributeKind kind() {
      return AttributeKind.CAPTURES;
    }

    @Override
    public String toString() {
      return captures.toString();
    }
  }

  /** {@code initializes((0, 4), (8, 12))}. */
  record Initializes(List<ByteRange> ranges) implements Attribute {
    public Initializes {
      ranges = List.copyOf(ranges);
    }

    @Override
    public AttributeKind kind() {
      return AttributeKind.INITIALIZES;
    }

    @Override
    public String toString() {
      return ranges.stream()
          .map(ByteRange::toString)
          .collect(Collectors.joining(", ", "initializes(", ")"));
    }
  }

  /** One whose arguments are kept as they are spelled, such as {@code allocsize(0,1)}. */
  record Verbatim(AttributeKind kind, List<String> arguments) implements Attribute {
    public Verbatim {
      arguments = List.copyOf(arguments);
    }

    @Override
    public String toString() {
      return arguments.isEmpty()
          ? kind.keyword()
          : kind.keyword() + "(" + String.join(",", arguments) + ")";
    }
  }

  /** {@code "key"="value"}. */
  record Text(String key, String value) implements Attribute {
    @Override
    public AttributeKind kind() {
      return AttributeKind.STRING;
    }

    @Override
    public String toString() {
      return value.isEmpty() ? Names.quoted(key) : Names.quoted(key) + "=" + Names.quoted(value);
    }
  }
}
