package dev.assay.builtins.format;

import java.util.ArrayList;
import java.util.List;

/** A parsed {@code printf} format: conversions, each after its literal text, and then the rest. */
public record PrintFormat(List<Conversion> conversions, String tail) {
  /** In place of an argument's index, where none is used. */
  public static final int NO_ARGUMENT = -1;

  /** Arguments are counted from zero. Those for width and precision override the field's own. */
  public record Conversion(
      String before,
      Field field,
      LengthModifier length,
      int argument,
      int widthArgument,
      int precisionArgument) {}

  public static PrintFormat parse(String format) throws FormatException {
    return new Parser(new FormatCursor(format)).parse();
  }

  private static final class Parser {
    private final FormatCursor cursor;
    private int nextArgument;

    Parser(FormatCursor cursor) {
      this.cursor = cursor;
    }

    PrintFormat parse() throws FormatException {
      List<Conversion> conversions = new ArrayList<>();
      String literal = cursor.until('%');
      while (cursor.accept('%')) {
        conversions.add(conversion(literal));
        literal = cursor.until('%');
      }
      return new PrintFormat(conversions, literal);
    }

    private Conversion conversion(String before) throws FormatException {
      int position = cursor.position();
      String flags = cursor.anyOf("-+ #0'I");
      int widthArgument = cursor.accept('*') ? argument(cursor.position()) : NO_ARGUMENT;
      int width = cursor.number(0);
      int precisionArgument = NO_ARGUMENT;
      int precision = -1;
      if (cursor.accept('.')) {
        precisionArgument = cursor.accept('*') ? argument(cursor.position()) : NO_ARGUMENT;
        precision = cursor.number(0);
      }
      LengthModifier length = cursor.length();
      char specifier = cursor.specifier("diuoxXbBfFeEgGaAcspnm%");
      int argument = specifier == '%' || specifier == 'm' ? NO_ARGUMENT : argument(position);
      return new Conversion(
          before,
          new Field(flags, width, precision, specifier),
          length,
          argument,
          widthArgument,
          precisionArgument);
    }

    private int argument(int position) {
      return position < 0 ? nextArgument++ : position;
    }
  }
}
