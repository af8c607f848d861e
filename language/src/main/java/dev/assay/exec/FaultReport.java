package dev.assay.exec;

import dev.assay.ir.Alloca;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explains why a run stopped: the instruction, the calls that led to it, and the history of the
 * object or value at fault.
 */
public final class FaultReport {
  private final ReportText text = new ReportText();

  private FaultReport() {}

  public static String of(Fault fault) {
    FaultReport report = new FaultReport();
    report.headline(fault);
    report.stack(fault);
    report.history(fault);
    report.origin(fault.culprit());
    return report.text.toString();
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
    text.line("error: " + kind + ": " + fault.getMessage());
  }

  private void stack(Fault fault) {
    List<Instruction> stack = fault.stack();
    for (int i = 0; i < stack.size(); i++) {
      int repeats = 0;
      for (; i + 1 < stack.size() && i > 0 && stack.get(i + 1).equals(stack.get(i)); i++) {
        repeats++;
      }
      text.place(i == 0 ? "in" : "called from", stack.get(i), i == 0);
      if (repeats > 0) {
        text.line("  ... " + repeats + " more of the same call");
      }
    }
    if (fault.omittedFrames() > 0) {
      text.line("  ... " + fault.omittedFrames() + " more calls");
    }
  }

  private void history(Fault fault) {
    Allocation object = fault.object();
    if (object == null) {
      return;
    }
    if (object.origin() instanceof Instruction || object.origin() instanceof GlobalValue) {
      text.note(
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
      text.note(
          object.kind() == Allocation.Kind.HEAP
              ? "note: it was freed here"
              : "note: its lifetime ended here",
          object.endedAt());
    } else if (object.isDead() && object.kind() == Allocation.Kind.STACK) {
      text.line(
          object.isReleased()
              ? "note: that function has returned"
              : "note: its lifetime has not started");
    }
  }

  private void origin(@Nullable Object culprit) {
    if (culprit instanceof Poison poison) {
      text.note(
          poison.origin() == null
              ? "note: the poison is " + poison.reason()
              : "note: the poison arose here: " + poison.reason(),
          poison.origin());
    } else if (culprit instanceof Uncertain undef) {
      Instruction origin = undef.origin();
      text.note(
          origin == null
              ? "note: it comes from an undef constant"
              : origin instanceof Alloca
                  ? "note: it comes from this variable, which was never written"
                  : "note: it comes from uninitialized memory that was read here",
          origin);
    }
  }
}
