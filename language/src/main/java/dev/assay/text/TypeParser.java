package dev.assay.text;

import dev.assay.arith.FloatFormat;
import dev.assay.ir.ArrayType;
import dev.assay.ir.FloatType;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.PointerType;
import dev.assay.ir.SpecialType;
import dev.assay.ir.StructType;
import dev.assay.ir.TargetType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.source.Suggestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Parses types, and keeps those that the module names. */
final class TypeParser {
  private static final Map<String, Type> KEYWORDS = keywords();

  private final Tokens tokens;
  private final IrModule module;
  private final Map<Symbol, Type> named = new HashMap<>();
  private final @Nullable IntType[] integers = new IntType[129];

  /** How deep each checked struct is nested; 0 while its fields are being checked. */
  private final IdentityHashMap<StructType, Integer> heights = new IdentityHashMap<>();

  /** Where each definition ends, by where it starts. */
  private final Map<Integer, Integer> definitionEnds = new HashMap<>();

  TypeParser(Tokens tokens, IrModule module) {
    this.tokens = tokens;
    this.module = module;
  }

  /** Reads the definitions {@code %name = type ...} at these offsets. */
  void defineAll(List<Integer> offsets) {
    Set<Symbol> seen = new HashSet<>();
    for (int offset : offsets) {
      Symbol symbol = seekBody(offset);
      if (!seen.add(symbol)) {
        throw tokens.errorAt(offset, "type %" + symbol + " is defined twice");
      }
      tokens.accept(Token.LESS);
      if (tokens.is(Token.OPEN_BRACE) || tokens.is("opaque")) {
        named.put(
            symbol,
            symbol.number() < 0
                ? StructType.named(symbol.name())
                : StructType.numbered(symbol.number()));
      }
    }
    List<Type> defined = new ArrayList<>();
    for (int offset : offsets) {
      defined.add(define(seekBody(offset), offset));
      definitionEnds.put(offset, tokens.previousEnd());
    }
    for (int i = 0; i < offsets.size(); i++) {
      height(defined.get(i), 0, offsets.get(i));
    }
  }

  /** Makes the named structs in a type known, for text that has no definitions of its own. */
  void adopt(Type type) {
    if (type instanceof StructType struct && struct.name() != null) {
      Symbol symbol =
          struct.isNumbered()
              ? new Symbol("", Integer.parseInt(struct.name()))
              : new Symbol(struct.name(), -1);
      if (named.putIfAbsent(symbol, struct) != null) {
        return;
      }
    }
    type.containedTypes().forEach(this::adopt);
  }

  /** Steps over a definition that {@link #defineAll} has read. */
  void skipDefinition() {
    Integer end = definitionEnds.get(tokens.start());
    if (end == null) {
      throw tokens.error(
          "expected '= type' after this name; instructions belong inside a function");
    }
    tokens.seek(end);
  }

  /** Whether a keyword or integer type starts here. */
  boolean atKeywordType() {
    return tokens.is(Token.INT_TYPE) || KEYWORDS.containsKey(tokens.word()) || tokens.is("target");
  }

  /** Any type but {@code void}. */
  Type type() {
    int offset = tokens.start();
    Type type = typeOrVoid();
    if (type.isVoid()) {
      throw tokens.errorAt(offset, "void is allowed only as the result of a function");
    }
    return type;
  }

  Type typeOrVoid() {
    boolean opaquePointer = tokens.is("ptr");
    Type type = primary();
    for (int suffixes = 0; ; suffixes++) {
      if (tokens.is(Token.OPEN_PAREN)) {
        type = function(type);
      } else if (tokens.is(Token.STAR) || tokens.is("addrspace")) {
        if ((opaquePointer && suffixes == 0)
            || (type instanceof SpecialType && type != SpecialType.X86_AMX)) {
          throw tokens.error("there is no pointer to " + type + "; write 'ptr'");
        }
        type = pointer(addressSpace(0));
        tokens.expect(Token.STAR);
      } else {
        return type;
      }
    }
  }

  /** An optional {@code addrspace(n)}. */
  int addressSpace(int usual) {
    if (!tokens.accept("addrspace")) {
      return usual;
    }
    tokens.expect(Token.OPEN_PAREN);
    int space;
    if (tokens.is(Token.STRING)) {
      space =
          switch (tokens.text()) {
            case "A" -> module.layout().allocaAddressSpace();
            case "G" -> module.layout().globalsAddressSpace();
            case "P" -> module.layout().programAddressSpace();
            default -> throw tokens.expected("a number, \"A\", \"G\" or \"P\"");
          };
      tokens.advance();
    } else {
      space = (int) tokens.unsigned(24);
    }
    tokens.expect(Token.CLOSE_PAREN);
    return space;
  }

  static PointerType pointer(int addressSpace) {
    return addressSpace == 0 ? Type.PTR : new PointerType(addressSpace);
  }

  /** A type that a function may return. */
  Type checkResult(Type type, int offset) {
    if (type instanceof FunctionType || type == SpecialType.LABEL || type == SpecialType.METADATA) {
      throw tokens.errorAt(offset, "a function cannot return " + type);
    }
    return type;
  }

  Type parameter() {
    int offset = tokens.start();
    Type type = type();
    if (type instanceof FunctionType || type == SpecialType.LABEL) {
      throw tokens.errorAt(offset, "a parameter cannot have type " + type);
    }
    return type;
  }

  private Type primary() {
    if (tokens.is(Token.INT_TYPE)) {
      return integer();
    }
    if (Symbol.isLocal(tokens)) {
      return reference();
    }
    Type keyword = KEYWORDS.get(tokens.word());
    if (keyword != null) {
      tokens.advance();
      return keyword instanceof PointerType ? pointer(addressSpace(0)) : keyword;
    }
    tokens.enter();
    Type type = compound();
    tokens.leave();
    return type;
  }

  private Type compound() {
    if (tokens.accept(Token.OPEN_BRACKET)) {
      long length = tokens.unsigned(64);
      tokens.expect("x");
      Type array = new ArrayType(element(), length);
      tokens.expect(Token.CLOSE_BRACKET);
      return array;
    }
    if (tokens.accept("target")) {
      return target();
    }
    boolean angled = tokens.accept(Token.LESS);
    if (tokens.is(Token.OPEN_BRACE)) {
      return StructType.literal(fields(angled), angled);
    }
    if (!angled) {
      throw tokens.expected("a type", new TreeSet<>(KEYWORDS.keySet()));
    }
    return vector();
  }

  private Type integer() {
    int bits = (int) tokens.number();
    if (bits < 1 || bits > IntType.MAX_BITS) {
      throw tokens.error("an integer type has from 1 to " + IntType.MAX_BITS + " bits");
    }
    tokens.advance();
    IntType type = bits < integers.length ? integers[bits] : new IntType(bits);
    if (type == null) {
      type = new IntType(bits);
      integers[bits] = type;
    }
    return type;
  }

  private Type reference() {
    Symbol symbol = Symbol.at(tokens);
    Type type = named.get(symbol);
    if (type == null) {
      throw tokens.error(
          "expected a type, but no type is named %"
              + symbol
              + Suggestion.didYouMean(
                  "%" + symbol,
                  named.keySet().stream()
                      .filter(Symbol::isNamed)
                      .map(known -> "%" + known)
                      .sorted()
                      .toList()));
    }
    tokens.advance();
    return type;
  }

  private Type vector() {
    boolean scalable = tokens.accept("vscale");
    if (scalable) {
      tokens.expect("x");
    }
    int offset = tokens.start();
    long length = tokens.unsigned(32);
    if (length < 1 || length > InputLimits.VECTOR_LANES) {
      throw tokens.errorAt(
          offset, "a vector has from 1 lane up to the limit of " + InputLimits.VECTOR_LANES);
    }
    tokens.expect("x");
    offset = tokens.start();
    Type lane = type();
    if (!(lane instanceof IntType
        || lane instanceof FloatType
        || lane instanceof PointerType
        || lane instanceof TargetType)) {
      throw tokens.errorAt(offset, "a vector cannot have lanes of type " + lane);
    }
    tokens.expect(Token.GREATER);
    return new VectorType(lane, (int) length, scalable);
  }

  private List<Type> fields(boolean packed) {
    List<Type> fields = new ArrayList<>();
    tokens.expect(Token.OPEN_BRACE);
    while (tokens.more(fields.isEmpty(), Token.CLOSE_BRACE)) {
      fields.add(element());
    }
    if (packed) {
      tokens.expect(Token.GREATER);
    }
    return fields;
  }

  private Type element() {
    int offset = tokens.start();
    Type type = type();
    if (type instanceof FunctionType
        || (type instanceof SpecialType && type != SpecialType.X86_AMX)) {
      throw tokens.errorAt(offset, "an aggregate cannot hold " + type);
    }
    return type;
  }

  private Type function(Type result) {
    checkResult(result, tokens.start());
    tokens.enter();
    tokens.expect(Token.OPEN_PAREN);
    List<Type> parameters = new ArrayList<>();
    boolean variadic = false;
    while (!variadic && tokens.more(parameters.isEmpty(), Token.CLOSE_PAREN)) {
      variadic = tokens.accept(Token.ELLIPSIS);
      if (variadic) {
        tokens.expect(Token.CLOSE_PAREN);
      } else {
        parameters.add(parameter());
      }
    }
    tokens.leave();
    return new FunctionType(result, parameters, variadic);
  }

  private Type target() {
    tokens.expect(Token.OPEN_PAREN);
    String name = tokens.take(Token.STRING);
    List<Type> types = new ArrayList<>();
    List<Integer> numbers = new ArrayList<>();
    while (tokens.more(false, Token.CLOSE_PAREN)) {
      if (tokens.is(Token.INTEGER) || !numbers.isEmpty()) {
        numbers.add((int) tokens.unsigned(32));
      } else {
        types.add(typeOrVoid());
      }
    }
    return new TargetType(name, types, numbers);
  }

  private Symbol seekBody(int offset) {
    tokens.seek(offset);
    Symbol symbol = Symbol.local(tokens);
    tokens.expect(Token.EQUALS);
    tokens.expect("type");
    return symbol;
  }

  private Type define(Symbol symbol, int offset) {
    if (named.get(symbol) instanceof StructType struct) {
      if (!tokens.accept("opaque")) {
        boolean packed = tokens.accept(Token.LESS);
        struct.define(fields(packed), packed);
      }
      return struct;
    }
    Type aliased = type();
    // Aliases of aliases could otherwise double in length, or deepen, with each line.
    String spelled = aliased.toString();
    if (spelled.length() > InputLimits.TYPE_ALIAS_LENGTH
        || spelled.chars().filter(c -> "[{(".indexOf(c) >= 0).count() > InputLimits.NESTING) {
      throw tokens.errorAt(
          offset, "type %" + symbol + " is past the limit for a type that is not a struct");
    }
    named.put(symbol, aliased);
    return aliased;
  }

  /** Checks that a type neither holds itself nor is nested too deep, and gives its depth. */
  private int height(Type type, int depth, int offset) {
    Integer known = type instanceof StructType struct ? heights.putIfAbsent(struct, 0) : null;
    if (known != null && known == 0) {
      throw tokens.errorAt(offset, "type " + type + " contains itself");
    }
    if (depth + (known == null ? 0 : known) > InputLimits.NESTING) {
      throw tokens.errorAt(
          offset,
          "this type is nested deeper than the limit of " + InputLimits.NESTING + " levels");
    }
    if (known != null) {
      return known;
    }
    int height = 1;
    for (Type inner : type.containedTypes()) {
      height = Math.max(height, 1 + height(inner, depth + 1, offset));
    }
    if (type instanceof StructType struct) {
      heights.put(struct, height);
    }
    return height;
  }

  private static Map<String, Type> keywords() {
    Map<String, Type> keywords = new HashMap<>();
    for (FloatFormat format : FloatFormat.values()) {
      keywords.put(format.keyword(), new FloatType(format));
    }
    for (SpecialType special : SpecialType.values()) {
      keywords.put(special.toString(), special);
    }
    keywords.put("ptr", Type.PTR);
    keywords.put("x86_mmx", new VectorType(Type.I64, 1));
    return keywords;
  }
}
