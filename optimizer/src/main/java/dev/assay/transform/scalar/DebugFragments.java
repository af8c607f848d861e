package dev.assay.transform.scalar;

import dev.assay.ir.Alloca;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.edit.AllocaPromotion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tells the debugger which bits of a source variable each part of a split slot holds. */
final class DebugFragments {
  /** Types can form a cycle in a malformed file. */
  private static final int MAX_TYPE_DEPTH = 64;

  private DebugFragments() {}

  /** Declares {@code part} as a fragment of each variable that lives in {@code whole}. */
  static void declare(Alloca whole, Alloca part, Partition range) {
    for (DebugRecord declaration : whole.debugUsers()) {
      if (!AllocaPromotion.declaresContents(declaration)) {
        continue;
      }
      List<Metadata> arguments = new ArrayList<>(declaration.arguments());
      List<Metadata> outer = ((MetadataNode) arguments.get(2)).operands();
      long available = outer.size() == 3 ? number(outer.get(2)) : bitsOf(arguments.get(1));
      if (8 * range.end() > available) {
        continue;
      }
      if (8 * range.size() < available) {
        long start = 8 * range.begin() + (outer.size() == 3 ? number(outer.get(1)) : 0);
        List<Metadata.Literal> fragment =
            Stream.of("DW_OP_LLVM_fragment", Long.toString(start), Long.toString(8 * range.size()))
                .map(Metadata.Literal::new)
                .toList();
        arguments.set(2, new MetadataNode().define("DIExpression", false, List.of(), fragment));
      }
      arguments.set(0, new Metadata.OfValue(part));
      declaration
          .instruction()
          .addDebugRecord(new DebugRecord(DebugRecord.Kind.DECLARE, arguments));
    }
  }

  /** The size of a variable, or 0 if it is not stated. */
  private static long bitsOf(Metadata variable) {
    MetadataNode type = variable instanceof MetadataNode node ? node.nodeField("type") : null;
    for (int depth = 0; type != null && depth < MAX_TYPE_DEPTH; depth++) {
      if (type.numberField("size") > 0) {
        return type.numberField("size");
      }
      type = type.nodeField("baseType");
    }
    return 0;
  }

  private static long number(Metadata operand) {
    return operand instanceof Metadata.Literal literal && literal.text().matches("\\d{1,18}")
        ? Long.parseLong(literal.text())
        : 0;
  }
}
