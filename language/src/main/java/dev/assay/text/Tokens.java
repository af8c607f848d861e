package dev.assay.text;

import dev.assay.arith.Flags;
import dev.assay.arith.WideInt;
import dev.assay.ir.ByteRange;
import dev.assay.ir.FlagSpelling;
import dev.assay.source.InputException;
import dev.assay.source.Position;
import dev.assay.source.SourceFile;
import dev.assay.source.Suggestion;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The lexer as the parsers use it: test for a token, take it if it is there, or demand it. */
final class Tokens extends Lexer {
  private static final int LONGEST_QUOTE = 40;

  private int depth;

  Tokens(SourceFile file) {
    super(file);
  }

  boolean is(Token kind) {
    return token() == kind;
  }

  boolean is(String word) {
    return token() == Token.WORD && text().equals(word);
  }

  /** The current keyword, or the empty string if the token is something else. */
  String word() {
    return token() == Token.WORD ? text() : "";
  }

  boolean accept(Token kind) {
    return takeIf(is(kind));
  }

  boolean accept(String word) {
    return takeIf(is(word));
  }

  /** Moves past the current token if it is wanted, and says whether it was. */
  boolean takeIf(boolean wanted) {
    if (wanted) {
      advance();
    }
    return wanted;
  }

  void expect(Token kind) {
    if (!accept(kind)) {
      throw expected(kind.toString());
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  /** Takes a token of one kind and gives its text. */
  String take(Token kind) {
    String taken = text();
    expect(kind);
    return taken;
  }

  /** Takes the current keyword if it is one of these; otherwise gives the empty string. */
  String acceptOneOf(String... words) {
    String current = word();
    for (String word : words) {
      if (word.equals(current)) {
        advance();
        return word;
      }
    }
    return "";
  }

  /** Takes the keyword that is the lower-case name of a constant, or gives null. */
  <E extends Enum<E>> @Nullable E acceptConstant(E[] constants) {
    String word = word();
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(word) && word.equals(word.toLowerCase(Locale.ROOT))) {
        advance();
        return constant;
      }
    }
    return null;
  }

  <E extends Enum<E>> E constant(E[] constants, String what) {
    E constant = acceptConstant(constants);
    if (constant == null) {
      throw expected(
          what,
          Arrays.stream(constants).map(known -> known.name().toLowerCase(Locale.ROOT)).toList());
    }
    return constant;
  }

  /**
   * Drives a loop over a list separated by commas: says whether another item follows, and takes the
   * closing token if none does.
   */
  boolean more(boolean first, Token close) {
    if (accept(close)) {
      return false;
    }
    if (!first && !accept(Token.COMMA)) {
      throw expected("',' or " + close);
    }
    return true;
  }

  BigInteger bigInteger() {
    if (!is(Token.INTEGER)) {
      throw expected("an integer");
    }
    BigInteger value = isShortNumber() ? BigInteger.valueOf(number()) : longLiteral(spelling());
    advance();
    return value;
  }

  /** An integer that is truncated or extended to a width. */
  WideInt integer(int bits) {
    long value = number();
    return takeIf(is(Token.INTEGER) && isShortNumber())
        ? WideInt.of(bits, value)
        : WideInt.of(bits, bigInteger());
  }

  /** An unsigned integer of at most so many bits. */
  long unsigned(int bits) {
    int offset = start();
    long quick = number();
    if (takeIf(
        is(Token.INTEGER)
            && isShortNumber()
            && quick >= 0
            && 64 - Long.numberOfLeadingZeros(quick) <= bits)) {
      return quick;
    }
    BigInteger value = bigInteger();
    if (value.signum() < 0 || value.bitLength() > bits) {
      throw errorAt(offset, "expected an unsigned number of at most " + bits + " bits");
    }
    return value.longValue();
  }

  long parenthesizedUnsigned(int bits) {
    expect(Token.OPEN_PAREN);
    long value = unsigned(bits);
    expect(Token.CLOSE_PAREN);
    return value;
  }

  /** An alignment in bytes, with or without parentheses. */
  long alignment() {
    int offset = start();
    long alignment = is(Token.OPEN_PAREN) ? parenthesizedUnsigned(64) : unsigned(64);
    if (Long.bitCount(alignment) != 1 || alignment < 0 || alignment > 1L << 32) {
      throw errorAt(offset, "an alignment must be a power of two, and at most 4294967296");
    }
    return alignment;
  }

  /** {@code (start, end)}. */
  ByteRange byteRange() {
    int offset = start();
    expect(Token.OPEN_PAREN);
    long from = integer(64).low();
    expect(Token.COMMA);
    long to = integer(64).low();
    expect(Token.CLOSE_PAREN);
    if (from >= to) {
      throw errorAt(offset, "a range must end after it starts");
    }
    return new ByteRange(from, to);
  }

  /** Takes any flags that are among those allowed. */
  int flags(int allowed) {
    int flags = 0;
    for (int mask = FlagSpelling.maskOf(word()); mask != 0; mask = FlagSpelling.maskOf(word())) {
      if (!Flags.has(allowed, mask)) {
        throw error("'" + text() + "' is not allowed here");
      }
      flags |= mask;
      advance();
    }
    return flags;
  }

  /** Call before parsing something that can hold more of its kind, and {@link #leave} after. */
  void enter() {
    if (++depth > InputLimits.NESTING) {
      throw error("this is nested deeper than the limit of " + InputLimits.NESTING + " levels");
    }
  }

  void leave() {
    depth--;
  }

  Position position() {
    return file.at(start());
  }

  InputException error(String reason) {
    return errorAt(start(), reason);
  }

  InputException expected(String what) {
    return expected(what, List.of());
  }

  InputException expected(String what, Iterable<String> keywords) {
    String found = spelling().replaceAll("[^ -~]", "?");
    if (found.length() > LONGEST_QUOTE) {
      found = found.substring(0, LONGEST_QUOTE) + "...";
    }
    return error(
        "expected "
            + what
            + ", found "
            + (is(Token.END) ? Token.END : "'" + found + "'")
            + (is(Token.WORD) ? Suggestion.didYouMean(text(), keywords) : ""));
  }

  /** A signed hexadecimal literal is as wide as its highest set bit, which is thus the sign. */
  private BigInteger longLiteral(String literal) {
    if (literal.charAt(0) != 'u' && literal.charAt(0) != 's') {
      return new BigInteger(literal);
    }
    if (!literal.substring(3).chars().allMatch(HexFormat::isHexDigit)) {
      throw expected("hexadecimal digits");
    }
    BigInteger bits = new BigInteger(literal.substring(3), 16);
    return literal.charAt(0) == 'u' || bits.signum() == 0
        ? bits
        : bits.subtract(BigInteger.ONE.shiftLeft(bits.bitLength()));
  }
}
