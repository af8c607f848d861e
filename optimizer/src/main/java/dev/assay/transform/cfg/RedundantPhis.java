package dev.assay.transform.cfg;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constants;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Removes the phis that are unused, that have one value, or that repeat another. */
final class RedundantPhis {
  private record Entries(Type type, int flags, List<Value> values, List<BasicBlock> blocks) {}

  private final Site site;

  RedundantPhis(Site site) {
    this.site = site;
  }

  boolean remove(BasicBlock block) {
    if (!(block.first() instanceof Phi)) {
      return false;
    }
    boolean changed = false;
    Map<Entries, Phi> seen = new HashMap<>();
    for (Phi phi : block.phis()) {
      Value same = phi.hasUses() ? phi.commonValue() : Constants.poison(phi.type());
      if (same == null && (phi.previous() != null || phi.next() instanceof Phi)) {
        same =
            seen.putIfAbsent(
                new Entries(
                    phi.type(), phi.flags(), List.copyOf(phi.operands()), phi.incomingBlocks()),
                phi);
      }
      if (same != null) {
        phi.users().forEach(user -> site.revisit(user.block()));
        phi.replaceAndErase(same);
        changed = true;
        seen.clear();
      }
    }
    return changed;
  }
}
