package dev.assay.text;

import dev.assay.ir.Constant;
import dev.assay.ir.DataLayout;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import java.util.Collections;
import java.util.List;

/**
 * Reads LLVM 22's textual IR, and the older spellings that it still accepts. Every failure is an
 * {@link InputException}. The result is not verified.
 */
public final class IrParser {
  private static final List<String> TOP_LEVEL =
      List.of("define", "declare", "attributes", "target", "source_filename", "module");

  private final ParseContext context;
  private final Tokens tokens;
  private final IrModule module;
  private final GlobalParser globals;

  private IrParser(SourceFile file) {
    module = new IrModule(file.name());
    context = new ParseContext(file, module);
    tokens = context.tokens;
    globals = new GlobalParser(context);
  }

  public static IrModule parse(SourceFile file) {
    byte[] bytes = file.bytes();
    if (bytes.length >= 2
        && ((bytes[0] & bytes[1] & 0xfe) == 0xfe || (bytes[0] == 0) != (bytes[1] == 0))) {
      throw new InputException(file.at(0), "the file is in UTF-16 or UTF-32; save it as UTF-8");
    }
    return new IrParser(file).module();
  }

  /**
   * Parses one constant, such as a command-line argument. It may be written with its type ({@code
   * i32 7}) or without ({@code 7}), and may name the module's globals.
   */
  public static Constant parseConstant(SourceFile text, Type type, IrModule module) {
    ParseContext context = new ParseContext(text, module);
    context.types.adopt(type);
    Tokens tokens = context.tokens;
    String spelled = type.toString();
    String whole = tokens.slice(0, text.bytes().length);
    int indent = whole.length() - whole.stripLeading().length();
    boolean typed =
        whole.startsWith(spelled + " ", indent) && whole.strip().length() > spelled.length();
    tokens.seek(typed ? indent + spelled.length() : 0);
    Constant constant = context.constants.typedByHand(type);
    tokens.expect(Token.END);
    return constant;
  }

  private IrModule module() {
    Outline outline = new Outline(tokens);
    readTargets(outline.targets);
    context.types.defineAll(outline.types);
    context.attributes.defineGroups(outline.attributeGroups);
    context.globals.declareAll(outline.globals);
    globals.defineComdats(outline.comdats);
    tokens.rewind();
    while (!tokens.is(Token.END)) {
      entity();
    }
    context.globals.finish();
    context.metadata.finish();
    context.intrinsics.finish(context.globals);
    return module;
  }

  private void readTargets(List<Integer> offsets) {
    for (int offset : offsets) {
      tokens.seek(offset);
      boolean triple = targetKey();
      int textOffset = tokens.start();
      String text = tokens.take(Token.STRING);
      if (triple) {
        module.setTriple(text);
      } else {
        try {
          module.setLayout(DataLayout.parse(text));
        } catch (IllegalArgumentException e) {
          throw tokens.errorAt(textOffset, String.valueOf(e.getMessage()));
        }
      }
    }
    if (module.layout().toString().isEmpty()) {
      module.setLayout(DataLayout.impliedBy(module.triple()));
    }
  }

  /**
   * Takes {@code target triple =} or {@code target datalayout =}, and says whether it was the
   * first.
   */
  private boolean targetKey() {
    tokens.expect("target");
    String key = tokens.acceptOneOf("triple", "datalayout");
    if (key.isEmpty()) {
      throw tokens.expected("'triple' or 'datalayout'");
    }
    tokens.expect(Token.EQUALS);
    return key.equals("triple");
  }

  private void entity() {
    switch (tokens.token()) {
      case GLOBAL, GLOBAL_NUMBER -> globals.variableOrAlias();
      case LOCAL, LOCAL_NUMBER -> context.types.skipDefinition();
      case COMDAT -> globals.comdatDefinition();
      case EXCLAMATION -> context.metadata.definition();
      case METADATA_NAME -> context.metadata.namedList(module);
      case SUMMARY -> summaryEntry();
      default -> keywordEntity();
    }
  }

  private void keywordEntity() {
    switch (tokens.word()) {
      case "define", "declare" -> globals.function();
      case "attributes" -> context.attributes.skipGroupDefinition();
      case "target" -> {
        targetKey();
        tokens.expect(Token.STRING);
      }
      case "source_filename" -> {
        tokens.advance();
        tokens.expect(Token.EQUALS);
        module.setSourceFileName(tokens.take(Token.STRING));
      }
      case "module" -> {
        tokens.advance();
        tokens.expect("asm");
        String text = tokens.take(Token.STRING);
        if (!text.isEmpty()) {
          Collections.addAll(
              module.assembly(),
              text.substring(0, text.length() - (text.endsWith("\n") ? 1 : 0)).split("\n", -1));
        }
      }
      case "uselistorder" -> {
        tokens.advance();
        context.constants.typedConstant();
        BodyParser.skipUseListOrder(tokens);
      }
      case "uselistorder_bb" -> {
        tokens.advance();
        context.globals.reference(TypeParser.pointer(module.layout().programAddressSpace()));
        tokens.expect(Token.COMMA);
        Symbol.local(tokens);
        BodyParser.skipUseListOrder(tokens);
      }
      default -> throw tokens.expected("a definition or declaration", TOP_LEVEL);
    }
  }

  /** {@code ^0 = kind: (...)}, which is kept as text. */
  private void summaryEntry() {
    int start = tokens.start();
    tokens.advance();
    tokens.expect(Token.EQUALS);
    tokens.expect(Token.LABEL);
    if (tokens.is(Token.OPEN_PAREN)) {
      for (int depth = 0; depth > 0 || tokens.is(Token.OPEN_PAREN); tokens.advance()) {
        if (tokens.is(Token.END)) {
          throw tokens.expected("')'");
        }
        depth += tokens.is(Token.OPEN_PAREN) ? 1 : tokens.is(Token.CLOSE_PAREN) ? -1 : 0;
      }
    } else {
      tokens.expect(Token.INTEGER);
    }
    module.summary().add(tokens.slice(start, tokens.previousEnd()));
  }
}
