package dev.assay.ir;

import dev.assay.arith.CastOp;

/** {@code trunc}, {@code bitcast} and the other conversions. */
public final class Cast extends Instruction {
  private final CastOp op;

  public Cast(CastOp op, Value value, Type type) {
    super(Opcode.of(op), type, value);
    this.op = op;
  }

  public CastOp op() {
    return op;
  }

  public Value value() {
    return operand(0);
  }

  /** Whether {@code op} can turn a value of one type into the other. */
  public static boolean isValid(CastOp op, Type from, Type to) {
    Type source = from.scalar();
    Type target = to.scalar();
    boolean sameShape = from.withScalar(Type.I1).equals(to.withScalar(Type.I1));
    return switch (op) {
      case TRUNC ->
          sameShape
              && source instanceof IntType a
              && target instanceof IntType b
              && a.bits() > b.bits();
      case ZEXT, SEXT ->
          sameShape
              && source instanceof IntType a
              && target instanceof IntType b
              && a.bits() < b.bits();
      case FPTRUNC ->
          sameShape
              && source instanceof FloatType a
              && target instanceof FloatType b
              && a.bits() > b.bits();
      case FPEXT ->
          sameShape
              && source instanceof FloatType a
              && target instanceof FloatType b
              && a.bits() < b.bits();
      case FPTOUI, FPTOSI -> sameShape && source instanceof FloatType && target instanceof IntType;
      case UITOFP, SITOFP -> sameShape && source instanceof IntType && target instanceof FloatType;
      case PTRTOINT, PTRTOADDR ->
          sameShape && source instanceof PointerType && target instanceof IntType;
      case INTTOPTR -> sameShape && source instanceof IntType && target instanceof PointerType;
      case ADDRSPACECAST ->
          sameShape
              && source instanceof PointerType
              && target instanceof PointerType
              && !source.equals(target);
      case BITCAST -> canReinterpret(from, to);
    };
  }

  private static boolean canReinterpret(Type from, Type to) {
    if (from.isPointerOrPointerVector() || to.isPointerOrPointerVector()) {
      return from.scalar().equals(to.scalar())
          && from.lanes() == to.lanes()
          && from.isScalable() == to.isScalable();
    }
    return (bits(from) > 0 && bits(from) == bits(to) && from.isScalable() == to.isScalable())
        || (from instanceof TargetType && from.equals(to));
  }

  private static long bits(Type type) {
    if (type == SpecialType.X86_AMX) {
      return 8192;
    }
    Type scalar = type.scalar();
    long laneBits =
        scalar instanceof IntType integer
            ? integer.bits()
            : scalar instanceof FloatType floating ? floating.bits() : 0;
    return laneBits * type.lanes();
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new Cast(op, values[0], type());
  }
}
