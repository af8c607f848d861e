package dev.assay.text;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Parses the operands of one function's instructions. */
final class OperandParser {
  private final ParseContext context;
  private final Tokens tokens;
  private final LocalScope locals;

  OperandParser(ParseContext context, LocalScope locals) {
    this.context = context;
    this.tokens = context.tokens;
    this.locals = locals;
  }

  Value typed() {
    return value(context.types.type());
  }

  /** A comma and then a typed value. */
  Value nextTyped() {
    tokens.expect(Token.COMMA);
    return typed();
  }

  Value value(Type type) {
    if (Symbol.isLocal(tokens) && type != SpecialType.LABEL && type != SpecialType.METADATA) {
      return locals.value(type);
    }
    return context.constants.constant(type);
  }

  /** An argument of a call, which may also be metadata. */
  Value argument(Type type) {
    if (type != SpecialType.METADATA) {
      return value(type);
    }
    int offset = tokens.start();
    Metadata metadata = context.metadata.metadata(locals);
    if (metadata instanceof Metadata.ValueList) {
      throw tokens.errorAt(offset, "!DIArgList is allowed only in a debug record");
    }
    return metadata instanceof Metadata.OfValue(LocalValue local)
        ? local
        : new MetadataValue(metadata);
  }

  /** Typed values up to a closing token, whose opening one has been taken. */
  List<Value> arguments(Token close) {
    List<Value> values = new ArrayList<>();
    while (tokens.more(values.isEmpty(), close)) {
      values.add(argument(context.types.type()));
    }
    return values;
  }

  /** {@code [label %a, label %b]}. */
  List<BasicBlock> labels() {
    tokens.expect(Token.OPEN_BRACKET);
    List<BasicBlock> blocks = new ArrayList<>();
    while (tokens.more(blocks.isEmpty(), Token.CLOSE_BRACKET)) {
      blocks.add(locals.label());
    }
    return blocks;
  }

  /** Takes a comma, unless there is none or it leads to the instruction's metadata. */
  boolean more() {
    int comma = tokens.start();
    if (!tokens.accept(Token.COMMA)) {
      return false;
    }
    if (tokens.is(Token.METADATA_NAME)) {
      tokens.seek(comma);
      return false;
    }
    return true;
  }
}
