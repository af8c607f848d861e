package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The type of an intrinsic, written like {@code int($0, i1 immarg)}.
 *
 * <p>Each of {@code int}, {@code float} (both also as vectors), {@code vector}, {@code pointer} and
 * {@code any} introduces the next overload. {@code $0} is the first overload again, {@code lane$0}
 * its lane type and {@code mask$0} its shape with {@code i1} lanes. Braces hold the fields of a
 * struct result. Words after a type are its attributes.
 */
final class IntrinsicSignature {
  private static final Set<String> OVERLOADS = Set.of("int", "float", "vector", "pointer", "any");

  /**
   * Each is a type and then attributes: the result, or each of its fields, and then the parameters.
   */
  private final List<String[]> slots = new ArrayList<>();

  private final int resultCount;
  private final boolean variadic;

  IntrinsicSignature(String text) {
    int open = text.indexOf('(');
    if (text.startsWith("{")) {
      for (String field : text.substring(1, open - 1).split(" ", -1)) {
        slots.add(new String[] {field});
      }
    } else {
      slots.add(text.substring(0, open).split(" ", -1));
    }
    resultCount = slots.size();
    variadic = text.endsWith("...)");
    for (String parameter : text.substring(open + 1, text.length() - 1).split(",", -1)) {
      if (!parameter.isEmpty() && !parameter.endsWith("...")) {
        slots.add(parameter.strip().split(" ", -1));
      }
    }
  }

  int overloadCount() {
    int count = 0;
    for (String[] slot : slots) {
      count += OVERLOADS.contains(slot[0]) ? 1 : 0;
    }
    return count;
  }

  FunctionType instantiate(List<Type> overloads) {
    if (overloads.size() != overloadCount()) {
      throw new IllegalArgumentException(
          "expected " + overloadCount() + " overloads, not " + overloads);
    }
    List<Type> types = new ArrayList<>();
    int next = 0;
    for (String[] slot : slots) {
      types.add(OVERLOADS.contains(slot[0]) ? overloads.get(next++) : derived(slot[0], overloads));
    }
    Type result =
        resultCount == 1
            ? types.getFirst()
            : StructType.literal(types.subList(0, resultCount), false);
    return new FunctionType(result, types.subList(resultCount, types.size()), variadic);
  }

  @Nullable List<Type> match(FunctionType type) {
    List<Type> types =
        new ArrayList<>(
            resultCount > 1 && type.result() instanceof StructType struct
                ? struct.fields()
                : List.of(type.result()));
    types.addAll(type.parameters());
    if (types.size() != slots.size()) {
      return null;
    }
    List<Type> overloads = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      String pattern = slots.get(i)[0];
      if (OVERLOADS.contains(pattern)) {
        if (!fits(pattern, types.get(i))) {
          return null;
        }
        overloads.add(types.get(i));
      }
    }
    return instantiate(overloads).equals(type) ? overloads : null;
  }

  Attributes attributes(AttributeSet function) {
    List<AttributeSet> sets = new ArrayList<>();
    for (String[] slot : slots) {
      List<Attribute> attributes = new ArrayList<>();
      for (int i = 1; i < slot.length; i++) {
        attributes.add(
            slot[i].equals("nocapture")
                ? new Attribute.Capture(Captures.NONE)
                : new Attribute.Flag(AttributeKind.valueOf(slot[i].toUpperCase(Locale.ROOT))));
      }
      sets.add(AttributeSet.of(attributes));
    }
    return new Attributes(function, sets.getFirst(), sets.subList(resultCount, sets.size()));
  }

  /** What the overloads add to a name, such as {@code .p0.i64}. */
  static String suffix(List<Type> overloads) {
    StringBuilder suffix = new StringBuilder();
    for (Type overload : overloads) {
      suffix.append('.').append(mangle(overload));
    }
    return suffix.toString();
  }

  private static boolean fits(String pattern, Type type) {
    return switch (pattern) {
      case "int" -> type.isIntOrIntVector();
      case "float" -> type.isFloatOrFloatVector();
      case "vector" -> type instanceof VectorType;
      case "pointer" -> type instanceof PointerType;
      default -> true;
    };
  }

  private static Type derived(String pattern, List<Type> overloads) {
    int dollar = pattern.indexOf('$');
    if (dollar >= 0) {
      Type overload = overloads.get(Integer.parseInt(pattern.substring(dollar + 1)));
      return dollar == 0
          ? overload
          : pattern.startsWith("lane") ? overload.scalar() : overload.withScalar(Type.I1);
    }
    return switch (pattern) {
      case "ptr" -> Type.PTR;
      case "double" -> Type.DOUBLE;
      case "void", "token", "metadata" -> SpecialType.valueOf(pattern.toUpperCase(Locale.ROOT));
      default -> new IntType(Integer.parseInt(pattern.substring(1)));
    };
  }

  private static String mangle(Type type) {
    return switch (type) {
      case IntType _ -> type.toString();
      case FloatType floating ->
          switch (floating.format()) {
            case BFLOAT -> "bf16";
            case PPC_FP128 -> "ppcf128";
            case HALF, FLOAT, DOUBLE, X86_FP80, FP128 -> "f" + floating.bits();
          };
      case PointerType pointer -> "p" + pointer.addressSpace();
      case VectorType vector ->
          (vector.scalable() ? "nxv" : "v") + vector.length() + mangle(vector.element());
      case ArrayType array -> "a" + array.length() + mangle(array.element());
      case StructType struct ->
          (struct.name() == null ? "sl_" + mangleAll("", struct.fields()) : "s_" + struct.name())
              + "s";
      case FunctionType function ->
          "f_"
              + mangle(function.result())
              + mangleAll("", function.parameters())
              + (function.variadic() ? "varargf" : "f");
      case TargetType target ->
          "t"
              + target.name()
              + mangleAll("_", target.types())
              + target.integers().stream()
                  .map(integer -> "_" + integer)
                  .collect(Collectors.joining())
              + "t";
      case SpecialType special ->
          switch (special) {
            case VOID -> "isVoid";
            case METADATA -> "Metadata";
            case X86_AMX -> "x86amx";
            case LABEL, TOKEN -> type.toString();
          };
    };
  }

  private static String mangleAll(String before, List<Type> types) {
    return types.stream().map(type -> before + mangle(type)).collect(Collectors.joining());
  }
}
