package dev.assay.nodes;

import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Value;
import dev.assay.nodes.plan.FunctionPlan;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * What a region takes from the interpreter's frame, and what it may have to put back. A value that
 * only passes through phis in one slot stays where it is.
 *
 * @param used the values that its statements read or set
 * @param joined the slots that it needs whichever value they hold as it begins
 */
record Traffic(Set<LocalValue> used, BitSet joined, BitSet written) {
  static Traffic of(Region region, FunctionBody body, FunctionPlan plan) {
    List<Instruction> roots = region.roots(body);
    Traffic traffic = new Traffic(plan.touchedBy(roots, true), new BitSet(), new BitSet());
    plan.touchedBy(roots, false).forEach(value -> traffic.written.set(plan.slotOf(value)));
    if (region.cut() < 0) {
      for (BlockNode block : Region.built(body, region.blocks())) {
        block.usualEdges().stream()
            .filter(edge -> edge.weight() > 0)
            .flatMap(edge -> plan.blocks().get(edge.target).phis().stream())
            .forEach(phi -> traffic.move(phi.valueFrom(block.block), plan.slotOf(phi), plan));
      }
      traffic.used.forEach(value -> traffic.joined.set(plan.slotOf(value)));
      // What only some paths set must be known on the others, where they join.
      traffic.joined.or(traffic.written);
    }
    return traffic;
  }

  private void move(Value value, int target, FunctionPlan plan) {
    int source = value instanceof LocalValue local ? plan.slotOf(local) : -1;
    if (source != target) {
      written.set(target);
      if (source >= 0) {
        joined.set(source);
      }
    }
  }

  /** Whether a value that is live as the region begins must be taken from its slot. */
  boolean needs(LocalValue value, int slot) {
    return used.contains(value) || joined.get(slot);
  }
}
