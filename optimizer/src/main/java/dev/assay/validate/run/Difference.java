package dev.assay.validate.run;

import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the target's run is not among the source's.
 *
 * @param subject what differs, such as "the result"
 * @param source what the source has or does there
 * @param place for a difference in memory, the first byte of it among the source's objects
 */
public record Difference(
    Kind kind, String subject, String source, String target, @Nullable Pointer place) {
  /** The ways in which refinement breaks. */
  public enum Kind {
    UNDEFINED_BEHAVIOUR("new-ub", "the target has undefined behaviour"),
    POISON("more-poison", "the target is more poisonous"),
    UNDEF("more-undef", "the target is less defined"),
    VALUE("value", "the results differ"),
    MEMORY("memory", "memory differs"),
    CALLS("calls", "the calls or volatile accesses differ"),
    ORDERING("ordering", "other threads are promised less"),
    ABI("abi", "a value is passed in another way"),
    TERMINATION("termination", "they end in different ways");

    private final String label;
    private final String description;

    Kind(String label, String description) {
      this.label = label;
      this.description = description;
    }

    /** The name in JSON and XML. */
    public String label() {
      return label;
    }

    public String description() {
      return description;
    }
  }

  Difference(Kind kind, String subject, String source, String target) {
    this(kind, subject, source, target, null);
  }

  /** The same difference as part of what a call can see. */
  Difference at(Object call) {
    return new Difference(
        kind == Kind.VALUE || kind == Kind.MEMORY ? Kind.CALLS : kind,
        subject + " at " + call,
        source,
        target,
        place);
  }
}
