package dev.assay.builtins.io;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Variadic;
import dev.assay.builtins.format.Field;
import dev.assay.builtins.format.FormatException;
import dev.assay.builtins.format.LengthModifier;
import dev.assay.builtins.format.PrintFormat;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Carries out a {@code printf} format on the guest's arguments. */
public final class Printer {
  /** The widest field and the longest precision, which bound the memory that one call can take. */
  private static final int MAX_FIELD = 1 << 24;

  private static final int MAX_PLANS = 1024;

  private final Guest guest;

  /** The bytes that a {@code %s} read. */
  record Source(Pointer start, int size) {}

  /** Programs use few formats, and each many times. */
  private final Map<String, Plan> plans = new HashMap<>();

  private record Plan(PrintFormat format, List<Type> arguments) {}

  public Printer(Guest guest) {
    this.guest = guest;
  }

  public String print(Pointer format, Variadic rest) {
    return print(format, rest, _ -> {});
  }

  /**
   * The same for a format of {@code wchar_t}, whose conversions mean what they do in a narrow one.
   */
  String printWide(Pointer format, Variadic rest) {
    return print(guest.wideString(format, -1), rest, _ -> {});
  }

  String print(Pointer format, Variadic rest, Consumer<Source> sources) {
    return print(guest.string(format), rest, sources);
  }

  private String print(String format, Variadic rest, Consumer<Source> sources) {
    if (plans.size() == MAX_PLANS) {
      plans.clear();
    }
    Plan plan = plans.computeIfAbsent(format, this::plan);
    List<Object> arguments = new ArrayList<>(plan.arguments.size());
    for (Type type : plan.arguments) {
      arguments.add(rest.next(type));
    }
    StringBuilder text = new StringBuilder(64);
    for (PrintFormat.Conversion conversion : plan.format.conversions()) {
      text.append(conversion.before());
      text.append(convert(conversion, arguments, text.length(), sources));
    }
    return text.append(plan.format.tail()).toString();
  }

  private Plan plan(String text) {
    try {
      PrintFormat format = PrintFormat.parse(text);
      return new Plan(format, argumentTypes(format));
    } catch (FormatException e) {
      throw Fault.undefined(Violation.LIBRARY, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Conversions may name arguments in any order, but a {@code va_list} gives them only in its own.
   */
  private List<Type> argumentTypes(PrintFormat format) {
    Map<Integer, Type> types = new TreeMap<>();
    for (PrintFormat.Conversion conversion : format.conversions()) {
      expect(types, conversion.widthArgument(), Type.I32);
      expect(types, conversion.precisionArgument(), Type.I32);
      expect(types, conversion.argument(), typeOf(conversion));
    }
    for (int index = 0; index < types.size(); index++) {
      if (!types.containsKey(index)) {
        throw Fault.undefined(Violation.LIBRARY, "the format skips argument " + (index + 1));
      }
    }
    return List.copyOf(types.values());
  }

  private static void expect(Map<Integer, Type> types, int index, Type type) {
    Type earlier = index == PrintFormat.NO_ARGUMENT ? null : types.put(index, type);
    if (earlier != null && !earlier.equals(type)) {
      throw Fault.undefined(
          Violation.LIBRARY,
          "the format takes argument " + (index + 1) + " as both " + earlier + " and " + type);
    }
  }

  private Type typeOf(PrintFormat.Conversion conversion) {
    return switch (conversion.field().specifier()) {
      case 's', 'p', 'n' -> Type.PTR;
      case 'c' -> Type.I32;
      case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B' ->
          new IntType(Math.max(32, integerWidth(conversion)));
      default -> new FloatType(floatFormat(conversion));
    };
  }

  private String convert(
      PrintFormat.Conversion conversion,
      List<Object> arguments,
      int written,
      Consumer<Source> sources) {
    Field field = fieldOf(conversion, arguments);
    if (conversion.argument() == PrintFormat.NO_ARGUMENT) {
      return field.specifier() == '%' ? "%" : field.text(guest.errorMessage());
    }
    Object value = arguments.get(conversion.argument());
    int width = integerWidth(conversion);
    return switch (field.specifier()) {
      case 'd', 'i' -> field.integer(NarrowInt.signed((Long) value, width));
      case 'u', 'o', 'x', 'X', 'b', 'B' -> field.integer(NarrowInt.truncate((Long) value, width));
      case 'c' ->
          field.text(
              conversion.length() == LengthModifier.LONG
                  ? Guest.narrowed((Long) value)
                  : String.valueOf((char) ((Long) value & 0xff)));
      case 's' ->
          field.text(
              conversion.length() == LengthModifier.LONG
                  ? guest.wideString((Pointer) value, field.precision())
                  : string((Pointer) value, field.precision(), sources));
      case 'p' -> address(field, (Pointer) value);
      case 'n' -> {
        guest.store((Pointer) value, width, written);
        yield "";
      }
      default ->
          field.floating(
              Values.bits(value, floatFormat(conversion).width()), floatFormat(conversion));
    };
  }

  private static Field fieldOf(PrintFormat.Conversion conversion, List<Object> arguments) {
    Field written = conversion.field();
    long width = given(conversion.widthArgument(), arguments, written.width());
    int precision =
        Math.max(-1, given(conversion.precisionArgument(), arguments, written.precision()));
    if (Math.abs(width) > MAX_FIELD || (precision > MAX_FIELD && written.specifier() != 's')) {
      throw Fault.limit("a printf field of more than " + MAX_FIELD + " bytes");
    }
    return new Field(
        width < 0 ? written.flags() + "-" : written.flags(),
        (int) Math.abs(width),
        precision,
        written.specifier());
  }

  private static int given(int index, List<Object> arguments, int otherwise) {
    return index == PrintFormat.NO_ARGUMENT ? otherwise : ((Long) arguments.get(index)).intValue();
  }

  private String address(Field field, Pointer pointer) {
    return pointer.isNull() ? field.text("(nil)") : field.integer(guest.expose(pointer));
  }

  private String string(Pointer start, int limit, Consumer<Source> sources) {
    String text = guest.string(start, limit);
    sources.accept(new Source(start, text.length() + (text.length() == limit ? 0 : 1)));
    return text;
  }

  private int integerWidth(PrintFormat.Conversion conversion) {
    return conversion.length().integerWidth(guest.platform().wordBits());
  }

  private FloatFormat floatFormat(PrintFormat.Conversion conversion) {
    FloatFormat format =
        conversion.length() == LengthModifier.LONG_DOUBLE
            ? guest.platform().longDouble()
            : FloatFormat.DOUBLE;
    if (!format.isSupported()) {
      throw Fault.unsupported("printing " + format.keyword());
    }
    return format;
  }
}
