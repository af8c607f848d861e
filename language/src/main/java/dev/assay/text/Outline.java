package dev.assay.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A quick first look at the top level of a file. Knowing every global, type and attribute group
 * beforehand lets the real parse build immutable constants and attributes in one go.
 */
final class Outline {
  /** What a global name is defined as. */
  enum Kind {
    FUNCTION,
    VARIABLE,
    ALIAS,
    IFUNC
  }

  /** The offset is that of the name. */
  record Global(Symbol symbol, Kind kind, int offset) {}

  private static final Set<String> DEFINING = Set.of("global", "constant", "alias", "ifunc");

  final List<Global> globals = new ArrayList<>();

  // Each holds the offsets at which such definitions start.
  final List<Integer> targets = new ArrayList<>();
  final List<Integer> types = new ArrayList<>();
  final List<Integer> comdats = new ArrayList<>();
  final List<Integer> attributeGroups = new ArrayList<>();

  private final Tokens tokens;

  Outline(Tokens tokens) {
    this.tokens = tokens;
    tokens.rewind();
    while (!tokens.is(Token.END)) {
      int offset = tokens.start();
      switch (tokens.token()) {
        case GLOBAL, GLOBAL_NUMBER -> variableOrAlias();
        case LOCAL, LOCAL_NUMBER -> noteIfFollowedBy("type", types);
        case COMDAT -> noteIfFollowedBy("comdat", comdats);
        default -> {
          String word = tokens.word();
          skip();
          if (word.equals("define") || word.equals("declare")) {
            function();
          } else if (word.equals("attributes")) {
            attributeGroups.add(offset);
          } else if (word.equals("target") && tokens.is(Token.WORD)) {
            targets.add(offset);
          }
        }
      }
    }
  }

  private void skip() {
    if (tokens.is(Token.OPEN_BRACE)
        || tokens.is(Token.OPEN_PAREN)
        || tokens.is(Token.OPEN_BRACKET)) {
      tokens.skipGroup();
    } else {
      tokens.advance();
    }
  }

  private void noteIfFollowedBy(String keyword, List<Integer> offsets) {
    int offset = tokens.start();
    tokens.advance();
    if (tokens.accept(Token.EQUALS) && tokens.accept(keyword)) {
      offsets.add(offset);
    }
  }

  private void function() {
    while (!Symbol.isGlobal(tokens) && !tokens.is(Token.END)) {
      skip();
    }
    if (!tokens.is(Token.END)) {
      globals.add(new Global(Symbol.at(tokens), Kind.FUNCTION, tokens.start()));
      tokens.advance();
    }
  }

  private void variableOrAlias() {
    Symbol symbol = Symbol.at(tokens);
    int offset = tokens.start();
    tokens.advance();
    if (!tokens.accept(Token.EQUALS)) {
      return;
    }
    while (tokens.is(Token.OPEN_PAREN)
        || (tokens.is(Token.WORD) && !DEFINING.contains(tokens.text()))) {
      skip();
    }
    String keyword = tokens.word();
    globals.add(
        new Global(
            symbol,
            keyword.equals("alias")
                ? Kind.ALIAS
                : keyword.equals("ifunc") ? Kind.IFUNC : Kind.VARIABLE,
            offset));
  }
}
