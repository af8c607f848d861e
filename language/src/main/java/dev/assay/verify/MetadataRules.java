package dev.assay.verify;

import dev.assay.ir.Attachments;
import dev.assay.ir.CallSite;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntRange;
import dev.assay.ir.IntType;
import dev.assay.ir.Invoke;
import dev.assay.ir.Load;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Opcode;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Terminator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules for those attachments of an instruction that carry meaning. */
final class MetadataRules {
  private MetadataRules() {}

  static void check(Instruction instruction) {
    for (Attachments.Entry entry : instruction.metadata().entries()) {
      String problem =
          switch (entry.kind()) {
            case Attachments.RANGE -> rangeProblem(instruction, entry.node());
            case Attachments.NONNULL -> pointerProblem(instruction, instruction instanceof Load);
            case Attachments.ALIGN ->
                Long.bitCount(instruction.metadata().number(Attachments.ALIGN)) == 1
                    ? pointerProblem(instruction, instruction instanceof Load)
                    : "needs a power of two";
            case Attachments.DEREFERENCEABLE, Attachments.DEREFERENCEABLE_OR_NULL ->
                entry.node().intAt(0) == null
                    ? "needs a number"
                    : pointerProblem(
                        instruction,
                        instruction instanceof Load || instruction.opcode() == Opcode.INTTOPTR);
            case Attachments.PROF -> weightsProblem(instruction);
            default -> null;
          };
      if (problem != null) {
        throw InvalidIrException.at(instruction, "!" + entry.kind() + " " + problem);
      }
    }
  }

  private static @Nullable String pointerProblem(Instruction instruction, boolean suitable) {
    return suitable && instruction.type() instanceof PointerType
        ? null
        : "applies only to a load of a pointer";
  }

  private static @Nullable String rangeProblem(Instruction instruction, MetadataNode node) {
    if (!(instruction instanceof Load || instruction instanceof CallSite)
        || !(instruction.type().scalar() instanceof IntType(int bits))) {
      return "applies only to a load or call that gives an integer";
    }
    List<IntRange> ranges = instruction.metadata().ranges();
    if (ranges.isEmpty() || 2 * ranges.size() != node.operands().size()) {
      return "needs pairs of integers";
    }
    for (IntRange range : ranges) {
      if (range.lower().width() != bits || range.upper().width() != bits) {
        return "needs integers of type i" + bits;
      }
      if (range.lower().equals(range.upper())) {
        return "cannot hold an empty range";
      }
    }
    return null;
  }

  private static @Nullable String weightsProblem(Instruction instruction) {
    int weights = instruction.metadata().branchWeights().size();
    int expected =
        instruction instanceof Terminator terminator
            ? terminator.successorCount()
            : instruction instanceof Select ? 2 : 1;
    boolean fits =
        weights == 0 || weights == expected || (instruction instanceof Invoke && weights == 1);
    return fits ? null : "has " + weights + " branch weights, but needs " + expected;
  }
}
