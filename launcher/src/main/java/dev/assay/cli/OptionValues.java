package dev.assay.cli;

import dev.assay.source.Suggestion;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads the values of options, with messages in the user's terms rather than Java's. */
final class OptionValues {
  private OptionValues() {}

  static void register(CommandLine line) {
    register(line, int.class, Integer.class, Integer::valueOf, "a whole number below 2^31");
    register(line, long.class, Long.class, Long::valueOf, "a whole number");
    register(line, double.class, Double.class, Double::valueOf, "a number");
    line.registerConverter(Pattern.class, expecting("a regular expression", Pattern::compile));
    for (CommandLine.Model.OptionSpec option : line.getCommandSpec().options()) {
      for (Class<?> type : option.auxiliaryTypes()) {
        if (type.isEnum()) {
          registerKeywords(line, type);
        }
      }
    }
  }

  private static <T> void register(
      CommandLine line,
      Class<T> primitive,
      Class<T> boxed,
      Function<String, T> parser,
      String wanted) {
    line.registerConverter(primitive, expecting(wanted, parser));
    line.registerConverter(boxed, expecting(wanted, parser));
  }

  private static <T> CommandLine.ITypeConverter<T> expecting(
      String wanted, Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (IllegalArgumentException _) {
        throw new CommandLine.TypeConversionException(
            "expected " + wanted + ", not '" + text + "'");
      }
    };
  }

  /** {@code CODE_SIZE} is spelled {@code code-size}. */
  private static <T> void registerKeywords(CommandLine line, Class<T> type) {
    Map<String, T> constants = new LinkedHashMap<>();
    for (T constant : type.getEnumConstants()) {
      constants.put(
          ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
    }
    line.registerConverter(
        type,
        text -> {
          T constant = constants.get(text.toLowerCase(Locale.ROOT));
          if (constant == null) {
            throw new CommandLine.TypeConversionException(
                "expected one of "
                    + String.join(", ", constants.keySet())
                    + ", not '"
                    + text
                    + "'"
                    + Suggestion.didYouMean(text, constants.keySet()));
          }
          return constant;
        });
  }
}
