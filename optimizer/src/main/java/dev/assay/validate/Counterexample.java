package dev.assay.validate;

import dev.assay.ir.Function;
import dev.assay.validate.input.Input;
import dev.assay.validate.run.Difference;
import dev.assay.validate.run.InputText;
import dev.assay.validate.run.Reproducer;
import dev.assay.validate.run.Subject;
import dev.assay.validate.run.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An input on which the target does what the source cannot. */
public final class Counterexample {
  private final Trial trial;
  private final Subject subject;
  private final boolean calleesUnknown;
  private final List<String> description;
  private final String sourceOutcome;
  private final String targetOutcome;

  Counterexample(Trial trial, Subject subject, boolean calleesUnknown) {
    this.trial = trial;
    this.subject = subject;
    this.calleesUnknown = calleesUnknown;
    this.description = InputText.of(trial);
    this.sourceOutcome = trial.sourceOutcome();
    this.targetOutcome = trial.targetOutcome();
  }

  public Difference.Kind kind() {
    return difference().kind();
  }

  public Difference difference() {
    return trial.difference();
  }

  /** The function that was called, which may be a caller of the one that was judged. */
  public Function entry() {
    return subject.source();
  }

  /** To try again, on these functions or on other versions with the same parameters. */
  public Input input() {
    return trial.world().settled();
  }

  /** The input in words: arguments, objects, memory, and what unknown callees do. */
  public List<String> description() {
    return description;
  }

  /** Each with its type, such as {@code i32 5}. */
  public List<String> arguments() {
    return InputText.arguments(trial);
  }

  public String sourceOutcome() {
    return sourceOutcome;
  }

  public String targetOutcome() {
    return targetOutcome;
  }

  /** Whether the function that was being judged ran at all. */
  boolean entersFocus() {
    return trial.sourceCounts()[subject.focus().entry().id()] > 0;
  }

  /** The unknown functions that one side calls where the other does not. */
  Set<String> calleesInDispute() {
    return trial.calleesInDispute();
  }

  /** All of it, for a person to read. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (String line : description) {
      lines.add((lines.isEmpty() ? "input:  " : "        ") + line);
    }
    lines.add("source: " + sourceOutcome);
    lines.add("target: " + targetOutcome);
    Difference difference = difference();
    if (difference.place() != null
        || !sourceOutcome.contains(difference.source())
        || !targetOutcome.contains(difference.target())) {
      lines.add(
          difference.subject()
              + ": "
              + difference.source()
              + " in the source, "
              + difference.target()
              + " in the target");
    }
    return lines;
  }

  /**
   * A module that stands alone, whose {@code main} calls both functions on this input. They must
   * not have changed.
   */
  public String reproducer() {
    return Reproducer.write(trial, subject, calleesUnknown, lines());
  }
}
