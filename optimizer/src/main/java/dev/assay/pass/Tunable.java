package dev.assay.pass;

import dev.assay.source.InputException;
import java.util.List;
import java.util.Locale;

/**
 * A setting of a pass, which becomes the option {@code --NAME=VALUE}.
 *
 * @param parser throws {@link InputException} for text that is no value
 */
public record Tunable<T>(String name, T defaultValue, String description, Parser<T> parser) {
  /** Reads a value from the command line. */
  public interface Parser<T> {
    T parse(String text);
  }

  public static Tunable<Integer> ofInt(String name, int defaultValue, String description) {
    return new Tunable<>(
        name,
        defaultValue,
        description,
        text -> {
          try {
            return Integer.valueOf(text);
          } catch (NumberFormatException e) {
            throw invalid(name, text, "an integer");
          }
        });
  }

  public static Tunable<Boolean> ofFlag(String name, boolean defaultValue, String description) {
    return new Tunable<>(
        name,
        defaultValue,
        description,
        text ->
            switch (text) {
              case "true", "1" -> true;
              case "false", "0" -> false;
              default -> throw invalid(name, text, "true or false");
            });
  }

  /** One of an enum's constants, spelled in lower case with dashes for underscores. */
  public static <E extends Enum<E>> Tunable<E> ofChoice(
      String name, E defaultValue, String description) {
    return new Tunable<>(
        name,
        defaultValue,
        description,
        text -> {
          List<E> choices = List.of(defaultValue.getDeclaringClass().getEnumConstants());
          List<String> spellings = choices.stream().map(Tunable::spelling).toList();
          if (!spellings.contains(text)) {
            throw invalid(name, text, "one of " + String.join(", ", spellings));
          }
          return choices.get(spellings.indexOf(text));
        });
  }

  /** The default as a user would type it. */
  public String defaultText() {
    return defaultValue instanceof Enum<?> choice ? spelling(choice) : defaultValue.toString();
  }

  private static String spelling(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static InputException invalid(String name, String text, String expected) {
    return new InputException("--" + name + " takes " + expected + ", not '" + text + "'");
  }
}
