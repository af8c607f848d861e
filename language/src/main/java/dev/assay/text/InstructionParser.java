package dev.assay.text;

import dev.assay.arith.CastOp;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.ArrayType;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Cast;
import dev.assay.ir.CatchSwitch;
import dev.assay.ir.Constant;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.FuncletReturn;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Jump;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Resume;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Switch;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.Unreachable;
import dev.assay.ir.VaArg;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Parses one instruction, from its opcode up to its metadata. The verifier checks the operands'
 * types.
 */
final class InstructionParser {
  private static final Map<String, Opcode> OPCODES = opcodes();

  private final Tokens tokens;
  private final TypeParser types;
  private final ConstantParser constants;
  private final LocalScope locals;
  private final OperandParser operands;
  private final MemoryParser memory;
  private final CallParser calls;

  InstructionParser(ParseContext context, LocalScope locals) {
    this.tokens = context.tokens;
    this.types = context.types;
    this.constants = context.constants;
    this.locals = locals;
    operands = new OperandParser(context, locals);
    memory = new MemoryParser(context, operands);
    calls = new CallParser(context, locals, operands);
  }

  /**
   * The instruction, or null if it is an old-style debug call, whose record goes to {@code
   * records}.
   */
  @Nullable Instruction instruction(List<DebugRecord> records) {
    Call.Tail tail =
        switch (tokens.word()) {
          case "tail" -> Call.Tail.TAIL;
          case "musttail" -> Call.Tail.MUSTTAIL;
          case "notail" -> Call.Tail.NOTAIL;
          default -> Call.Tail.NONE;
        };
    if (tokens.takeIf(tail != Call.Tail.NONE) && !tokens.is("call")) {
      throw tokens.expected("'call'");
    }
    Opcode opcode = OPCODES.get(tokens.word());
    if (opcode == null) {
      throw tokens.expected("an instruction", new TreeSet<>(OPCODES.keySet()));
    }
    tokens.advance();
    List<DebugRecord> converted = opcode == Opcode.CALL ? calls.debugIntrinsic() : null;
    if (converted != null) {
      records.addAll(converted);
      return null;
    }
    int flags = tokens.flags(opcode.allowedFlags());
    Instruction instruction = opcode == Opcode.CALL ? calls.call(tail) : operation(opcode);
    instruction.setFlags(flags);
    return instruction;
  }

  /** Takes the value of a {@code uselistorder} directive. */
  void skipValue() {
    if (tokens.is("label")) {
      locals.label();
    } else {
      operands.typed();
    }
  }

  private Instruction operation(Opcode opcode) {
    return switch (opcode) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR -> {
        Value left = operands.typed();
        yield new IntBinary(IntOp.valueOf(opcode.name()), left, second(left));
      }
      case FADD, FSUB, FMUL, FDIV, FREM -> {
        Value left = operands.typed();
        yield new FloatBinary(FloatOp.valueOf(opcode.name()), left, second(left));
      }
      case ICMP -> {
        IntPredicate predicate =
            tokens.constant(IntPredicate.values(), "a predicate, such as 'eq'");
        Value left = operands.typed();
        yield new IntCompare(predicate, left, second(left));
      }
      case FCMP -> {
        FloatPredicate predicate =
            tokens.constant(FloatPredicate.values(), "a predicate, such as 'oeq'");
        Value left = operands.typed();
        yield new FloatCompare(predicate, left, second(left));
      }
      case TRUNC,
          ZEXT,
          SEXT,
          FPTRUNC,
          FPEXT,
          FPTOUI,
          FPTOSI,
          UITOFP,
          SITOFP,
          PTRTOINT,
          PTRTOADDR,
          INTTOPTR,
          BITCAST,
          ADDRSPACECAST -> {
        Value value = operands.typed();
        tokens.expect("to");
        yield new Cast(CastOp.valueOf(opcode.name()), value, types.type());
      }
      case FNEG -> new FloatNegate(operands.typed());
      case FREEZE -> new Freeze(operands.typed());
      case SELECT -> new Select(operands.typed(), operands.nextTyped(), operands.nextTyped());
      case PHI -> phi();
      case ALLOCA -> memory.alloca();
      case LOAD -> memory.load();
      case STORE -> memory.store();
      case GETELEMENTPTR -> memory.gep();
      case FENCE -> memory.fence();
      case CMPXCHG -> memory.compareExchange();
      case ATOMICRMW -> memory.atomicRmw();
      case EXTRACTELEMENT -> new ExtractElement(operands.typed(), operands.nextTyped());
      case INSERTELEMENT ->
          new InsertElement(operands.typed(), operands.nextTyped(), operands.nextTyped());
      case SHUFFLEVECTOR -> shuffle();
      case EXTRACTVALUE -> {
        Value aggregate = operands.typed();
        yield new ExtractValue(aggregate, indices(aggregate));
      }
      case INSERTVALUE -> {
        Value aggregate = operands.typed();
        yield new InsertValue(aggregate, operands.nextTyped(), indices(aggregate));
      }
      case VA_ARG -> {
        Value list = operands.typed();
        tokens.expect(Token.COMMA);
        yield new VaArg(list, types.type());
      }
      case CALL -> calls.call(Call.Tail.NONE);
      case INVOKE -> calls.invoke();
      case CALLBR -> calls.callBranch();
      case RET -> {
        Type type = types.typeOrVoid();
        yield new Return(type.isVoid() ? null : operands.value(type));
      }
      case BR ->
          tokens.is("label")
              ? new Jump(locals.label())
              : new Branch(operands.typed(), nextLabel(), nextLabel());
      case SWITCH -> cases(new Switch(operands.typed(), nextLabel()));
      case INDIRECTBR -> {
        Value address = operands.typed();
        tokens.expect(Token.COMMA);
        yield new IndirectBranch(address, operands.labels());
      }
      case RESUME -> new Resume(operands.typed());
      case UNREACHABLE -> new Unreachable();
      case LANDINGPAD -> landingPad();
      case CATCHPAD, CLEANUPPAD -> funcletPad(opcode);
      case CATCHSWITCH -> catchSwitch();
      case CATCHRET -> {
        Value pad = padAfter("from");
        tokens.expect("to");
        yield new FuncletReturn(opcode, pad, locals.label());
      }
      case CLEANUPRET -> new FuncletReturn(opcode, padAfter("from"), unwindTarget());
    };
  }

  private Value second(Value first) {
    tokens.expect(Token.COMMA);
    return operands.value(first.type());
  }

  private BasicBlock nextLabel() {
    tokens.expect(Token.COMMA);
    return locals.label();
  }

  private Instruction phi() {
    Phi phi = new Phi(types.type());
    for (boolean more = tokens.is(Token.OPEN_BRACKET); more; more = operands.more()) {
      tokens.expect(Token.OPEN_BRACKET);
      Value value = operands.value(phi.type());
      tokens.expect(Token.COMMA);
      phi.addIncoming(value, locals.block());
      tokens.expect(Token.CLOSE_BRACKET);
    }
    return phi;
  }

  private Instruction shuffle() {
    Value left = operands.typed();
    Value right = operands.nextTyped();
    tokens.expect(Token.COMMA);
    int offset = tokens.start();
    Constant mask = constants.typedConstant();
    if (!(mask.type() instanceof VectorType type)
        || !type.element().equals(Type.I32)
        || type.scalable() != left.type().isScalable()) {
      throw tokens.errorAt(
          offset, "the mask must be a vector of i32, and scalable only if the operands are");
    }
    int[] lanes = new int[type.length()];
    for (int i = 0; i < lanes.length; i++) {
      Constant lane = mask.element(i);
      if (lane instanceof IntConstant index && index.unsignedLong() < 2L * left.type().lanes()) {
        lanes[i] = (int) index.unsignedLong();
      } else if (lane instanceof UndefConstant || lane instanceof PoisonConstant) {
        lanes[i] = ShuffleVector.POISON_LANE;
      } else {
        throw tokens.errorAt(offset, "lane " + i + " of the mask is not a lane of the operands");
      }
    }
    return new ShuffleVector(left, right, lanes);
  }

  private List<Integer> indices(Value aggregate) {
    tokens.expect(Token.COMMA);
    int offset = tokens.start();
    List<Integer> indices = new ArrayList<>();
    do {
      indices.add((int) tokens.unsigned(31));
    } while (operands.more());
    if (ExtractValue.indexedType(aggregate.type(), indices) == null) {
      throw tokens.errorAt(offset, aggregate.type() + " has no element at these indices");
    }
    return indices;
  }

  private Instruction cases(Switch choice) {
    tokens.expect(Token.OPEN_BRACKET);
    while (!tokens.accept(Token.CLOSE_BRACKET)) {
      int offset = tokens.start();
      if (!(constants.typedConstant() instanceof IntConstant value)) {
        throw tokens.errorAt(offset, "a case must be an integer constant");
      }
      choice.addCase(value, nextLabel());
    }
    return choice;
  }

  private Instruction landingPad() {
    Type type = types.type();
    boolean cleanup = tokens.accept("cleanup");
    List<Constant> clauses = new ArrayList<>();
    while (tokens.is("catch") || tokens.is("filter")) {
      int offset = tokens.start();
      boolean filter = tokens.take(Token.WORD).equals("filter");
      clauses.add(constants.typedConstant());
      if (filter != (clauses.getLast().type() instanceof ArrayType)) {
        throw tokens.errorAt(offset, "a filter takes an array, and a catch does not");
      }
    }
    return new LandingPad(type, cleanup, clauses);
  }

  private Instruction funcletPad(Opcode opcode) {
    Value parent = padAfter("within");
    tokens.expect(Token.OPEN_BRACKET);
    List<Value> values = operands.arguments(Token.CLOSE_BRACKET);
    values.addFirst(parent);
    return new FuncletPad(opcode, values);
  }

  private Instruction catchSwitch() {
    Value parent = padAfter("within");
    List<BasicBlock> successors = operands.labels();
    BasicBlock unwind = unwindTarget();
    if (unwind != null) {
      successors.add(unwind);
    }
    return new CatchSwitch(parent, successors, unwind == null);
  }

  private Value padAfter(String keyword) {
    tokens.expect(keyword);
    return operands.value(SpecialType.TOKEN);
  }

  private @Nullable BasicBlock unwindTarget() {
    tokens.expect("unwind");
    if (tokens.accept("to")) {
      tokens.expect("caller");
      return null;
    }
    return locals.label();
  }

  private static Map<String, Opcode> opcodes() {
    Map<String, Opcode> opcodes = new HashMap<>();
    for (Opcode opcode : Opcode.values()) {
      opcodes.put(opcode.keyword(), opcode);
    }
    return opcodes;
  }
}
