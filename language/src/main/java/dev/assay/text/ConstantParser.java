package dev.assay.text;

import dev.assay.arith.CastOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.ArrayType;
import dev.assay.ir.ByteRange;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatType;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Gep;
import dev.assay.ir.GepExpr;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Opcode;
import dev.assay.ir.OtherExpr;
import dev.assay.ir.PointerType;
import dev.assay.ir.SpecialType;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.source.InputException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses constants and constant expressions. */
final class ConstantParser {

  private final Tokens tokens;
  private final TypeParser types;
  private final GlobalScope globals;

  ConstantParser(Tokens tokens, TypeParser types, GlobalScope globals) {
    this.tokens = tokens;
    this.types = types;
    this.globals = globals;
  }

  Constant typedConstant() {
    return constant(types.type());
  }

  Constant constant(Type type) {
    if (tokens.is(Token.INTEGER) && type instanceof IntType integer) {
      return new IntConstant(integer, tokens.integer(integer.bits()));
    }
    if (tokens.is(Token.FLOAT) && type instanceof FloatType floating) {
      return FloatLiteral.parse(tokens, floating);
    }
    if (Symbol.isGlobal(tokens)) {
      return globals.reference(type);
    }
    int offset = tokens.start();
    if (type instanceof FunctionType || type == SpecialType.LABEL || type == SpecialType.METADATA) {
      throw tokens.error("there is no constant of type " + type);
    }
    tokens.enter();
    Constant constant = tokens.is(Token.WORD) ? keyword(type) : aggregate(type);
    tokens.leave();
    if (!constant.type().equals(type)) {
      throw tokens.errorAt(
          offset, "this constant has type " + constant.type() + ", but " + type + " is expected");
    }
    return constant;
  }

  /**
   * As {@link #constant}, for what a person typed. An integer may be hexadecimal and must fit, and
   * a floating-point value may be any decimal number.
   */
  Constant typedByHand(Type type) {
    boolean hexadecimal = tokens.spelling().matches("0x\\p{XDigit}+");
    if (type instanceof IntType integer && (tokens.is(Token.INTEGER) || hexadecimal)) {
      return fittingInteger(integer, hexadecimal);
    }
    boolean decimal =
        (tokens.is(Token.INTEGER) || tokens.is(Token.FLOAT)) && !tokens.spelling().contains("x");
    if (!decimal || !(type instanceof FloatType floating) || !floating.format().isSupported()) {
      return constant(type);
    }
    String text = tokens.spelling();
    tokens.advance();
    return Constants.floating(
        type,
        floating.format() == FloatFormat.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text));
  }

  private Constant fittingInteger(IntType type, boolean hexadecimal) {
    int offset = tokens.start();
    String text = tokens.spelling();
    BigInteger value =
        tokens.takeIf(hexadecimal) ? new BigInteger(text.substring(2), 16) : tokens.bigInteger();
    if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > type.bits()) {
      throw tokens.errorAt(offset, "this number does not fit in " + type);
    }
    return Constants.integer(WideInt.of(type.bits(), value));
  }

  /** The target of an alias, where an expression is written without its type. */
  Constant aliasee() {
    return switch (tokens.word()) {
      case "bitcast", "getelementptr", "addrspacecast", "inttoptr" -> expression(Type.PTR);
      default -> typedConstant();
    };
  }

  private Constant keyword(Type type) {
    Constant simple =
        switch (tokens.text()) {
          case "true" -> Constants.TRUE;
          case "false" -> Constants.FALSE;
          case "null" -> type instanceof PointerType ? Constants.zero(type) : Constants.NULL;
          case "undef" -> Constants.undef(type);
          case "poison" -> Constants.poison(type);
          case "zeroinitializer" -> Constants.zero(type);
          case "none" -> Constants.zero(SpecialType.TOKEN);
          default -> null;
        };
    if (simple != null) {
      tokens.advance();
      return simple;
    }
    if (tokens.accept("c")) {
      return Constants.bytes(tokens.take(Token.STRING).getBytes(StandardCharsets.ISO_8859_1));
    }
    if (tokens.accept("blockaddress")) {
      tokens.expect(Token.OPEN_PAREN);
      Constant address = globals.blockAddress(type);
      tokens.expect(Token.CLOSE_PAREN);
      return address;
    }
    if (type instanceof VectorType vector && tokens.accept("splat")) {
      tokens.expect(Token.OPEN_PAREN);
      Constant lane = element(vector.element());
      tokens.expect(Token.CLOSE_PAREN);
      return Constants.splat(type, lane);
    }
    return expression(type);
  }

  private Constant aggregate(Type type) {
    int offset = tokens.start();
    List<Constant> elements;
    if (type instanceof ArrayType && tokens.accept(Token.OPEN_BRACKET)) {
      elements = elements(type, Token.CLOSE_BRACKET);
    } else if (type instanceof VectorType && !type.isScalable() && tokens.accept(Token.LESS)) {
      elements = elements(type, Token.GREATER);
    } else if (type instanceof StructType struct
        && tokens.accept(struct.isPacked() ? Token.LESS : Token.OPEN_BRACE)) {
      if (struct.isPacked()) {
        tokens.expect(Token.OPEN_BRACE);
      }
      elements = elements(type, Token.CLOSE_BRACE);
      if (struct.isPacked()) {
        tokens.expect(Token.GREATER);
      }
    } else {
      throw notAValue(type);
    }
    if (elements.size() != type.elementCount()) {
      throw tokens.errorAt(
          offset,
          type + " has " + type.elementCount() + " elements, but this has " + elements.size());
    }
    // LLVM reads "[]" as poison, which is as good as any value of an empty type.
    return elements.isEmpty() && type instanceof ArrayType
        ? Constants.poison(type)
        : Constants.aggregate(type, elements);
  }

  private List<Constant> elements(Type type, Token close) {
    List<Constant> elements = new ArrayList<>();
    while (tokens.more(elements.isEmpty(), close)) {
      if (elements.size() == type.elementCount()) {
        throw tokens.error(type + " has only " + type.elementCount() + " elements");
      }
      elements.add(element(type.elementType(elements.size())));
    }
    return elements;
  }

  private Constant element(Type expected) {
    int offset = tokens.start();
    Type written = types.type();
    if (!written.equals(expected)) {
      throw tokens.errorAt(
          offset, "this element has type " + written + ", but " + expected + " is expected");
    }
    return constant(expected);
  }

  private Constant expression(Type type) {
    int offset = tokens.start();
    if (tokens.accept("getelementptr")) {
      return gep(offset);
    }
    CastOp cast =
        tokens.acceptConstant(
            new CastOp[] {
              CastOp.BITCAST,
              CastOp.PTRTOINT,
              CastOp.INTTOPTR,
              CastOp.TRUNC,
              CastOp.ADDRSPACECAST,
              CastOp.PTRTOADDR
            });
    if (cast != null) {
      return cast(cast, offset);
    }
    IntOp op = tokens.acceptConstant(new IntOp[] {IntOp.ADD, IntOp.SUB, IntOp.XOR});
    if (op != null) {
      int flags = tokens.flags(op.allowedFlags());
      List<Constant> parts = operands();
      if (parts.size() != 2
          || !parts.get(0).type().equals(parts.get(1).type())
          || !parts.get(0).type().isIntOrIntVector()) {
        throw tokens.errorAt(offset, op.keyword() + " needs two integers of one type");
      }
      return LiteralFolding.binary(op, flags, parts.get(0), parts.get(1));
    }
    OtherExpr.Kind kind = tokens.acceptConstant(OtherExpr.Kind.values());
    if (kind == null) {
      throw notAValue(type);
    }
    if (kind.wrapsGlobal()) {
      return new OtherExpr(kind, type, List.of(globals.reference(type)));
    }
    List<Constant> parts = operands();
    Type result = resultOf(kind, parts.stream().map(Constant::type).toList());
    if (result == null) {
      throw tokens.errorAt(offset, "these are not valid operands of " + kind.keyword());
    }
    return LiteralFolding.other(new OtherExpr(kind, result, parts));
  }

  private static @Nullable Type resultOf(OtherExpr.Kind kind, List<Type> parts) {
    if (parts.size() < 2) {
      return null;
    }
    Type first = parts.getFirst();
    Type last = parts.getLast();
    boolean vector = first instanceof VectorType;
    return switch (kind) {
      case EXTRACTELEMENT ->
          vector && parts.size() == 2 && last instanceof IntType ? first.scalar() : null;
      case INSERTELEMENT ->
          vector
                  && parts.size() == 3
                  && parts.get(1).equals(first.scalar())
                  && last instanceof IntType
              ? first
              : null;
      case SHUFFLEVECTOR ->
          vector
                  && parts.size() == 3
                  && parts.get(1).equals(first)
                  && last instanceof VectorType
                  && last.scalar().equals(Type.I32)
              ? last.withScalar(first.scalar())
              : null;
      case PTRAUTH ->
          first instanceof PointerType && parts.size() <= 5 && parts.get(1).equals(Type.I32)
              ? first
              : null;
      case DSO_LOCAL_EQUIVALENT, NO_CFI -> null;
    };
  }

  private List<Constant> operands() {
    tokens.expect(Token.OPEN_PAREN);
    List<Constant> operands = new ArrayList<>();
    while (tokens.more(operands.isEmpty(), Token.CLOSE_PAREN)) {
      operands.add(typedConstant());
    }
    return operands;
  }

  private Constant cast(CastOp op, int offset) {
    tokens.expect(Token.OPEN_PAREN);
    Constant value = typedConstant();
    tokens.expect("to");
    Type type = types.type();
    tokens.expect(Token.CLOSE_PAREN);
    if (!Cast.isValid(op, value.type(), type)) {
      throw tokens.errorAt(offset, op.keyword() + " cannot turn " + value.type() + " into " + type);
    }
    return LiteralFolding.cast(op, value, type);
  }

  private Constant gep(int offset) {
    int flags = tokens.flags(Opcode.GETELEMENTPTR.allowedFlags());
    ByteRange inRange = tokens.accept("inrange") ? tokens.byteRange() : null;
    tokens.expect(Token.OPEN_PAREN);
    Type sourceType = types.type();
    tokens.expect(Token.COMMA);
    Constant base = typedConstant();
    List<Constant> indices = new ArrayList<>();
    while (tokens.more(false, Token.CLOSE_PAREN)) {
      indices.add(typedConstant());
    }
    GepExpr gep =
        new GepExpr(Gep.resultType(base, indices), sourceType, base, indices, flags, inRange);
    String problem = Gep.problem(gep);
    if (problem != null) {
      throw tokens.errorAt(offset, problem);
    }
    return LiteralFolding.gep(gep);
  }

  private InputException notAValue(Type type) {
    if (Symbol.isLocal(tokens)) {
      return tokens.error("a local value cannot be part of a constant");
    }
    String word = tokens.word();
    if (Arrays.stream(Opcode.values()).anyMatch(opcode -> opcode.keyword().equals(word))) {
      return tokens.error(
          "expected a value of type "
              + type
              + "; LLVM 22 has no '"
              + word
              + "' constant expression");
    }
    return tokens.expected(
        "a value of type " + type,
        List.of("true", "false", "null", "undef", "poison", "zeroinitializer", "splat"));
  }
}
