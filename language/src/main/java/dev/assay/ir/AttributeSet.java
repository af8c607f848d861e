package dev.assay.ir;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The attributes of one function, parameter or result, in LLVM's order. Immutable. */
public final class AttributeSet {
  public static final AttributeSet EMPTY = new AttributeSet(List.of());

  private final List<Attribute> attributes;
  private final Set<AttributeKind> kinds = EnumSet.noneOf(AttributeKind.class);

  private final MemoryEffects memory;

  /** 0 until it is first needed. */
  private int hash;

  private AttributeSet(List<Attribute> attributes) {
    this.attributes = attributes;
    for (Attribute attribute : attributes) {
      kinds.add(attribute.kind());
    }
    memory =
        get(AttributeKind.MEMORY) instanceof Attribute.Memory stated
            ? stated.effects()
            : MemoryEffects.UNKNOWN;
  }

  /** Of two with the same kind or key, the later counts. */
  public static AttributeSet of(List<? extends Attribute> attributes) {
    if (attributes.size() <= 1) {
      return attributes.isEmpty() ? EMPTY : new AttributeSet(List.copyOf(attributes));
    }
    Set<Attribute> sorted = new TreeSet<>(AttributeSet::compare);
    sorted.addAll(attributes.reversed());
    return new AttributeSet(List.copyOf(sorted));
  }

  private static int compare(Attribute a, Attribute b) {
    return a instanceof Attribute.Text x && b instanceof Attribute.Text y
        ? x.key().compareTo(y.key())
        : a.kind().compareTo(b.kind());
  }

  public List<Attribute> all() {
    return attributes;
  }

  public boolean isEmpty() {
    return attributes.isEmpty();
  }

  public boolean has(AttributeKind kind) {
    return kinds.contains(kind);
  }

  public @Nullable Attribute get(AttributeKind kind) {
    for (int i = has(kind) ? 0 : attributes.size(); i < attributes.size(); i++) {
      if (attributes.get(i).kind() == kind) {
        return attributes.get(i);
      }
    }
    return null;
  }

  /** Adds an attribute that is only a keyword. */
  public AttributeSet with(AttributeKind flag) {
    return with(new Attribute.Flag(flag));
  }

  public AttributeSet with(Attribute added) {
    return withAll(of(List.of(added)));
  }

  /** The union, in which {@code added} decides what both have. */
  public AttributeSet withAll(AttributeSet added) {
    if (isEmpty() || added.isEmpty() || equals(added)) {
      return isEmpty() ? added : this;
    }
    List<Attribute> union = new ArrayList<>(attributes);
    union.addAll(added.attributes);
    return of(union);
  }

  /** What holds when both sets do, as at a call with attributes of its own and of its callee. */
  public AttributeSet and(AttributeSet other) {
    if (isEmpty() || other.isEmpty() || equals(other)) {
      return isEmpty() ? other : this;
    }
    return withAll(
        of(other.attributes.stream().map(added -> both(get(added.kind()), added)).toList()));
  }

  private static Attribute both(@Nullable Attribute first, Attribute second) {
    return switch (first) {
      case Attribute.Numeric(AttributeKind kind, long a)
          when second instanceof Attribute.Numeric(_, long b) ->
          switch (kind) {
            case NOFPCLASS -> new Attribute.Numeric(kind, a | b);
            case ALIGN, DEREFERENCEABLE, DEREFERENCEABLE_OR_NULL ->
                new Attribute.Numeric(kind, Long.compareUnsigned(a, b) > 0 ? a : b);
            default -> second;
          };
      case Attribute.Range(IntRange a) when second instanceof Attribute.Range(IntRange b) ->
          new Attribute.Range(a.narrowedBy(b));
      case Attribute.Memory(MemoryEffects a)
          when second instanceof Attribute.Memory(MemoryEffects b) ->
          new Attribute.Memory(a.intersect(b));
      case Attribute.Capture(Captures a) when second instanceof Attribute.Capture(Captures b) ->
          new Attribute.Capture(new Captures(a.other() & b.other(), a.returned() & b.returned()));
      case null, default -> second;
    };
  }

  public AttributeSet without(AttributeKind kind) {
    return has(kind) ? filter(attribute -> attribute.kind() != kind) : this;
  }

  public AttributeSet filter(Predicate<Attribute> keep) {
    return isEmpty() ? this : of(attributes.stream().filter(keep).toList());
  }

  public boolean isNoUndef() {
    return has(AttributeKind.NOUNDEF);
  }

  public boolean isNonNull() {
    return has(AttributeKind.NONNULL);
  }

  /** In bytes; 0 if not stated. */
  public long alignment() {
    return number(AttributeKind.ALIGN);
  }

  /** In bytes; 0 if not stated. */
  public long dereferenceable() {
    return number(AttributeKind.DEREFERENCEABLE);
  }

  /** In bytes; 0 if not stated. */
  public long dereferenceableOrNull() {
    return number(AttributeKind.DEREFERENCEABLE_OR_NULL);
  }

  /** The {@link dev.assay.arith.FloatClass} masks that {@code nofpclass} rules out. */
  public int noFloatClasses() {
    return (int) number(AttributeKind.NOFPCLASS);
  }

  public @Nullable IntRange range() {
    return get(AttributeKind.RANGE) instanceof Attribute.Range range ? range.range() : null;
  }

  /**
   * What a function may do to memory: anything, unless stated. The old spellings are read as this.
   */
  public MemoryEffects memory() {
    return memory;
  }

  /**
   * What may be done through a pointer parameter, by {@code readnone}, {@code readonly} and {@code
   * writeonly}.
   */
  public MemoryEffects.Mode pointeeAccess() {
    if (has(AttributeKind.READNONE)) {
      return MemoryEffects.Mode.NONE;
    }
    if (has(AttributeKind.READONLY)) {
      return has(AttributeKind.WRITEONLY) ? MemoryEffects.Mode.NONE : MemoryEffects.Mode.READ;
    }
    return has(AttributeKind.WRITEONLY) ? MemoryEffects.Mode.WRITE : MemoryEffects.Mode.READWRITE;
  }

  /** What may escape: everything, unless stated. The old {@code nocapture} is read as this. */
  public Captures captures() {
    return get(AttributeKind.CAPTURES) instanceof Attribute.Capture capture
        ? capture.captures()
        : Captures.ALL;
  }

  public List<ByteRange> initializes() {
    return get(AttributeKind.INITIALIZES) instanceof Attribute.Initializes initializes
        ? initializes.ranges()
        : List.of();
  }

  /** The type in {@code byval}, {@code sret} or the like, or null. */
  public @Nullable Type type(AttributeKind kind) {
    return get(kind) instanceof Attribute.Typed typed ? typed.type() : null;
  }

  public @Nullable Type byValueType() {
    return type(AttributeKind.BYVAL);
  }

  /** The value of a string attribute such as {@code "target-cpu"}, or null. */
  public @Nullable String text(String key) {
    for (Attribute attribute : attributes) {
      if (attribute instanceof Attribute.Text text && text.key().equals(key)) {
        return text.value();
      }
    }
    return null;
  }

  private long number(AttributeKind kind) {
    return get(kind) instanceof Attribute.Numeric numeric ? numeric.value() : 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof AttributeSet that && attributes.equals(that.attributes));
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = toString().hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    for (Attribute attribute : attributes) {
      text.add(attribute.toString());
    }
    return text.toString();
  }
}
