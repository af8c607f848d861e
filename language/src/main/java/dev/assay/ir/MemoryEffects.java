package dev.assay.ir;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** What {@code memory(...)} allows: whether each kind of location may be read, and written. */
public record MemoryEffects(int bits) {
  public static final MemoryEffects NONE = new MemoryEffects(0);
  public static final MemoryEffects UNKNOWN = everywhere(Mode.READWRITE);

  private static final List<Mode> MODES = List.of(Mode.values());

  /** The ordinal has bit 0 for reading and bit 1 for writing. */
  public enum Mode {
    NONE,
    READ,
    WRITE,
    READWRITE;

    public boolean reads() {
      return this == READ || this == READWRITE;
    }

    public boolean writes() {
      return this == WRITE || this == READWRITE;
    }

    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** {@code OTHER} is all that the rest do not cover, such as globals, and has no keyword in IR. */
  public enum Location {
    ARGMEM,
    INACCESSIBLEMEM,
    ERRNOMEM,
    OTHER,
    TARGET_MEM0,
    TARGET_MEM1;

    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static MemoryEffects everywhere(Mode mode) {
    MemoryEffects effects = new MemoryEffects(0);
    for (Location location : Location.values()) {
      effects = effects.with(location, mode);
    }
    return effects;
  }

  public static MemoryEffects only(Location location, Mode mode) {
    return NONE.with(location, mode);
  }

  public Mode at(Location location) {
    return MODES.get((bits >> shift(location)) & 3);
  }

  public MemoryEffects with(Location location, Mode mode) {
    return new MemoryEffects((bits & ~(3 << shift(location))) | (index(mode) << shift(location)));
  }

  public MemoryEffects intersect(MemoryEffects other) {
    return new MemoryEffects(bits & other.bits);
  }

  public MemoryEffects union(MemoryEffects other) {
    return new MemoryEffects(bits | other.bits);
  }

  public boolean isNone() {
    return bits == 0;
  }

  public boolean mayRead() {
    return (bits & 0x555) != 0;
  }

  public boolean mayWrite() {
    return (bits & 0xAAA) != 0;
  }

  @SuppressWarnings("EnumOrdinal") // The order of both enums is the encoding.
  private static int index(Enum<?> constant) {
    return constant.ordinal();
  }

  private static int shift(Location location) {
    return 2 * index(location);
  }

  /** {@code memory(...)}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "memory(", ")");
    Mode other = at(Location.OTHER);
    if (other != Mode.NONE || isNone()) {
      text.add(other.keyword());
    }
    for (Location location : Location.values()) {
      if (at(location) != other) {
        text.add(location.keyword() + ": " + at(location).keyword());
      }
    }
    return text.toString();
  }
}
