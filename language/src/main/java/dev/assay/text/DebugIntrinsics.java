package dev.assay.text;

import dev.assay.ir.Constant;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.source.InputException;
import dev.assay.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the calls that older IR has in place of debug records into records. */
final class DebugIntrinsics {
  private DebugIntrinsics() {}

  static boolean isOne(String functionName) {
    return functionName.startsWith("llvm.dbg.") && kindOf(functionName) != null;
  }

  /**
   * The record for a call, or none if it is too old to have one. The last argument is its location.
   */
  static List<DebugRecord> records(
      String functionName, List<Metadata> arguments, Position position) {
    DebugRecord.Kind kind = Objects.requireNonNull(kindOf(functionName));
    if (kind == DebugRecord.Kind.VALUE && arguments.size() == kind.arity() + 1) {
      // The second argument was once an offset, for which a record has no place.
      if (!(arguments.remove(1) instanceof Metadata.OfValue(Constant offset) && offset.isZero())) {
        return List.of();
      }
    }
    if (arguments.size() != kind.arity()) {
      throw new InputException(
          position, "@" + functionName + " takes " + (kind.arity() - 1) + " arguments");
    }
    if (functionName.endsWith(".addr") && arguments.get(2) instanceof MetadataNode expression) {
      List<Metadata> operations = new ArrayList<>(expression.operands());
      operations.add(new Metadata.Literal("DW_OP_deref"));
      arguments.set(2, new MetadataNode().define("DIExpression", false, List.of(), operations));
    }
    return List.of(new DebugRecord(kind, arguments));
  }

  private static DebugRecord.@Nullable Kind kindOf(String functionName) {
    return switch (functionName) {
      case "llvm.dbg.value", "llvm.dbg.addr" -> DebugRecord.Kind.VALUE;
      case "llvm.dbg.declare" -> DebugRecord.Kind.DECLARE;
      case "llvm.dbg.assign" -> DebugRecord.Kind.ASSIGN;
      case "llvm.dbg.label" -> DebugRecord.Kind.LABEL;
      default -> null;
    };
  }
}
