package dev.assay.analysis.scev;

import dev.assay.ir.Attachments;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The properties in a loop's {@code !llvm.loop} metadata. */
public record LoopHints(List<MetadataNode> properties) {
  /** The hints of a loop, which count only if all its latches agree on them. */
  public static LoopHints of(Loop loop) {
    List<@Nullable MetadataNode> nodes = new ArrayList<>();
    loop.latches().forEach(latch -> nodes.add(latch.terminator().metadata(Attachments.LOOP)));
    MetadataNode node = nodes.stream().distinct().count() == 1 ? nodes.getFirst() : null;
    return new LoopHints(
        node == null
            ? List.of()
            : node.operands().stream()
                .filter(operand -> operand != node && operand instanceof MetadataNode)
                .map(MetadataNode.class::cast)
                .toList());
  }

  /** New {@code !llvm.loop} metadata, with all that {@code old} holds and one more property. */
  public static MetadataNode adding(@Nullable MetadataNode old, String property) {
    MetadataNode node = new MetadataNode();
    List<Metadata> operands = new ArrayList<>(List.of(node));
    if (old != null) {
      old.operands().stream().filter(operand -> operand != old).forEach(operands::add);
    }
    operands.add(MetadataNode.tuple(List.of(new Metadata.Text(property))));
    return node.define("", true, List.of(), operands);
  }

  public boolean has(String name) {
    return find(name) != null;
  }

  /** The property whose first operand is {@code name}, or null. */
  public @Nullable MetadataNode find(String name) {
    return properties.stream()
        .filter(property -> !property.operands().isEmpty() && name.equals(property.textAt(0)))
        .findFirst()
        .orElse(null);
  }
}
