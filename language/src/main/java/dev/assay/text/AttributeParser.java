package dev.assay.text;

import dev.assay.arith.WideInt;
import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.ByteRange;
import dev.assay.ir.Captures;
import dev.assay.ir.FloatClassKeyword;
import dev.assay.ir.IntRange;
import dev.assay.ir.IntType;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.Names;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses attributes and calling conventions, and turns old spellings into current ones. */
final class AttributeParser {
  private static final Map<String, AttributeKind> KINDS = kinds();
  private static final List<String> NUMBERED_CONVENTIONS = List.of("fastcc", "coldcc", "ghccc");
  private static final int FIRST_NUMBERED_CONVENTION = 8;
  private static final Pattern OTHER_CONVENTIONS =
      Pattern.compile("\\w+cc|cc\\d+|aarch64_\\w+|amdgpu_\\w+|(ptx|spir)_(kernel|device|func)");

  private final Tokens tokens;
  private final TypeParser types;
  private final Map<Long, AttributeSet> groups = new HashMap<>();
  private final Map<Integer, Integer> groupEnds = new HashMap<>();

  /** Sets by their text. Real code repeats a few of them many times. */
  private final Map<String, AttributeSet> shared = new HashMap<>();

  AttributeParser(Tokens tokens, TypeParser types) {
    this.tokens = tokens;
    this.types = types;
  }

  /** Reads the definitions {@code attributes #0 = {...}} at these offsets. */
  void defineGroups(List<Integer> offsets) {
    for (int offset : offsets) {
      tokens.seek(offset);
      tokens.expect("attributes");
      long number = tokens.number();
      tokens.expect(Token.ATTRIBUTE_GROUP);
      tokens.expect(Token.EQUALS);
      tokens.expect(Token.OPEN_BRACE);
      groups.merge(number, functionAttributes(), AttributeSet::withAll);
      if (!tokens.accept(Token.CLOSE_BRACE)) {
        throw tokens.expected("an attribute or '}'", new TreeSet<>(KINDS.keySet()));
      }
      groupEnds.put(offset, tokens.previousEnd());
    }
  }

  /** Steps over a definition that {@link #defineGroups} has read. */
  void skipGroupDefinition() {
    Integer end = groupEnds.get(tokens.start());
    if (end == null) {
      throw tokens.error(
          "an attribute group cannot be defined here; a bracket is not closed before it");
    }
    tokens.seek(end);
  }

  /** An optional calling convention; empty for C's. */
  String callingConvention() {
    String word = tokens.word();
    if (word.isEmpty()
        || types.atKeywordType()
        || KINDS.containsKey(word)
        || !(word.equals("cc") || OTHER_CONVENTIONS.matcher(word).matches())) {
      return "";
    }
    tokens.advance();
    if (word.equals("riscv_vls_cc") && tokens.is(Token.OPEN_PAREN)) {
      return word + "(" + tokens.parenthesizedUnsigned(32) + ")";
    }
    String convention = word.equals("cc") ? "cc" + tokens.unsigned(32) : word;
    for (int i = 0; i < NUMBERED_CONVENTIONS.size(); i++) {
      if (convention.equals("cc" + (FIRST_NUMBERED_CONVENTION + i))) {
        return NUMBERED_CONVENTIONS.get(i);
      }
    }
    return convention.equals("ccc") || convention.equals("cc0") ? "" : convention;
  }

  /** Those of a parameter or result, if there are any. */
  AttributeSet valueAttributes() {
    int start = tokens.start();
    Attribute attribute = attribute();
    if (attribute == null) {
      return AttributeSet.EMPTY;
    }
    List<Attribute> attributes = new ArrayList<>();
    for (; attribute != null; attribute = attribute()) {
      attributes.add(attribute);
    }
    return shared.computeIfAbsent(
        tokens.slice(start, tokens.previousEnd()), _ -> AttributeSet.of(attributes));
  }

  /**
   * Those of a function or call, written in place or as groups. A group that is never defined is
   * empty, as in LLVM.
   */
  AttributeSet functionAttributes() {
    List<Attribute> attributes = new ArrayList<>(0);
    AttributeSet grouped = AttributeSet.EMPTY;
    MemoryEffects oldStyle = null;
    while (true) {
      MemoryEffects limit = oldMemoryAttribute();
      if (limit != null) {
        oldStyle = oldStyle == null ? limit : oldStyle.intersect(limit);
        tokens.advance();
      } else if (tokens.is(Token.ATTRIBUTE_GROUP)) {
        grouped = grouped.withAll(groups.getOrDefault(tokens.number(), AttributeSet.EMPTY));
        tokens.advance();
      } else {
        Attribute attribute = attribute();
        if (attribute == null) {
          break;
        }
        attributes.add(attribute);
      }
    }
    if (oldStyle != null) {
      attributes.add(new Attribute.Memory(oldStyle));
    }
    return AttributeSet.of(attributes).withAll(grouped);
  }

  private @Nullable MemoryEffects oldMemoryAttribute() {
    return switch (tokens.word()) {
      case "readnone" -> MemoryEffects.NONE;
      case "readonly" -> MemoryEffects.everywhere(MemoryEffects.Mode.READ);
      case "writeonly" -> MemoryEffects.everywhere(MemoryEffects.Mode.WRITE);
      case "argmemonly" -> anyAccess(MemoryEffects.Location.ARGMEM);
      case "inaccessiblememonly" -> anyAccess(MemoryEffects.Location.INACCESSIBLEMEM);
      case "inaccessiblemem_or_argmemonly" ->
          anyAccess(MemoryEffects.Location.ARGMEM)
              .union(anyAccess(MemoryEffects.Location.INACCESSIBLEMEM));
      default -> null;
    };
  }

  private static MemoryEffects anyAccess(MemoryEffects.Location location) {
    return MemoryEffects.only(location, MemoryEffects.Mode.READWRITE);
  }

  private @Nullable Attribute attribute() {
    if (tokens.is(Token.STRING)) {
      return new Attribute.Text(
          tokens.take(Token.STRING), tokens.accept(Token.EQUALS) ? tokens.take(Token.STRING) : "");
    }
    if (tokens.accept("nocapture")) {
      return new Attribute.Capture(Captures.NONE);
    }
    AttributeKind kind = tokens.is(Token.WORD) ? KINDS.get(tokens.text()) : null;
    if (kind == null) {
      return null;
    }
    tokens.advance();
    return switch (kind) {
      case ALIGN, ALIGNSTACK -> {
        tokens.accept(Token.EQUALS);
        yield new Attribute.Numeric(kind, tokens.alignment());
      }
      case UWTABLE ->
          tokens.is(Token.OPEN_PAREN)
              ? parenthesized(kind)
              : new Attribute.Verbatim(kind, List.of());
      case DEREFERENCEABLE,
          DEREFERENCEABLE_OR_NULL,
          BYREF,
          BYVAL,
          ELEMENTTYPE,
          INALLOCA,
          PREALLOCATED,
          SRET,
          ALLOCKIND,
          ALLOCSIZE,
          VSCALE_RANGE,
          CAPTURES,
          MEMORY,
          NOFPCLASS,
          RANGE,
          INITIALIZES ->
          parenthesized(kind);
      default -> new Attribute.Flag(kind);
    };
  }

  private Attribute parenthesized(AttributeKind kind) {
    tokens.expect(Token.OPEN_PAREN);
    Attribute attribute =
        switch (kind) {
          case DEREFERENCEABLE, DEREFERENCEABLE_OR_NULL -> dereferenceable(kind);
          case UWTABLE -> unwindTable();
          case ALLOCKIND ->
              new Attribute.Verbatim(kind, List.of(Names.quoted(tokens.take(Token.STRING))));
          case ALLOCSIZE, VSCALE_RANGE -> {
            String first = Long.toString(tokens.unsigned(32));
            yield new Attribute.Verbatim(
                kind,
                tokens.accept(Token.COMMA)
                    ? List.of(first, Long.toString(tokens.unsigned(32)))
                    : List.of(first));
          }
          case CAPTURES -> captures();
          case MEMORY -> memory();
          case NOFPCLASS -> floatClasses();
          case RANGE -> range();
          case INITIALIZES -> initializes();
          default -> new Attribute.Typed(kind, types.type());
        };
    tokens.expect(Token.CLOSE_PAREN);
    return attribute;
  }

  private Attribute dereferenceable(AttributeKind kind) {
    int offset = tokens.start();
    long bytes = tokens.unsigned(64);
    if (bytes == 0) {
      throw tokens.errorAt(offset, "the number of bytes cannot be 0");
    }
    return new Attribute.Numeric(kind, bytes);
  }

  private Attribute unwindTable() {
    String mode = tokens.acceptOneOf("sync", "async");
    if (mode.isEmpty()) {
      throw tokens.expected("'sync' or 'async'");
    }
    return new Attribute.Verbatim(
        AttributeKind.UWTABLE, mode.equals("sync") ? List.of(mode) : List.of());
  }

  private Attribute captures() {
    int other = 0;
    int returned = 0;
    boolean afterRet = false;
    do {
      afterRet |= acceptKey("ret");
      int mask =
          switch (tokens.word()) {
            case "none" -> 0;
            case "address" -> Captures.ADDRESS;
            case "address_is_null" -> Captures.ADDRESS_IS_NULL;
            case "provenance" -> Captures.PROVENANCE;
            case "read_provenance" -> Captures.READ_PROVENANCE;
            default ->
                throw tokens.expected(
                    "none, address, address_is_null, provenance or read_provenance");
          };
      tokens.advance();
      other |= afterRet ? 0 : mask;
      returned |= afterRet ? mask : 0;
    } while (tokens.accept(Token.COMMA));
    return new Attribute.Capture(new Captures(other, afterRet ? returned : other));
  }

  private Attribute memory() {
    MemoryEffects effects = MemoryEffects.NONE;
    boolean first = true;
    do {
      MemoryEffects.Location location = location();
      if (location == null && !first) {
        throw tokens.expected("a location such as 'argmem:' (the default access comes first)");
      }
      MemoryEffects.Mode mode =
          tokens.constant(MemoryEffects.Mode.values(), "none, read, write or readwrite");
      effects = location == null ? MemoryEffects.everywhere(mode) : effects.with(location, mode);
      first &= location == null;
    } while (tokens.accept(Token.COMMA));
    return new Attribute.Memory(effects);
  }

  private MemoryEffects.@Nullable Location location() {
    for (MemoryEffects.Location location : MemoryEffects.Location.values()) {
      if (location != MemoryEffects.Location.OTHER && acceptKey(location.keyword())) {
        return location;
      }
    }
    return null;
  }

  /** Takes {@code key:}, which is one token unless there is a space in it. */
  private boolean acceptKey(String key) {
    if (tokens.accept(key)) {
      tokens.expect(Token.COLON);
      return true;
    }
    return tokens.takeIf(tokens.is(Token.LABEL) && tokens.text().equals(key));
  }

  private Attribute floatClasses() {
    int offset = tokens.start();
    long mask = tokens.is(Token.INTEGER) ? tokens.unsigned(10) : 0;
    while (tokens.is(Token.WORD)) {
      mask |= tokens.constant(FloatClassKeyword.values(), "a floating-point class").mask();
    }
    if (mask == 0) {
      throw tokens.errorAt(offset, "expected a floating-point class, such as 'nan'");
    }
    return new Attribute.Numeric(AttributeKind.NOFPCLASS, mask);
  }

  private Attribute range() {
    int offset = tokens.start();
    if (!(types.type() instanceof IntType(int bits))) {
      throw tokens.errorAt(offset, "a range needs an integer type");
    }
    WideInt lower = tokens.integer(bits);
    tokens.expect(Token.COMMA);
    WideInt upper = tokens.integer(bits);
    if (lower.equals(upper) && !lower.isZero()) {
      throw tokens.errorAt(offset, "a range with equal ends must be written 0, 0");
    }
    return new Attribute.Range(new IntRange(lower, upper));
  }

  private Attribute initializes() {
    List<ByteRange> ranges = new ArrayList<>();
    do {
      int offset = tokens.start();
      ByteRange range = tokens.byteRange();
      if (!ranges.isEmpty() && range.start() <= ranges.getLast().end()) {
        throw tokens.errorAt(offset, "the ranges must be in order and apart");
      }
      ranges.add(range);
    } while (tokens.accept(Token.COMMA));
    return new Attribute.Initializes(ranges);
  }

  private static Map<String, AttributeKind> kinds() {
    Map<String, AttributeKind> kinds = new HashMap<>();
    for (AttributeKind kind : EnumSet.complementOf(EnumSet.of(AttributeKind.STRING))) {
      kinds.put(kind.keyword(), kind);
    }
    return kinds;
  }
}
