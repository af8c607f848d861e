package dev.assay.semantics;

import dev.assay.ir.ArrayType;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import java.util.StringJoiner;

/** Shows runtime values as IR would, as far as IR can say them. */
public final class ValueText {
  private ValueText() {}

  /** With its type, such as {@code i32 42}. */
  public static String of(Type type, Object value) {
    if (type.isVoid()) {
      return "void";
    }
    if (!(value instanceof Object[] elements)) {
      return type + " " + ofScalar(type, value);
    }
    StringJoiner text =
        switch (type) {
          case VectorType _ -> new StringJoiner(", ", "<", ">");
          case ArrayType _ -> new StringJoiner(", ", "[", "]");
          case StructType struct when struct.isPacked() ->
              new StringJoiner(", ", "<{ ", " }>").setEmptyValue("<{}>");
          default -> new StringJoiner(", ", "{ ", " }").setEmptyValue("{}");
        };
    for (int i = 0; i < elements.length; i++) {
      text.add(of(type.elementType(i), elements[i]));
    }
    return type + " " + text;
  }

  /** Without its type. */
  public static String ofScalar(Type type, Object scalar) {
    return switch (scalar) {
      case Poison _ -> "poison";
      case Uncertain some when !some.isUndef() -> ofScalar(type, some.value());
      case Uncertain some when some.free().isAllOnes() -> "undef";
      case Uncertain some ->
          ofScalar(type, some.value())
              + " (undef in bits 0x"
              + some.free().unsignedValue().toString(16)
              + ")";
      case Pointer pointer -> ofPointer(pointer);
      default ->
          switch (type) {
            case IntType integer ->
                new IntConstant(integer, Values.bits(scalar, integer.bits())).reference();
            case FloatType real ->
                new FloatConstant(real, Values.bits(scalar, real.bits())).reference();
            default -> "none";
          };
    };
  }

  private static String ofPointer(Pointer pointer) {
    Allocation object = pointer.object();
    if (object.kind() == Allocation.Kind.NONE || object.kind() == Allocation.Kind.WILDCARD) {
      return pointer.isNull() ? "null" : "inttoptr (i64 " + pointer.offset() + " to ptr)";
    }
    if (object.origin() instanceof Constant symbol) {
      return pointer.offset() == 0
          ? symbol.reference()
          : "getelementptr (i8, ptr " + symbol.reference() + ", i64 " + pointer.offset() + ")";
    }
    return "(offset " + pointer.offset() + " of " + object + ")";
  }
}
