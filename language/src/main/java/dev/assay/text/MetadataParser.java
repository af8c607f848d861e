package dev.assay.text;

import dev.assay.ir.Attachments;
import dev.assay.ir.IrModule;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Names;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.source.Suggestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Parses metadata. The fields of specialized nodes are kept as they are written, not interpreted.
 */
final class MetadataParser {
  private static final List<String> KINDS =
      List.of(
          "DILocation",
          "DIExpression",
          "DILocalVariable",
          "DIDerivedType",
          "DISubprogram",
          "DIAssignID",
          "DIBasicType",
          "DICommonBlock",
          "DICompileUnit",
          "DICompositeType",
          "DIEnumerator",
          "DIFile",
          "DIFixedPointType",
          "DIGenericSubrange",
          "DIGlobalVariable",
          "DIGlobalVariableExpression",
          "DIImportedEntity",
          "DILabel",
          "DILexicalBlock",
          "DILexicalBlockFile",
          "DIMacro",
          "DIMacroFile",
          "DIModule",
          "DINamespace",
          "DIObjCProperty",
          "DIStringType",
          "DISubrange",
          "DISubrangeType",
          "DISubroutineType",
          "DITemplateTypeParameter",
          "DITemplateValueParameter",
          "GenericDINode");

  private final Tokens tokens;
  private final TypeParser types;
  private final ConstantParser constants;
  private final NumberedTable<MetadataNode> numbered = new NumberedTable<>();

  /** Where each node that is still undefined was first used. */
  private final Map<MetadataNode, Integer> awaited = new LinkedHashMap<>();

  /** Most nodes of a kind have the same fields, and share one list of their names. */
  private final Map<List<String>, List<String>> fieldLists = new HashMap<>();

  MetadataParser(Tokens tokens, TypeParser types, ConstantParser constants) {
    this.tokens = tokens;
    this.types = types;
    this.constants = constants;
  }

  /** {@code !0 = ...}. */
  void definition() {
    int offset = tokens.start();
    tokens.expect(Token.EXCLAMATION);
    MetadataNode node = numberedNode(offset);
    if (awaited.remove(node) == null) {
      throw tokens.errorAt(offset, "this metadata node is defined twice");
    }
    tokens.expect(Token.EQUALS);
    boolean distinct = tokens.accept("distinct");
    if (tokens.is(Token.METADATA_NAME)) {
      specialized(node, distinct);
    } else {
      tokens.expect(Token.EXCLAMATION);
      tuple(node, distinct);
    }
  }

  /** {@code !name = !{...}}. */
  void namedList(IrModule module) {
    List<MetadataNode> nodes =
        module
            .namedMetadata()
            .computeIfAbsent(tokens.take(Token.METADATA_NAME), _ -> new ArrayList<>());
    tokens.expect(Token.EQUALS);
    tokens.expect(Token.EXCLAMATION);
    tokens.expect(Token.OPEN_BRACE);
    for (boolean first = true; tokens.more(first, Token.CLOSE_BRACE); first = false) {
      nodes.add(node());
    }
  }

  /** {@code !kind !0}. */
  Attachments.Entry attachment() {
    return new Attachments.Entry(tokens.take(Token.METADATA_NAME), node());
  }

  MetadataNode node() {
    if (tokens.is(Token.METADATA_NAME)) {
      return specialized(new MetadataNode(), false);
    }
    int offset = tokens.start();
    if (!tokens.accept(Token.EXCLAMATION)) {
      throw tokens.expected("a metadata node");
    }
    return nodeAfterMark(offset);
  }

  /** Any metadata. With a scope it may be, or list, local values. */
  Metadata metadata(@Nullable LocalScope locals) {
    int offset = tokens.start();
    if (tokens.accept(Token.EXCLAMATION)) {
      return tokens.is(Token.STRING)
          ? new Metadata.Text(tokens.take(Token.STRING))
          : nodeAfterMark(offset);
    }
    if (!tokens.is(Token.METADATA_NAME)) {
      return new Metadata.OfValue(value(locals));
    }
    if (locals == null || !tokens.text().equals("DIArgList")) {
      return node();
    }
    tokens.advance();
    tokens.expect(Token.OPEN_PAREN);
    List<Value> values = new ArrayList<>();
    while (tokens.more(values.isEmpty(), Token.CLOSE_PAREN)) {
      values.add(value(locals));
    }
    return new Metadata.ValueList(values);
  }

  void finish() {
    if (!awaited.isEmpty()) {
      throw tokens.errorAt(awaited.values().iterator().next(), "this metadata node is not defined");
    }
  }

  private Value value(@Nullable LocalScope locals) {
    Type type = types.type();
    return locals != null && Symbol.isLocal(tokens) ? locals.value(type) : constants.constant(type);
  }

  private MetadataNode nodeAfterMark(int offset) {
    return tokens.is(Token.OPEN_BRACE) ? tuple(new MetadataNode(), false) : numberedNode(offset);
  }

  private MetadataNode numberedNode(int offset) {
    int number = (int) tokens.unsigned(31);
    MetadataNode node = numbered.get(number);
    if (node == null) {
      node = new MetadataNode();
      numbered.put(number, node);
      awaited.put(node, offset);
    }
    return node;
  }

  private MetadataNode tuple(MetadataNode node, boolean distinct) {
    tokens.enter();
    tokens.expect(Token.OPEN_BRACE);
    List<Metadata> operands = new ArrayList<>();
    while (tokens.more(operands.isEmpty(), Token.CLOSE_BRACE)) {
      operands.add(tokens.accept("null") ? Metadata.NULL : metadata(null));
    }
    tokens.leave();
    return node.define("", distinct, List.of(), operands);
  }

  private MetadataNode specialized(MetadataNode node, boolean distinct) {
    String kind = tokens.text();
    if (!KINDS.contains(kind)) {
      throw tokens.error(
          "!"
              + Names.metadataIdentifier(kind)
              + " is not a kind of metadata node"
              + Suggestion.didYouMean(kind, KINDS));
    }
    tokens.enter();
    tokens.advance();
    tokens.expect(Token.OPEN_PAREN);
    boolean expression = kind.equals("DIExpression");
    List<String> names = new ArrayList<>();
    List<Metadata> operands = new ArrayList<>();
    while (tokens.more(operands.isEmpty(), Token.CLOSE_PAREN)) {
      if (expression) {
        operands.add(literal());
        continue;
      }
      if (!tokens.is(Token.LABEL) || tokens.spelling().startsWith("\"")) {
        throw tokens.expected("a field name and ':'");
      }
      names.add(tokens.take(Token.LABEL));
      operands.add(field(names.getLast()));
    }
    tokens.leave();
    return node.define(kind, distinct, fieldLists.computeIfAbsent(names, List::copyOf), operands);
  }

  private Metadata field(String name) {
    if (name.equals("operands")) {
      return tuple(new MetadataNode(), false);
    }
    if (tokens.is(Token.STRING)) {
      return new Metadata.Quoted(tokens.take(Token.STRING));
    }
    return tokens.is(Token.INTEGER) || (tokens.is(Token.WORD) && !types.atKeywordType())
        ? literal()
        : metadata(null);
  }

  /** A number or keyword, or several joined by {@code |}. */
  private Metadata literal() {
    String first = atom();
    if (!tokens.is(Token.BAR)) {
      return new Metadata.Literal(first);
    }
    StringJoiner flags = new StringJoiner(" | ").add(first);
    while (tokens.accept(Token.BAR)) {
      flags.add(atom());
    }
    return new Metadata.Literal(flags.toString());
  }

  private String atom() {
    if (!tokens.is(Token.INTEGER) && !tokens.is(Token.WORD)) {
      throw tokens.expected("a number or keyword");
    }
    String text = tokens.is(Token.WORD) ? tokens.text() : tokens.spelling();
    tokens.advance();
    return text;
  }
}
