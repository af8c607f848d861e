package dev.assay.text;

import dev.assay.ir.Access;
import dev.assay.ir.Alloca;
import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Fence;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Parses the instructions that allocate, address and access memory, from after their opcode. */
final class MemoryParser {
  private final Tokens tokens;
  private final TypeParser types;
  private final DataLayout layout;
  private final OperandParser operands;

  MemoryParser(ParseContext context, OperandParser operands) {
    this.tokens = context.tokens;
    this.types = context.types;
    this.layout = context.module.layout();
    this.operands = operands;
  }

  Instruction alloca() {
    boolean inAlloca = tokens.accept("inalloca");
    boolean swiftError = tokens.accept("swifterror");
    int offset = tokens.start();
    Type type = sized(types.type(), offset);
    Value count = Constants.i32(1);
    long alignment = 0;
    int addressSpace = 0;
    for (boolean first = true; operands.more(); first = false) {
      if (tokens.accept("align")) {
        alignment = tokens.alignment();
      } else if (tokens.is("addrspace")) {
        addressSpace = types.addressSpace(0);
      } else if (first) {
        count = operands.typed();
      } else {
        throw tokens.expected("'align' or 'addrspace'");
      }
    }
    return new Alloca(
        type,
        count,
        alignment != 0 ? alignment : layout.preferredAlignment(type),
        addressSpace,
        inAlloca,
        swiftError);
  }

  Instruction load() {
    boolean atomic = tokens.accept("atomic");
    boolean isVolatile = tokens.accept("volatile");
    int offset = tokens.start();
    Type type = sized(types.type(), offset);
    Value pointer = operands.nextTyped();
    return new Load(type, pointer, access(type, atomic, isVolatile));
  }

  Instruction store() {
    boolean atomic = tokens.accept("atomic");
    boolean isVolatile = tokens.accept("volatile");
    Value value = sizedValue();
    Value pointer = operands.nextTyped();
    return new Store(value, pointer, access(value.type(), atomic, isVolatile));
  }

  Instruction compareExchange() {
    boolean weak = tokens.accept("weak");
    boolean isVolatile = tokens.accept("volatile");
    Value pointer = operands.typed();
    tokens.expect(Token.COMMA);
    Value expected = sizedValue();
    Value replacement = operands.nextTyped();
    String scope = syncScope();
    AtomicOrdering success = ordering();
    AtomicOrdering failure = ordering();
    return new CompareExchange(
        pointer,
        expected,
        replacement,
        new Access(atomicAlignment(expected.type()), isVolatile, success, scope),
        failure,
        weak);
  }

  Instruction atomicRmw() {
    boolean isVolatile = tokens.accept("volatile");
    AtomicRmw.Operation operation =
        tokens.constant(AtomicRmw.Operation.values(), "an atomic operation");
    Value pointer = operands.typed();
    tokens.expect(Token.COMMA);
    Value value = sizedValue();
    String scope = syncScope();
    AtomicOrdering ordering = ordering();
    return new AtomicRmw(
        operation,
        pointer,
        value,
        new Access(atomicAlignment(value.type()), isVolatile, ordering, scope));
  }

  Instruction fence() {
    String scope = syncScope();
    return new Fence(ordering(), scope);
  }

  Instruction gep() {
    Type sourceType = types.type();
    Value base = operands.nextTyped();
    List<Value> indices = new ArrayList<>(2);
    while (operands.more()) {
      indices.add(operands.typed());
    }
    return new GetElementPtr(sourceType, base, indices);
  }

  private Access access(Type type, boolean atomic, boolean isVolatile) {
    String scope = atomic ? syncScope() : "";
    AtomicOrdering ordering = atomic ? ordering() : AtomicOrdering.NOT_ATOMIC;
    int end = tokens.previousEnd();
    long alignment = alignment();
    if (alignment == 0 && atomic) {
      throw tokens.errorAt(end, "an atomic load or store must state its alignment");
    }
    return new Access(
        alignment != 0 ? alignment : layout.abiAlignment(type), isVolatile, ordering, scope);
  }

  private long atomicAlignment(Type type) {
    long alignment = alignment();
    return alignment != 0
        ? alignment
        : Math.clamp(Long.highestOneBit(layout.storeSize(type)), 1, 1L << 32);
  }

  /** 0 if none is stated. */
  private long alignment() {
    if (!operands.more()) {
      return 0;
    }
    tokens.expect("align");
    return tokens.alignment();
  }

  private String syncScope() {
    if (!tokens.accept("syncscope")) {
      return "";
    }
    tokens.expect(Token.OPEN_PAREN);
    String scope = tokens.take(Token.STRING);
    tokens.expect(Token.CLOSE_PAREN);
    return scope;
  }

  private AtomicOrdering ordering() {
    return tokens.constant(
        EnumSet.range(AtomicOrdering.UNORDERED, AtomicOrdering.SEQ_CST)
            .toArray(new AtomicOrdering[0]),
        "an atomic ordering");
  }

  private Value sizedValue() {
    int offset = tokens.start();
    return operands.value(sized(types.type(), offset));
  }

  private Type sized(Type type, int offset) {
    if (!type.isSized()) {
      throw tokens.errorAt(offset, type + " has no size, so it cannot be in memory");
    }
    return type;
  }
}
