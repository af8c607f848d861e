package dev.assay.report.cost;

import dev.assay.cost.Decision;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DebugLocation;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrWriter;
import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/**
 * Spells blocks and instructions. One writer serves all, so each function is numbered only once.
 */
final class Spelling {
  private final StringBuilder text = new StringBuilder();
  private final IrWriter writer = new IrWriter(text);

  String of(BasicBlock block) {
    text.setLength(0);
    writer.block(block);
    return text.toString();
  }

  /** On one line, without metadata. */
  String of(Instruction instruction) {
    text.setLength(0);
    writer.instruction(instruction);
    return text.indexOf("\n") < 0 ? text.toString() : text.toString().replaceAll("\n *", " ");
  }

  /** Its place in the source program if it has one, and else in the IR file. */
  static String place(Instruction instruction) {
    DebugLocation source = instruction.debugLocation();
    if (source != null && source.line() != 0) {
      return source.file() + ":" + source.line();
    }
    return place(instruction.position());
  }

  static String place(Decision.Place place) {
    return place.position() == null ? place.toString() : place(place.position());
  }

  private static String place(@Nullable Position position) {
    return position == null
        ? ""
        : position.file().name().replaceFirst(".*/", "") + ":" + position.line();
  }
}
