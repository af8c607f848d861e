package dev.assay.ir;

import dev.assay.arith.CastOp;
import dev.assay.arith.WideInt;
import java.util.Collections;
import java.util.List;

/** Spells a constant, without its type. */
final class ConstantSpelling {
  private ConstantSpelling() {}

  static void write(Constant constant, IrWriter out) {
    switch (constant) {
      case IntConstant integer -> out.text(integer(integer.value()));
      case FloatConstant floating -> out.text(FloatSpelling.of(floating));
      case NullConstant _ -> out.text("null");
      case UndefConstant _ -> out.text("undef");
      case PoisonConstant _ -> out.text("poison");
      case ZeroConstant zero ->
          out.text(zero.type() == SpecialType.TOKEN ? "none" : "zeroinitializer");
      case SplatConstant splat -> splat(splat, out);
      case BytesConstant bytes -> out.text("c").text(Names.quoted(bytes.content()));
      case AggregateConstant aggregate -> aggregate(aggregate.type(), aggregate.elements(), out);
      case BlockAddress address -> blockAddress(address, out);
      case CastExpr cast ->
          out.text(cast.op().keyword())
              .text(" (")
              .typedValue(cast.value())
              .text(" to ")
              .type(cast.type())
              .text(")");
      case BinaryExpr binary ->
          out.text(binary.op().keyword())
              .text(FlagSpelling.spell(binary.flags()))
              .text(" (")
              .typedValues(binary.parts())
              .text(")");
      case GepExpr gep -> {
        out.text("getelementptr")
            .text(FlagSpelling.spell(gep.flags()))
            .text(gep.inRange() == null ? "" : " inrange" + gep.inRange());
        out.text(" (").type(gep.sourceType()).text(", ").typedValues(gep.parts()).text(")");
      }
      case OtherExpr other when other.kind().wrapsGlobal() ->
          out.text(other.kind().keyword()).text(" ").value(other.parts().getFirst());
      case OtherExpr other ->
          out.text(other.kind().keyword()).text(" (").typedValues(other.parts()).text(")");
      case GlobalValue global -> out.value(global);
    }
  }

  private static String integer(WideInt value) {
    if (value.width() == 1) {
      return value.isZero() ? "false" : "true";
    }
    return value.width() <= 64 ? Long.toString(value.signedLong()) : value.signedValue().toString();
  }

  private static void splat(SplatConstant splat, IrWriter out) {
    if (splat.value() instanceof IntConstant
        || splat.value() instanceof FloatConstant
        || splat.type().scalable()) {
      out.text("splat (").typedValue(splat.value()).text(")");
    } else {
      aggregate(splat.type(), Collections.nCopies(splat.type().length(), splat.value()), out);
    }
  }

  private static void aggregate(Type type, List<Constant> elements, IrWriter out) {
    if (type instanceof StructType struct) {
      out.text(struct.isPacked() ? "<{ " : "{ ")
          .typedValues(elements)
          .text(struct.isPacked() ? " }>" : " }");
    } else {
      out.text(type instanceof VectorType ? "<" : "[")
          .typedValues(elements)
          .text(type instanceof VectorType ? ">" : "]");
    }
  }

  /** The address of an erased block is some address other than null, as in LLVM. */
  private static void blockAddress(BlockAddress address, IrWriter out) {
    BasicBlock block = address.block();
    if (block == null) {
      out.value(new CastExpr(CastOp.INTTOPTR, Constants.i32(1), address.type()));
    } else {
      out.text("blockaddress(").value(address.function()).text(", ").block(block).text(")");
    }
  }
}
