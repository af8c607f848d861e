package dev.assay.text;

import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Instruction;
import dev.assay.ir.Metadata;
import dev.assay.ir.Phi;
import dev.assay.source.InputException;
import dev.assay.source.Position;
import java.util.ArrayList;
import java.util.List;

/** Parses the braces of a function definition: blocks, instructions and debug records. */
final class BodyParser {
  private final ParseContext context;
  private final Tokens tokens;
  private final LocalScope locals;
  private final InstructionParser instructions;

  /** Those read since the last instruction. */
  private final List<DebugRecord> records = new ArrayList<>();

  BodyParser(ParseContext context, LocalScope locals) {
    this.context = context;
    this.tokens = context.tokens;
    this.locals = locals;
    this.instructions = new InstructionParser(context, locals);
  }

  void body() {
    tokens.expect(Token.OPEN_BRACE);
    do {
      block();
    } while (!tokens.is(Token.CLOSE_BRACE) && !tokens.is("uselistorder"));
    while (tokens.accept("uselistorder")) {
      instructions.skipValue();
      skipUseListOrder(tokens);
    }
    tokens.expect(Token.CLOSE_BRACE);
    locals.finish();
    locals.function().renumber();
    context.globals.finishFunction(locals.function(), locals);
  }

  /**
   * Takes the {@code , { 1, 0 }} of a directive. It has no meaning, and LLVM prints none by
   * default.
   */
  static void skipUseListOrder(Tokens tokens) {
    tokens.expect(Token.COMMA);
    tokens.expect(Token.OPEN_BRACE);
    do {
      tokens.unsigned(32);
    } while (tokens.more(false, Token.CLOSE_BRACE));
  }

  private void block() {
    int offset = tokens.start();
    Symbol label = atLabel() ? Symbol.at(tokens) : Symbol.UNNAMED;
    tokens.takeIf(atLabel());
    BasicBlock block = locals.defineBlock(label, offset);
    while (!block.hasTerminator()) {
      if (tokens.is(Token.DEBUG_RECORD)) {
        records.add(debugRecord());
      } else if (atLabel() || tokens.is(Token.CLOSE_BRACE)) {
        throw tokens.expected("an instruction, since the block has no terminator yet");
      } else {
        instruction(block);
      }
    }
  }

  private boolean atLabel() {
    return tokens.is(Token.LABEL) || tokens.is(Token.LABEL_NUMBER);
  }

  private void instruction(BasicBlock block) {
    Position position = tokens.position();
    boolean assigned = Symbol.isLocal(tokens);
    Symbol result = assigned ? Symbol.local(tokens) : Symbol.UNNAMED;
    if (assigned) {
      tokens.expect(Token.EQUALS);
    }
    Instruction instruction = instructions.instruction(records);
    if (assigned && (instruction == null || instruction.type().isVoid())) {
      throw new InputException(position, "this instruction has no result to name");
    }
    if (instruction == null) {
      return;
    }
    instruction.setPosition(position);
    while (tokens.accept(Token.COMMA)) {
      Attachments.Entry attachment = context.metadata.attachment();
      instruction.setMetadata(attachment.kind(), attachment.node());
    }
    block.append(instruction);
    if (!instruction.type().isVoid()) {
      locals.define(result, instruction, position.offset());
    }
    if (!records.isEmpty() && !(instruction instanceof Phi)) {
      records.forEach(instruction::addDebugRecord);
      records.clear();
    }
  }

  private DebugRecord debugRecord() {
    int offset = tokens.start();
    String keyword = tokens.take(Token.DEBUG_RECORD);
    for (DebugRecord.Kind kind : DebugRecord.Kind.values()) {
      if (kind.keyword().equals(keyword)) {
        tokens.expect(Token.OPEN_PAREN);
        List<Metadata> arguments = new ArrayList<>();
        while (tokens.more(arguments.isEmpty(), Token.CLOSE_PAREN)) {
          arguments.add(context.metadata.metadata(locals));
        }
        if (arguments.size() != kind.arity()) {
          throw tokens.errorAt(offset, "#" + keyword + " takes " + kind.arity() + " arguments");
        }
        return new DebugRecord(kind, arguments);
      }
    }
    throw tokens.errorAt(offset, "#" + keyword + " is not a kind of debug record");
  }
}
