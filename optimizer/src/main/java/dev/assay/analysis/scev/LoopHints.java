package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Lists;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The properties in a loop's {@code !llvm.loop} metadata. */
public record LoopHints(List<MetadataNode> properties) {
  /** The hints of a loop, which count only if all its latches agree on them. */
  public static LoopHints of(Loop loop) {
    List<BasicBlock> latches = loop.latches();
    MetadataNode node = latches.isEmpty() ? null : hintsAt(latches.getFirst());
    return new LoopHints(
        node == null || Lists.anyMatch(latches, latch -> hintsAt(latch) != node)
            ? List.of()
            : Lists.filter(
                Lists.only(MetadataNode.class, node.operands()), operand -> operand != node));
  }

  private static @Nullable MetadataNode hintsAt(BasicBlock latch) {
    return latch.terminator().metadata(Attachments.LOOP);
  }

  /**
   * New {@code !llvm.loop} metadata: {@code old}, with one property in place of a family of them.
   */
  public static MetadataNode replacing(@Nullable MetadataNode old, String prefix, String property) {
    MetadataNode node = new MetadataNode();
    List<Metadata> operands = new ArrayList<>(List.of(node));
    if (old != null) {
      old.operands().stream()
          .filter(operand -> operand != old && !nameOf(operand).startsWith(prefix))
          .forEach(operands::add);
    }
    operands.add(MetadataNode.tuple(List.of(new Metadata.Text(property))));
    return node.define("", true, List.of(), operands);
  }

  public boolean has(String name) {
    return find(name) != null;
  }

  /** Whether only the transformations that other properties ask for may be done. */
  public boolean forbidsUnrequested() {
    return has("llvm.loop.disable_nonforced");
  }

  /** The positive number that a property gives, or else 0. */
  public int number(String name) {
    MetadataNode property = find(name);
    WideInt value = property == null || property.operands().size() < 2 ? null : property.intAt(1);
    return value == null || value.isNegative() ? 0 : (int) value.limited(Integer.MAX_VALUE);
  }

  private @Nullable MetadataNode find(String name) {
    for (MetadataNode property : properties) {
      if (nameOf(property).equals(name)) {
        return property;
      }
    }
    return null;
  }

  private static String nameOf(Metadata property) {
    return property instanceof MetadataNode node && !node.operands().isEmpty()
        ? Objects.toString(node.textAt(0), "")
        : "";
  }
}
