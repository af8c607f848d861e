package dev.assay.text;

import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Splits the bytes of a file into tokens, and holds the current one. */
class Lexer {
  private static final int CACHE_SIZE = 4096;

  /** The most digits that always fit a {@code long}. */
  private static final int SHORT_DIGITS = 18;

  /** What decoding gives for bytes that are not UTF-8. */
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private static final boolean[] NAME_BYTE = nameBytes();

  final SourceFile file;
  private final byte[] bytes;

  /** Recent spellings by hash, so that a repeated word costs no allocation. */
  private final @Nullable String[] recent = new String[CACHE_SIZE];

  private int at;
  private Token token = Token.END;
  private int start;
  private int previousEnd;
  private String text = "";
  private long number;
  private boolean shortNumber;

  Lexer(SourceFile file) {
    this.file = file;
    this.bytes = file.bytes();
  }

  final Token token() {
    return token;
  }

  /** The offset of the current token. */
  final int start() {
    return start;
  }

  /** The offset just after the token before the current one. */
  final int previousEnd() {
    return previousEnd;
  }

  /** The word, the name without its sigil, or the string, with escapes resolved. */
  final String text() {
    return text;
  }

  /**
   * The value of a numbered name, the width of an integer type, or a {@link #isShortNumber short}
   * integer.
   */
  final long number() {
    return number;
  }

  final boolean isShortNumber() {
    return shortNumber;
  }

  /** The current token as it is written. */
  final String spelling() {
    return slice(start, at);
  }

  final String slice(int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
  }

  final InputException errorAt(int offset, String reason) {
    return new InputException(file.at(offset), reason);
  }

  /** Makes the first token at or after an offset the current one. */
  final void seek(int offset) {
    at = offset;
    advance();
  }

  /** Goes to the first token of the file, past any byte order mark. */
  final void rewind() {
    seek(file.start());
  }

  final void advance() {
    previousEnd = at;
    skipBlanks();
    start = at;
    token = at < bytes.length ? scan(bytes[at] & 0xff) : Token.END;
  }

  /**
   * From an opening bracket, goes past its partner without making tokens. A line that starts a
   * function stops it too, so that one missing bracket does not hide the rest of the file.
   */
  final void skipGroup() {
    byte open = bytes[start];
    int close = open == '(' ? ')' : open + 2;
    int depth = 1;
    while (depth > 0 && at < bytes.length) {
      byte b = bytes[at];
      if (b == '"') {
        at = closingQuote(at) + 1;
      } else if (b == ';' || (b == '/' && peek(at + 1) == '*')) {
        skipComment();
      } else if (b == '\n'
          && peek(at + 1) == 'd'
          && (startsWith(at + 1, "define ") || startsWith(at + 1, "declare "))) {
        break;
      } else {
        depth += b == open ? 1 : b == close ? -1 : 0;
        at++;
      }
    }
    advance();
  }

  private Token scan(int first) {
    return switch (first) {
      case '%' -> sigilName(Token.LOCAL, Token.LOCAL_NUMBER);
      case '@' -> sigilName(Token.GLOBAL, Token.GLOBAL_NUMBER);
      case ',' -> single(Token.COMMA);
      case '=' -> single(Token.EQUALS);
      case '(' -> single(Token.OPEN_PAREN);
      case ')' -> single(Token.CLOSE_PAREN);
      case '{' -> single(Token.OPEN_BRACE);
      case '}' -> single(Token.CLOSE_BRACE);
      case '[' -> single(Token.OPEN_BRACKET);
      case ']' -> single(Token.CLOSE_BRACKET);
      case '<' -> single(Token.LESS);
      case '>' -> single(Token.GREATER);
      case '*' -> single(Token.STAR);
      case '|' -> single(Token.BAR);
      case ':' -> single(Token.COLON);
      case '!' -> metadataName();
      case '#' ->
          isDigit(peek(at + 1)) ? numbered(Token.ATTRIBUTE_GROUP) : bareName(Token.DEBUG_RECORD);
      case '^' -> numbered(Token.SUMMARY);
      case '"' -> {
        quoted();
        yield peek(at) == ':' ? single(Token.LABEL) : Token.STRING;
      }
      default -> unmarked(first);
    };
  }

  private Token single(Token kind) {
    at++;
    return kind;
  }

  private Token unmarked(int first) {
    int end = nameEnd(at);
    if (end > at && peek(end) == ':') {
      return label(end);
    }
    if (isDigit(first) || ((first == '-' || first == '+') && isDigit(peek(at + 1)))) {
      return numeral();
    }
    if (first == 'i' && isDigit(peek(at + 1))) {
      return numbered(Token.INT_TYPE);
    }
    if (first == '$') {
      return sigilName(Token.COMDAT, Token.COMDAT);
    }
    if (first == '.' && startsWith(at, "...")) {
      at += 3;
      return Token.ELLIPSIS;
    }
    if (end == at || first == '.' || first == '-') {
      throw errorAt(at, "unexpected " + describeCharacter());
    }
    return word(end);
  }

  /** Names what cannot be seen or is easily mistaken, such as a no-break space from a web page. */
  private String describeCharacter() {
    int c =
        new String(bytes, at, Math.min(4, bytes.length - at), StandardCharsets.UTF_8)
            .codePointAt(0);
    if (c > ' ' && c < 127) {
      return "character '" + (char) c + "'";
    }
    return c == REPLACEMENT_CHARACTER || !Character.isDefined(c)
        ? "byte 0x" + HexFormat.of().toHexDigits(bytes[at])
        : String.format(Locale.ROOT, "character U+%04X, %s", c, Character.getName(c));
  }

  private Token word(int nameEnd) {
    while (at < nameEnd && bytes[at] != '.' && bytes[at] != '-' && bytes[at] != '$') {
      at++;
    }
    text = cached(start, at);
    if (at - start > 3
        && bytes[start + 1] == '0'
        && bytes[start + 2] == 'x'
        && (bytes[start] == 'u' || bytes[start] == 's')) {
      return checkedNumeral(Token.INTEGER, false);
    }
    return Token.WORD;
  }

  private Token label(int end) {
    if (digitsEnd(at) == end) {
      readIdentifyingNumber();
      return single(Token.LABEL_NUMBER);
    }
    text = cached(at, end);
    at = end;
    return single(Token.LABEL);
  }

  private Token numeral() {
    if (bytes[at] == '0' && peek(at + 1) == 'x' && nameEnd(at + 2) > at + 2) {
      at = nameEnd(at);
      return checkedNumeral(Token.FLOAT, false);
    }
    int digits = isDigit(bytes[at]) ? at : at + 1;
    long value = 0;
    for (at = digits; isDigit(peek(at)); at++) {
      value = value * 10 + (bytes[at] - '0');
    }
    if (peek(at) != '.') {
      number = bytes[start] == '-' ? -value : value;
      return checkedNumeral(Token.INTEGER, at - digits <= SHORT_DIGITS);
    }
    at = digitsEnd(at + 1);
    int exponent = peek(at + 1) == '-' || peek(at + 1) == '+' ? at + 2 : at + 1;
    if ((peek(at) == 'e' || peek(at) == 'E') && isDigit(peek(exponent))) {
      at = digitsEnd(exponent);
    }
    return checkedNumeral(Token.FLOAT, false);
  }

  private Token checkedNumeral(Token kind, boolean isShort) {
    if (at - start > InputLimits.LITERAL_LENGTH) {
      throw errorAt(
          start,
          "this number is longer than the limit of " + InputLimits.LITERAL_LENGTH + " digits");
    }
    shortNumber = isShort;
    return kind;
  }

  private Token sigilName(Token named, Token numbered) {
    int first = peek(at + 1);
    if (isDigit(first) && named != numbered) {
      return numbered(numbered);
    }
    if (first != '"') {
      return bareName(named);
    }
    at++;
    quoted();
    if (text.indexOf(0) >= 0) {
      throw errorAt(start, "a name cannot hold a zero byte");
    }
    return named;
  }

  private Token bareName(Token kind) {
    at = nameEnd(start + 1);
    if (at == start + 1) {
      throw errorAt(start, "expected a name after '" + (char) bytes[start] + "'");
    }
    text = cached(start + 1, at);
    return kind;
  }

  private Token numbered(Token kind) {
    at++;
    readIdentifyingNumber();
    return kind;
  }

  private void readIdentifyingNumber() {
    if (!isDigit(peek(at))) {
      throw errorAt(at, "expected a number");
    }
    for (number = 0; isDigit(peek(at)); at++) {
      number = number * 10 + (bytes[at] - '0');
      if (number >= Integer.MAX_VALUE) {
        throw errorAt(start, "this number is too large");
      }
    }
  }

  private Token metadataName() {
    int end = at + 1;
    if (!isDigit(peek(end))) {
      while (nameEnd(end) > end || peek(end) == '\\') {
        end = Math.max(end + 1, nameEnd(end));
      }
    }
    at = end;
    if (end == start + 1) {
      return Token.EXCLAMATION;
    }
    text = unescaped(start + 1, end);
    return Token.METADATA_NAME;
  }

  private void quoted() {
    int end = closingQuote(at);
    text = unescaped(at + 1, end);
    at = end + 1;
  }

  private int closingQuote(int open) {
    for (int i = open + 1; i < bytes.length; i++) {
      if (bytes[i] == '"') {
        return i;
      }
    }
    throw errorAt(open, "this string has no closing quote");
  }

  private String unescaped(int from, int to) {
    int i = from;
    while (i < to && bytes[i] != '\\') {
      i++;
    }
    if (i == to) {
      return cached(from, to);
    }
    byte[] resolved = new byte[to - from];
    int length = 0;
    for (i = from; i < to; i++) {
      byte b = bytes[i];
      if (b == '\\' && i + 1 < to && bytes[i + 1] == '\\') {
        i++;
      } else if (b == '\\'
          && i + 2 < to
          && HexFormat.isHexDigit(bytes[i + 1])
          && HexFormat.isHexDigit(bytes[i + 2])) {
        b =
            (byte)
                (HexFormat.fromHexDigit(bytes[i + 1]) * 16 + HexFormat.fromHexDigit(bytes[i + 2]));
        i += 2;
      }
      resolved[length++] = b;
    }
    return new String(resolved, 0, length, StandardCharsets.ISO_8859_1);
  }

  private String cached(int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 31 + bytes[i];
    }
    int slot = (hash ^ (hash >>> 12)) & (CACHE_SIZE - 1);
    String known = recent[slot];
    if (known == null || known.length() != to - from || !startsWith(from, known)) {
      known = slice(from, to);
      recent[slot] = known;
    }
    return known;
  }

  private void skipBlanks() {
    while (at < bytes.length) {
      byte b = bytes[at];
      if (b == ' ' || b == '\n' || b == '\t' || b == '\r') {
        at++;
      } else if (b == ';' || (b == '/' && peek(at + 1) == '*')) {
        skipComment();
      } else {
        return;
      }
    }
  }

  private void skipComment() {
    int open = at;
    if (bytes[open] == ';') {
      while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
        at++;
      }
      return;
    }
    for (at += 2; !startsWith(at, "*/"); at++) {
      if (at >= bytes.length) {
        throw errorAt(open, "this comment has no end");
      }
    }
    at += 2;
  }

  private boolean startsWith(int from, String expected) {
    for (int i = 0; i < expected.length(); i++) {
      if (peek(from + i) != expected.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private int nameEnd(int from) {
    int end = from;
    while (end < bytes.length && NAME_BYTE[bytes[end] & 0xff]) {
      end++;
    }
    return end;
  }

  private int digitsEnd(int from) {
    int end = from;
    while (isDigit(peek(end))) {
      end++;
    }
    return end;
  }

  private int peek(int offset) {
    return offset < bytes.length ? bytes[offset] & 0xff : -1;
  }

  private static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  private static boolean[] nameBytes() {
    boolean[] table = new boolean[256];
    for (int b = 0; b < 128; b++) {
      table[b] = Character.isLetterOrDigit(b) || b == '_' || b == '.' || b == '-' || b == '$';
    }
    return table;
  }
}
