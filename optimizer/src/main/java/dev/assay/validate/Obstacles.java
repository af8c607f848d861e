package dev.assay.validate;

import dev.assay.runtime.Fault;
import dev.assay.validate.run.Trial;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;

/** Notes why trials said nothing, to explain an inconclusive verdict. */
final class Obstacles {
  private enum Kind {
    UNDEFINED,
    LIMIT,
    UNSUPPORTED,
    TARGET,
    CHOICE,
    UNMODELLED
  }

  private final Map<Kind, String> examples = new EnumMap<>(Kind.class);

  void add(Trial trial) {
    Fault fault = trial.obstacle();
    String unexplained = trial.unexplained();
    Kind kind =
        unexplained != null
            ? Kind.UNMODELLED
            : fault == null
                ? Kind.CHOICE
                : trial.result() == Trial.Result.UNDECIDED
                    ? Kind.TARGET
                    : switch (fault.kind()) {
                      case UNDEFINED -> Kind.UNDEFINED;
                      case UNSUPPORTED -> Kind.UNSUPPORTED;
                      case LIMIT, ENDLESS -> Kind.LIMIT;
                    };
    examples.putIfAbsent(
        kind,
        unexplained != null
            ? unexplained
            : fault == null ? "" : String.valueOf(fault.getMessage()));
  }

  /**
   * Whether a difference was seen that can be neither reported nor explained, so that agreement
   * elsewhere means little.
   */
  boolean leaveDoubt() {
    return examples.containsKey(Kind.UNMODELLED);
  }

  /** The obstacle that runs met last on their way, since it is the one to remove. */
  String reason() {
    Kind kind = examples.keySet().stream().max(Comparator.naturalOrder()).orElse(null);
    String example = examples.get(kind);
    return switch (kind) {
      case null -> "no run reached it";
      case UNDEFINED -> "the source is undefined on every input tried, as in: " + example;
      case LIMIT ->
          "no run of the source ended: it reached "
              + (String.valueOf(example).startsWith("the limit") ? "" : "a limit, ")
              + example;
      case UNSUPPORTED -> "the source needs what is unsupported: " + example;
      case TARGET -> "no run of the target could be judged: " + example;
      case UNMODELLED -> "the runs differ, but that may come from " + example;
      case CHOICE ->
          "the runs differ only after a choice that the source was free to make otherwise";
    };
  }
}
