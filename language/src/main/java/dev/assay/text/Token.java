package dev.assay.text;

/** The kinds of token. Each prints as a message should name it. */
enum Token {
  END("the end of the file"),
  WORD("a keyword"),
  INT_TYPE("an integer type"),
  INTEGER("an integer"),
  FLOAT("a floating-point number"),
  STRING("a string"),
  LABEL("a label"),
  LABEL_NUMBER("a label"),
  LOCAL("a local name"),
  LOCAL_NUMBER("a local name"),
  GLOBAL("a global name"),
  GLOBAL_NUMBER("a global name"),
  COMDAT("a comdat name"),
  METADATA_NAME("a metadata name"),
  ATTRIBUTE_GROUP("an attribute group"),
  DEBUG_RECORD("a debug record"),
  SUMMARY("a summary entry"),
  EXCLAMATION("'!'"),
  EQUALS("'='"),
  COMMA("','"),
  COLON("':'"),
  STAR("'*'"),
  BAR("'|'"),
  ELLIPSIS("'...'"),
  OPEN_PAREN("'('"),
  CLOSE_PAREN("')'"),
  OPEN_BRACE("'{'"),
  CLOSE_BRACE("'}'"),
  OPEN_BRACKET("'['"),
  CLOSE_BRACKET("']'"),
  LESS("'<'"),
  GREATER("'>'");

  private final String description;

  Token(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
