package dev.assay.ir;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.IntOp;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Objects;

/** Every kind of instruction, flat, for tables and counts. */
public enum Opcode {
  RET,
  BR,
  SWITCH,
  INDIRECTBR,
  INVOKE,
  CALLBR,
  RESUME,
  CATCHSWITCH,
  CATCHRET,
  CLEANUPRET,
  UNREACHABLE,
  FNEG,
  ADD,
  SUB,
  MUL,
  UDIV,
  SDIV,
  UREM,
  SREM,
  SHL,
  LSHR,
  ASHR,
  AND,
  OR,
  XOR,
  FADD,
  FSUB,
  FMUL,
  FDIV,
  FREM,
  ALLOCA,
  LOAD,
  STORE,
  GETELEMENTPTR,
  FENCE,
  CMPXCHG,
  ATOMICRMW,
  TRUNC,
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
  ADDRSPACECAST,
  ICMP,
  FCMP,
  PHI,
  SELECT,
  FREEZE,
  CALL,
  VA_ARG,
  EXTRACTELEMENT,
  INSERTELEMENT,
  SHUFFLEVECTOR,
  EXTRACTVALUE,
  INSERTVALUE,
  LANDINGPAD,
  CATCHPAD,
  CLEANUPPAD;

  private static final EnumMap<IntOp, Opcode> OF_INT = byName(IntOp.class);
  private static final EnumMap<FloatOp, Opcode> OF_FLOAT = byName(FloatOp.class);
  private static final EnumMap<CastOp, Opcode> OF_CAST = byName(CastOp.class);

  private final String keyword = name().toLowerCase(Locale.ROOT);

  private static <T extends Enum<T>> EnumMap<T, Opcode> byName(Class<T> operators) {
    EnumMap<T, Opcode> opcodes = new EnumMap<>(operators);
    for (T operator : operators.getEnumConstants()) {
      opcodes.put(operator, valueOf(operator.name()));
    }
    return opcodes;
  }

  public static Opcode of(IntOp op) {
    return Objects.requireNonNull(OF_INT.get(op));
  }

  public static Opcode of(FloatOp op) {
    return Objects.requireNonNull(OF_FLOAT.get(op));
  }

  public static Opcode of(CastOp op) {
    return Objects.requireNonNull(OF_CAST.get(op));
  }

  /** The {@link Flags} that an instruction of this kind may have. */
  public int allowedFlags() {
    return switch (this) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR ->
          IntOp.valueOf(name()).allowedFlags();
      case TRUNC, ZEXT, FPTRUNC, FPEXT, UITOFP -> CastOp.valueOf(name()).allowedFlags();
      case FNEG, FADD, FSUB, FMUL, FDIV, FREM, FCMP, PHI, SELECT, CALL -> Flags.FAST;
      case ICMP -> Flags.SAMESIGN;
      case GETELEMENTPTR -> Flags.INBOUNDS | Flags.NUSW | Flags.NUW;
      default -> Flags.NONE;
    };
  }

  /** The spelling in IR. */
  public String keyword() {
    return keyword;
  }

  @Override
  public String toString() {
    return keyword;
  }
}
