package dev.assay.exec;

import dev.assay.ir.Alloca;
import dev.assay.ir.DebugLocation;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.MetadataNode;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Violation;
import dev.assay.source.Position;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Explains why a run stopped: the instruction, the calls that led to it, and the history of the
 * object or value at fault.
 */
public final class FaultReport {
  private final StringBuilder text = new StringBuilder();

  private FaultReport() {}

  public static String of(Fault fault) {
    FaultReport report = new FaultReport();
    report.headline(fault);
    report.stack(fault);
    report.history(fault);
    report.origin(fault.culprit());
    return report.text.toString();
  }

  /** The objects that were never freed, grouped by where they were allocated, most bytes first. */
  public static String ofLeaks(List<Allocation> leaked) {
    FaultReport report = new FaultReport();
    Map<Optional<Object>, LongSummaryStatistics> sites =
        leaked.stream()
            .collect(
                Collectors.groupingBy(
                    object -> Optional.ofNullable(object.origin()),
                    LinkedHashMap::new,
                    Collectors.summarizingLong(Allocation::size)));
    sites.entrySet().stream()
        .sorted(Comparator.comparingLong(site -> -site.getValue().getSum()))
        .forEach(
            site ->
                report.note(
                    "leak: "
                        + amount(site.getValue().getSum(), site.getValue().getCount())
                        + " allocated here",
                    site.getKey().orElse(null)));
    report.line(
        "leaks: "
            + (leaked.isEmpty()
                ? "none"
                : amount(leaked.stream().mapToLong(Allocation::size).sum(), leaked.size())));
    return report.text.toString();
  }

  private static String amount(long bytes, long objects) {
    return bytes
        + (bytes == 1 ? " byte in " : " bytes in ")
        + objects
        + (objects == 1 ? " object" : " objects");
  }

  private void headline(Fault fault) {
    Violation violation = fault.violation();
    String kind =
        switch (fault.kind()) {
          case UNDEFINED ->
              "undefined behaviour" + (violation == null ? "" : " (" + violation.label() + ")");
          case UNSUPPORTED -> "unsupported";
          case LIMIT, ENDLESS -> "limit reached";
        };
    line("error: " + kind + ": " + fault.getMessage());
  }

  private void stack(Fault fault) {
    List<Instruction> stack = fault.stack();
    for (int i = 0; i < stack.size(); i++) {
      int repeats = 0;
      for (; i + 1 < stack.size() && i > 0 && stack.get(i + 1).equals(stack.get(i)); i++) {
        repeats++;
      }
      place(i == 0 ? "in" : "called from", stack.get(i), i == 0);
      if (repeats > 0) {
        line("  ... " + repeats + " more of the same call");
      }
    }
    if (fault.omittedFrames() > 0) {
      line("  ... " + fault.omittedFrames() + " more calls");
    }
  }

  private void history(Fault fault) {
    Allocation object = fault.object();
    if (object == null) {
      return;
    }
    if (object.origin() instanceof Instruction || object.origin() instanceof GlobalValue) {
      note(
          "note: the object was "
              + (object.origin() instanceof GlobalValue ? "defined" : "allocated")
              + " here",
          object.origin());
    }
    if (fault.violation() == Violation.OUT_OF_BOUNDS) {
      // It was alive at the time, and any end came as the stack was unwound.
      return;
    }
    if (object.isDead() && object.endedAt() != null) {
      note(
          object.kind() == Allocation.Kind.HEAP
              ? "note: it was freed here"
              : "note: its lifetime ended here",
          object.endedAt());
    } else if (object.isDead() && object.kind() == Allocation.Kind.STACK) {
      line(
          object.isReleased()
              ? "note: that function has returned"
              : "note: its lifetime has not started");
    }
  }

  private void origin(@Nullable Object culprit) {
    if (culprit instanceof Poison poison) {
      note(
          poison.origin() == null
              ? "note: the poison is " + poison.reason()
              : "note: the poison arose here: " + poison.reason(),
          poison.origin());
    } else if (culprit instanceof Uncertain undef) {
      Instruction origin = undef.origin();
      note(
          origin == null
              ? "note: it comes from an undef constant"
              : origin instanceof Alloca
                  ? "note: it comes from this variable, which was never written"
                  : "note: it comes from uninitialized memory that was read here",
          origin);
    }
  }

  private void note(String message, @Nullable Object where) {
    line(message);
    if (where instanceof Instruction instruction) {
      place("in", instruction, true);
    } else if (where instanceof GlobalValue global && global.position() != null) {
      line("  at " + global.position());
    }
  }

  private void place(String lead, Instruction instruction, boolean shown) {
    Position position = instruction.position();
    line(
        "  "
            + lead
            + " "
            + instruction.function().reference()
            + (position == null ? "" : " at " + position));
    if (shown) {
      line("      " + instruction.toString().strip());
    }
    String relation = "source: ";
    for (DebugLocation location = sourceOf(instruction);
        location != null;
        location = location.inlinedAt()) {
      line(
          "      "
              + relation
              + location.function()
              + " at "
              + location.file()
              + (location.line() == 0 ? "" : ":" + location.line())
              + (location.column() == 0 ? "" : ":" + location.column()));
      relation = "inlined into ";
    }
  }

  /**
   * An {@code alloca} has no location of its own, but the record that declares its variable does.
   */
  private static @Nullable DebugLocation sourceOf(Instruction instruction) {
    DebugLocation own = instruction.debugLocation();
    return own == null
            && instruction instanceof Alloca
            && !instruction.debugUsers().isEmpty()
            && instruction.debugUsers().getFirst().arguments().get(3)
                instanceof MetadataNode declared
            && declared.kind().contains("DILocation")
        ? DebugLocation.of(declared)
        : own;
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
