package dev.assay.exec;

import dev.assay.ir.Alloca;
import dev.assay.ir.DebugLocation;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.MetadataNode;
import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/** The lines of a report, which point to places in the IR and in the source that it came from. */
final class ReportText {
  private final StringBuilder text = new StringBuilder();

  void note(String message, @Nullable Object where) {
    line(message);
    if (where instanceof Instruction instruction) {
      place("in", instruction, true);
    } else if (where instanceof GlobalValue global && global.position() != null) {
      line("  at " + global.position());
    }
  }

  void place(String lead, Instruction instruction, boolean shown) {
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

  void line(String line) {
    text.append(line).append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
