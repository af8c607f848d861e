package dev.assay.text;

import dev.assay.arith.CastOp;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.IntOp;
import dev.assay.arith.WideInt;
import dev.assay.ir.BinaryExpr;
import dev.assay.ir.CastExpr;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import dev.assay.ir.GepExpr;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.OtherExpr;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import java.util.List;

/**
 * Reduces the constant expressions that only spell a plain constant, as LLVM's parser does, so that
 * {@code bitcast (i32* @g to i8*)} is just {@code @g}.
 */
final class LiteralFolding {
  private LiteralFolding() {}

  static Constant cast(CastOp op, Constant value, Type type) {
    if (value.type().equals(type)) {
      return value;
    }
    if (value instanceof PoisonConstant) {
      return Constants.poison(type);
    }
    if (value instanceof UndefConstant) {
      return Constants.undef(type);
    }
    if (value.isZero() && op != CastOp.ADDRSPACECAST && type != SpecialType.X86_AMX) {
      return Constants.zero(type);
    }
    WideInt bits =
        value instanceof FloatConstant floating
            ? floating.bits()
            : value instanceof IntConstant integer ? integer.value() : null;
    if (bits != null && type instanceof IntType integer && !isPair(value.type())) {
      return new IntConstant(integer, bits.extend(integer.bits(), false));
    }
    if (value instanceof IntConstant integer
        && type instanceof FloatType floating
        && !isPair(type)) {
      return new FloatConstant(floating, integer.value());
    }
    return new CastExpr(op, value, type);
  }

  /** The flags do not count here, as they do not in LLVM. */
  static Constant binary(IntOp op, int flags, Constant left, Constant right) {
    WideInt a = Constants.intValue(left);
    WideInt b = Constants.intValue(right);
    return a != null && b != null
        ? Constants.integer(left.type(), op.apply(a, b))
        : new BinaryExpr(op, flags, left, right);
  }

  static Constant gep(GepExpr gep) {
    boolean addsNothing =
        gep.inRange() == null
            && gep.type().equals(gep.base().type())
            && gep.indices().stream().allMatch(Constant::isZero);
    return addsNothing ? gep.base() : gep;
  }

  /** Finds the old spelling of a splat: a shuffle, by a zero mask, of an insertion into lane 0. */
  static Constant other(OtherExpr expression) {
    List<Constant> parts = expression.parts();
    if (expression.kind() == OtherExpr.Kind.SHUFFLEVECTOR
        && parts.get(2).isZero()
        && parts.getFirst() instanceof OtherExpr insert
        && insert.kind() == OtherExpr.Kind.INSERTELEMENT
        && insert.parts().getFirst() instanceof PoisonConstant
        && insert.parts().get(2).isZero()) {
      return Constants.splat(expression.type(), insert.parts().get(1));
    }
    return expression;
  }

  /** The order of the two doubles in a {@code ppc_fp128} depends on the target. */
  private static boolean isPair(Type type) {
    return type instanceof FloatType(FloatFormat format) && format == FloatFormat.PPC_FP128;
  }
}
