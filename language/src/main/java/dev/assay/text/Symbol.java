package dev.assay.text;

import dev.assay.ir.Names;
import org.jspecify.annotations.Nullable;

/** What follows {@code %} or {@code @}: a name, or if that is empty, a number. */
record Symbol(String name, int number) implements Comparable<Symbol> {
  /** Stands for the next free number. */
  static final Symbol UNNAMED = new Symbol("", -1);

  /** That of the current token, which must be a name or label. */
  static Symbol at(Tokens tokens) {
    boolean numbered =
        tokens.is(Token.LOCAL_NUMBER)
            || tokens.is(Token.GLOBAL_NUMBER)
            || tokens.is(Token.LABEL_NUMBER);
    return numbered ? new Symbol("", (int) tokens.number()) : new Symbol(tokens.text(), -1);
  }

  static boolean isLocal(Tokens tokens) {
    return tokens.is(Token.LOCAL) || tokens.is(Token.LOCAL_NUMBER);
  }

  static boolean isGlobal(Tokens tokens) {
    return tokens.is(Token.GLOBAL) || tokens.is(Token.GLOBAL_NUMBER);
  }

  /** Takes a local name. */
  static Symbol local(Tokens tokens) {
    if (!isLocal(tokens)) {
      throw tokens.expected("a local name");
    }
    Symbol symbol = at(tokens);
    tokens.advance();
    return symbol;
  }

  boolean isNamed() {
    return !name.isEmpty();
  }

  /** Lets a hash table stay fast when names are made to collide. */
  @Override
  public int compareTo(Symbol other) {
    return number != other.number
        ? Integer.compare(number, other.number)
        : name.compareTo(other.name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Symbol that && number == that.number && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode() + number;
  }

  @Override
  public String toString() {
    return number < 0 ? Names.identifier(name) : Integer.toString(number);
  }
}
