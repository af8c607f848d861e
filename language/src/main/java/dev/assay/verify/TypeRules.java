package dev.assay.verify;

import dev.assay.arith.Flags;
import dev.assay.ir.Alloca;
import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.CallBranch;
import dev.assay.ir.Cast;
import dev.assay.ir.CatchSwitch;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Fence;
import dev.assay.ir.FlagSpelling;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatNegate;
import dev.assay.ir.FloatType;
import dev.assay.ir.Freeze;
import dev.assay.ir.FuncletPad;
import dev.assay.ir.FuncletReturn;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Invoke;
import dev.assay.ir.Jump;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Resume;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Terminator;
import dev.assay.ir.Type;
import dev.assay.ir.Unreachable;
import dev.assay.ir.VaArg;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The types and flags that each instruction allows. */
final class TypeRules {
  private final Instruction instruction;

  private TypeRules(Instruction instruction) {
    this.instruction = instruction;
  }

  static void check(Instruction instruction) {
    TypeRules rules = new TypeRules(instruction);
    rules.checkTypes();
    rules.checkFlags();
  }

  private void checkTypes() {
    Type type = instruction.type();
    if (type instanceof FunctionType || type == SpecialType.LABEL || type == SpecialType.METADATA) {
      throw fail("an instruction cannot give a value of type " + type);
    }
    switch (instruction) {
      case MemoryAccess access -> access(access);
      case IntBinary _ -> uniform(type.isIntOrIntVector(), "integers");
      case Call _, Fence _, LandingPad _, FuncletPad _ -> {}
      case GetElementPtr gep -> {
        String problem = Gep.problem(gep);
        if (problem != null) {
          throw fail(problem);
        }
        result(Gep.resultType(gep.base(), gep.indices()));
      }
      case Terminator terminator -> terminator(terminator);
      case FloatBinary _, FloatNegate _ ->
          uniform(type.isFloatOrFloatVector(), "floating-point numbers");
      case Freeze _ -> uniform(true, "a value");
      case Phi _ -> uniform(type != SpecialType.TOKEN, "values other than tokens");
      case IntCompare compare ->
          comparison(
              compare.left().type().isIntOrIntVector()
                  || compare.left().type().isPointerOrPointerVector(),
              "integers or pointers");
      case FloatCompare compare ->
          comparison(compare.left().type().isFloatOrFloatVector(), "floating-point numbers");
      case Cast cast -> {
        if (!Cast.isValid(cast.op(), cast.value().type(), type)) {
          throw fail(cast.opcode() + " cannot turn " + cast.value().type() + " into " + type);
        }
      }
      case Select select -> select(select);
      case Alloca alloca -> {
        need(alloca.allocatedType().isSized(), "a type that has a size", alloca.allocatedType());
        need(alloca.count().type() instanceof IntType, "an integer count", alloca.count().type());
        alignment(alloca.alignment());
      }
      case ExtractElement extract -> {
        lane(extract.vector(), extract.index());
        result(extract.vector().type().scalar());
      }
      case InsertElement insert -> {
        lane(insert.vector(), insert.index());
        operand(insert.vector(), type);
        operand(insert.element(), type.scalar());
      }
      case ShuffleVector shuffle -> shuffle(shuffle);
      case ExtractValue extract -> result(member(extract.aggregate(), extract.indices()));
      case InsertValue insert -> {
        operand(insert.aggregate(), type);
        operand(insert.element(), member(insert.aggregate(), insert.indices()));
      }
      case VaArg vaArg -> pointer(vaArg.list());
    }
    if (instruction instanceof Fence fence
        && fence.ordering().compareTo(AtomicOrdering.ACQUIRE) < 0) {
      throw fail("a fence cannot be " + fence.ordering().keyword());
    }
  }

  private void checkFlags() {
    int flags = instruction.flags();
    int stray = flags & ~instruction.opcode().allowedFlags();
    if (stray != 0) {
      throw fail(instruction.opcode() + " cannot be" + FlagSpelling.spell(stray));
    }
    if (Flags.hasAny(flags, Flags.FAST)
        && !(instruction instanceof FloatCompare)
        && !AttributeKind.NOFPCLASS.accepts(instruction.type())) {
      throw fail("fast-math flags need a floating-point result");
    }
  }

  private void terminator(Terminator terminator) {
    switch (terminator) {
      case Return ret -> {
        Value value = ret.value();
        Type returned = value == null ? Type.VOID : value.type();
        if (!returned.equals(ret.function().returnType())) {
          throw fail(
              "this returns "
                  + returned
                  + ", but "
                  + ret.function()
                  + " returns "
                  + ret.function().returnType());
        }
      }
      case Branch branch -> operand(branch.condition(), Type.I1);
      case Switch choice -> {
        need(choice.condition().type() instanceof IntType, "an integer", choice.condition().type());
        Set<IntConstant> seen = new HashSet<>();
        for (int i = 0; i < choice.caseCount(); i++) {
          operand(choice.caseValue(i), choice.condition().type());
          if (!seen.add(choice.caseValue(i))) {
            throw fail("the switch has two cases for " + choice.caseValue(i));
          }
        }
      }
      case IndirectBranch branch -> pointer(branch.address());
      case Jump _,
          Invoke _,
          CallBranch _,
          Resume _,
          Unreachable _,
          CatchSwitch _,
          FuncletReturn _ -> {}
    }
  }

  private void access(MemoryAccess access) {
    Type type = access.accessType();
    pointer(access.pointer());
    need(type.isSized(), "a type that has a size", type);
    alignment(access.alignment());
    AtomicOrdering ordering = access.ordering();
    boolean weak = ordering.compareTo(AtomicOrdering.MONOTONIC) < 0;
    boolean plainValue = type instanceof IntType || type instanceof PointerType;
    switch (access) {
      case Load _ -> ordering(ordering, releases(ordering));
      case Store _ ->
          ordering(
              ordering, ordering == AtomicOrdering.ACQUIRE || ordering == AtomicOrdering.ACQ_REL);
      case CompareExchange exchange -> {
        need(plainValue, "an integer or pointer", type);
        operand(exchange.replacement(), type);
        ordering(ordering, weak);
        AtomicOrdering failure = exchange.failureOrdering();
        ordering(failure, releases(failure) || failure.compareTo(AtomicOrdering.MONOTONIC) < 0);
      }
      case AtomicRmw update -> {
        boolean exchange = update.operation() == AtomicRmw.Operation.XCHG;
        need(
            update.operation().isFloat()
                ? type.isFloatOrFloatVector()
                : type instanceof IntType
                    || (exchange && (plainValue || type instanceof FloatType)),
            "a value that suits " + update.operation().keyword(),
            type);
        operand(update.value(), type);
        ordering(ordering, weak);
      }
    }
    if (access.isAtomic()) {
      need(
          !type.isAggregate() && !type.isScalable(),
          "an integer, pointer or floating-point type to be atomic",
          type);
      if (access.function().hasModule()) {
        long bits = access.function().module().layout().sizeInBits(type);
        need(bits >= 8 && Long.bitCount(bits) == 1, "a power of two bytes to be atomic", type);
      }
    }
  }

  private static boolean releases(AtomicOrdering ordering) {
    return ordering == AtomicOrdering.RELEASE || ordering == AtomicOrdering.ACQ_REL;
  }

  private void ordering(AtomicOrdering ordering, boolean forbidden) {
    if (forbidden) {
      throw fail("the ordering " + ordering.keyword() + " is not allowed here");
    }
  }

  private void alignment(long alignment) {
    if (alignment <= 0 || Long.bitCount(alignment) != 1 || alignment > 1L << 32) {
      throw fail("an alignment must be a power of two, and at most 4294967296");
    }
  }

  private void select(Select select) {
    Type type = select.type();
    operand(select.ifTrue(), type);
    operand(select.ifFalse(), type);
    need(type != SpecialType.TOKEN, "values other than tokens", type);
    if (!select.condition().type().equals(Type.I1)) {
      operand(select.condition(), type.withScalar(Type.I1));
    }
  }

  private void shuffle(ShuffleVector shuffle) {
    Type source = shuffle.left().type();
    need(source instanceof VectorType, "vectors", source);
    operand(shuffle.right(), source);
    result(shuffle.type().withScalar(source.scalar()));
    for (int i = 0; i < shuffle.type().lanes(); i++) {
      int lane = shuffle.maskAt(i);
      if (lane < ShuffleVector.POISON_LANE
          || lane >= 2 * source.lanes()
          || (source.isScalable() && (lane > 0 || lane != shuffle.maskAt(0)))) {
        throw fail("lane " + i + " of the mask is not valid for " + source);
      }
    }
  }

  private Type member(Value aggregate, List<Integer> indices) {
    Type member = indices.isEmpty() ? null : ExtractValue.indexedType(aggregate.type(), indices);
    if (member == null) {
      throw fail(aggregate.type() + " has no element at these indices");
    }
    return member;
  }

  private void lane(Value vector, Value index) {
    need(vector.type() instanceof VectorType, "a vector", vector.type());
    need(index.type() instanceof IntType, "an integer index", index.type());
  }

  private void comparison(boolean suitable, String wanted) {
    Type type = instruction.operand(0).type();
    need(suitable, wanted, type);
    operand(instruction.operand(1), type);
    result(type.withScalar(Type.I1));
  }

  /** All operands have the type of the result. */
  private void uniform(boolean suitable, String wanted) {
    need(suitable, wanted, instruction.type());
    for (int i = 0; i < instruction.operandCount(); i++) {
      operand(instruction.operand(i), instruction.type());
    }
  }

  private void pointer(Value value) {
    need(value.type() instanceof PointerType, "a pointer", value.type());
  }

  private void operand(Value value, Type expected) {
    if (!value.type().equals(expected)) {
      throw fail(
          value.reference() + " has type " + value.type() + ", but " + expected + " is expected");
    }
  }

  private void result(Type expected) {
    if (!instruction.type().equals(expected)) {
      throw fail(
          "the result has type " + instruction.type() + ", but the operands give " + expected);
    }
  }

  private void need(boolean holds, String wanted, Type found) {
    if (!holds) {
      throw fail(instruction.opcode() + " needs " + wanted + ", not " + found);
    }
  }

  private InvalidIrException fail(String problem) {
    return InvalidIrException.at(instruction, problem);
  }
}
