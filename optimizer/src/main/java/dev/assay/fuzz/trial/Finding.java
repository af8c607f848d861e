package dev.assay.fuzz.trial;

import dev.assay.validate.input.Input;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a trial fails.
 *
 * @param cause what stays the same while the trial shrinks, such as where a crash is; may be empty
 * @param function the one at fault, if that is known
 * @param input on which a miscompiled function shows the difference
 */
public record Finding(
    Kind kind,
    Trial trial,
    String cause,
    List<String> details,
    @Nullable String function,
    @Nullable Input input) {
  public enum Kind {
    MISCOMPILATION,
    CRASH,
    HANG,
    INVALID_OUTPUT;

    public String keyword() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** A message without the names and numbers that differ from one input to the next. */
  static String generalize(String message) {
    String general =
        message
            .replaceAll("[%@][-\\w.$]+|0x\\p{XDigit}+|\\d+", "_")
            .replaceAll("[^ -~]+", " ")
            .strip();
    return general.substring(0, Math.min(general.length(), 160));
  }

  /** Whether it is a hang whose thread goes on for as long as the process does. */
  public boolean isUnstoppable() {
    return kind == Kind.HANG && !trial.optimizer().isStoppable();
  }

  public boolean failsLike(Finding other) {
    return kind == other.kind && cause.equals(other.cause);
  }

  /** One line that says what happened. */
  public String title() {
    List<String> passes = trial.optimizer().passNames();
    return kind.keyword()
        + (passes.isEmpty() ? "" : " by " + String.join(",", passes))
        + (cause.isEmpty() ? "" : ": " + cause);
  }

  public Finding with(Trial other) {
    return new Finding(kind, other, cause, details, function, input);
  }
}
