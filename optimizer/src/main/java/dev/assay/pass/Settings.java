package dev.assay.pass;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that the user gave to {@linkplain Tunable tunables}. Immutable. */
public final class Settings {
  public static final Settings DEFAULTS = new Settings(Map.of());

  private final Map<String, String> given;

  private Settings(Map<String, String> given) {
    this.given = given;
  }

  /** These settings and one more. Bad text is refused here, before any pass runs. */
  public Settings with(Tunable<?> tunable, String text) {
    tunable.parser().parse(text);
    Map<String, String> extended = new LinkedHashMap<>(given);
    extended.put(tunable.name(), text);
    return new Settings(extended);
  }

  public <T> T value(Tunable<T> tunable) {
    String text = given.get(tunable.name());
    return text == null ? tunable.defaultValue() : tunable.parser().parse(text);
  }

  /** The options that give these settings again. */
  public List<String> asOptions() {
    return given.entrySet().stream()
        .map(entry -> "--" + entry.getKey() + "=" + entry.getValue())
        .toList();
  }
}
