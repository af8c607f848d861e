package dev.assay.text;

import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.CallBranch;
import dev.assay.ir.CallDetails;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.Invoke;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.source.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses {@code call}, {@code invoke} and {@code callbr}, from after their opcode and flags. */
final class CallParser {
  private record Parts(CallDetails details, Value callee, List<Value> inputs) {}

  private final ParseContext context;
  private final Tokens tokens;
  private final LocalScope locals;
  private final OperandParser operands;

  CallParser(ParseContext context, LocalScope locals, OperandParser operands) {
    this.context = context;
    this.tokens = context.tokens;
    this.locals = locals;
    this.operands = operands;
  }

  Instruction call(Call.Tail tail) {
    Parts parts = parts(tail == Call.Tail.MUSTTAIL);
    Call call = new Call(parts.details(), parts.callee(), parts.inputs());
    call.setTail(tail);
    return noted(call);
  }

  Instruction invoke() {
    Parts parts = parts(false);
    tokens.expect("to");
    BasicBlock normal = locals.label();
    tokens.expect("unwind");
    return noted(
        new Invoke(parts.details(), parts.callee(), parts.inputs(), normal, locals.label()));
  }

  Instruction callBranch() {
    Parts parts = parts(false);
    tokens.expect("to");
    BasicBlock fallThrough = locals.label();
    List<BasicBlock> successors = operands.labels();
    successors.addFirst(fallThrough);
    return noted(new CallBranch(parts.details(), parts.callee(), parts.inputs(), successors));
  }

  /**
   * Takes an old-style call of {@code llvm.dbg.value} or its kin, from after the opcode, if that is
   * what follows. Gives the records that it stands for, or null if this is some other call.
   */
  @Nullable List<DebugRecord> debugIntrinsic() {
    int start = tokens.start();
    String name = tokens.accept("void") && tokens.is(Token.GLOBAL) ? tokens.text() : "";
    if (!DebugIntrinsics.isOne(name)) {
      tokens.seek(start);
      return null;
    }
    tokens.advance();
    tokens.expect(Token.OPEN_PAREN);
    List<Metadata> arguments = new ArrayList<>();
    while (tokens.more(arguments.isEmpty(), Token.CLOSE_PAREN)) {
      tokens.accept("metadata");
      arguments.add(context.metadata.metadata(locals));
    }
    context.attributes.functionAttributes();
    MetadataNode location = MetadataNode.tuple(List.of());
    while (tokens.accept(Token.COMMA)) {
      Attachments.Entry attachment = context.metadata.attachment();
      location = attachment.kind().equals(Attachments.DBG) ? attachment.node() : location;
    }
    arguments.add(location);
    return DebugIntrinsics.records(name, arguments, tokens.file.at(start));
  }

  private Instruction noted(CallSite call) {
    if (call.callee() instanceof Function callee && callee.isIntrinsic()) {
      context.intrinsics.note(callee, call);
    }
    return call.instruction();
  }

  private Parts parts(boolean mustTail) {
    String convention = context.attributes.callingConvention();
    AttributeSet result = context.attributes.valueAttributes();
    int addressSpace = context.types.addressSpace(context.module.layout().programAddressSpace());
    int typeOffset = tokens.start();
    Type written = context.types.typeOrVoid();
    Position position = tokens.position();
    String undeclared =
        tokens.is(Token.GLOBAL) && tokens.text().startsWith("llvm.") && !context.globals.isKnown()
            ? tokens.take(Token.GLOBAL)
            : null;
    Value callee = undeclared != null ? Constants.NULL : callee(addressSpace);

    List<Value> inputs = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    List<AttributeSet> parameters = new ArrayList<>();
    tokens.expect(Token.OPEN_PAREN);
    while (tokens.more(inputs.isEmpty(), Token.CLOSE_PAREN)) {
      if (mustTail && tokens.accept(Token.ELLIPSIS)) {
        tokens.expect(Token.CLOSE_PAREN);
        break;
      }
      types.add(context.types.parameter());
      parameters.add(context.attributes.valueAttributes());
      inputs.add(operands.argument(types.getLast()));
    }
    FunctionType type =
        written instanceof FunctionType full
            ? full
            : new FunctionType(context.types.checkResult(written, typeOffset), types, false);
    Attributes attributes =
        new Attributes(context.attributes.functionAttributes(), result, parameters);
    CallDetails details = new CallDetails(type, convention, attributes, bundles(inputs));
    return new Parts(
        details,
        undeclared != null
            ? context.intrinsics.declareImplicitly(undeclared, type, position)
            : callee,
        inputs);
  }

  private Value callee(int addressSpace) {
    if (!tokens.accept("asm")) {
      return operands.value(TypeParser.pointer(addressSpace));
    }
    boolean sideEffect = tokens.accept("sideeffect");
    boolean alignStack = tokens.accept("alignstack");
    boolean intel = tokens.accept("inteldialect");
    boolean unwind = tokens.accept("unwind");
    String code = tokens.take(Token.STRING);
    tokens.expect(Token.COMMA);
    return new InlineAsm(code, tokens.take(Token.STRING), sideEffect, alignStack, intel, unwind);
  }

  private List<CallDetails.Bundle> bundles(List<Value> inputs) {
    if (!tokens.accept(Token.OPEN_BRACKET)) {
      return List.of();
    }
    List<CallDetails.Bundle> bundles = new ArrayList<>();
    do {
      String tag = tokens.take(Token.STRING);
      tokens.expect(Token.OPEN_PAREN);
      List<Value> values = operands.arguments(Token.CLOSE_PAREN);
      inputs.addAll(values);
      bundles.add(new CallDetails.Bundle(tag, values.size()));
    } while (tokens.more(false, Token.CLOSE_BRACKET));
    return bundles;
  }
}
