package dev.assay.semantics;

import dev.assay.arith.Flags;
import dev.assay.arith.FloatBinaryOp;
import dev.assay.arith.FloatOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.IntType;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Type;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;

/** {@code cmpxchg} and {@code atomicrmw}, which on one thread are a load and a store. */
final class Atomics {
  private final Machine machine;
  private final Type type;
  private final Transfer transfer;

  Atomics(Machine machine, MemoryAccess instruction) {
    this.machine = machine;
    this.type = instruction.accessType();
    this.transfer = new Transfer(machine, instruction);
  }

  /** A weak exchange may fail for no reason; this one never does. */
  Object compareExchange(Pointer pointer, Object expected, Object replacement) {
    Object old = transfer.load(pointer);
    int width = machine.geometry().bits(type);
    Object equal =
        Lifting.scalar(
            machine,
            new IntComparison(IntPredicate.EQ, Flags.NONE, new IntType(width)),
            address(old, width),
            address(expected, width));
    transfer.store(pointer, Selection.of(machine, type, equal, replacement, old));
    return new Object[] {old, equal};
  }

  Object modify(AtomicRmw.Operation operation, Pointer pointer, Object value) {
    Object old = transfer.load(pointer);
    transfer.store(
        pointer,
        Lifting.lanewise(new Object[] {old, value}, lane -> combine(operation, lane[0], lane[1])));
    return old;
  }

  private Object combine(AtomicRmw.Operation operation, Object old, Object value) {
    return switch (operation) {
      case XCHG -> value;
      case ADD -> apply(IntOp.ADD, old, value);
      case SUB -> apply(IntOp.SUB, old, value);
      case AND -> apply(IntOp.AND, old, value);
      case NAND -> apply(IntOp.XOR, apply(IntOp.AND, old, value), number(-1));
      case OR -> apply(IntOp.OR, old, value);
      case XOR -> apply(IntOp.XOR, old, value);
      case MAX -> when(IntPredicate.SGT, old, value, old, value);
      case MIN -> when(IntPredicate.SLT, old, value, old, value);
      case UMAX -> when(IntPredicate.UGT, old, value, old, value);
      case UMIN -> when(IntPredicate.ULT, old, value, old, value);
      case UINC_WRAP ->
          when(IntPredicate.UGE, old, value, number(0), apply(IntOp.ADD, old, number(1)));
      case UDEC_WRAP ->
          when(
              IntPredicate.UGE,
              apply(IntOp.SUB, old, number(1)),
              value,
              value,
              apply(IntOp.SUB, old, number(1)));
      case USUB_COND -> when(IntPredicate.UGE, old, value, apply(IntOp.SUB, old, value), old);
      case USUB_SAT -> when(IntPredicate.UGE, old, value, apply(IntOp.SUB, old, value), number(0));
      case FADD ->
          Lifting.scalar(machine, new FloatArithmetic(FloatOp.FADD, Flags.NONE, type), old, value);
      case FSUB ->
          Lifting.scalar(machine, new FloatArithmetic(FloatOp.FSUB, Flags.NONE, type), old, value);
      case FMAX -> apply(FloatBinaryOp.MAXNUM, old, value);
      case FMIN -> apply(FloatBinaryOp.MINNUM, old, value);
      case FMAXIMUM -> apply(FloatBinaryOp.MAXIMUM, old, value);
      case FMINIMUM -> apply(FloatBinaryOp.MINIMUM, old, value);
    };
  }

  private Object apply(IntOp op, Object left, Object right) {
    return Lifting.scalar(machine, new IntArithmetic(op, Flags.NONE, type), left, right);
  }

  private Object apply(FloatBinaryOp op, Object left, Object right) {
    return Lifting.scalar(machine, new FloatPairing(op, Flags.NONE, type), left, right);
  }

  private Object when(
      IntPredicate predicate, Object left, Object right, Object then, Object otherwise) {
    return Selection.of(
        machine,
        type,
        Lifting.scalar(machine, new IntComparison(predicate, Flags.NONE, type), left, right),
        then,
        otherwise);
  }

  private Object number(long value) {
    return Values.of(WideInt.of(machine.geometry().bits(type), value));
  }

  private static Object address(Object scalar, int width) {
    return Uncertain.valueOf(scalar) instanceof Pointer pointer
        ? Values.of(Values.bits(pointer, width))
        : scalar;
  }
}
