package dev.assay.transform.cfg;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The values that phis take on an edge, for a rule that asks about thousands of edges. It holds
 * while they do not change.
 */
final class PhiEntries {
  private final Map<BasicBlock, Map<BasicBlock, List<Value>>> byJoin = new HashMap<>();

  /** One value for each phi of {@code join}. */
  List<Value> from(BasicBlock source, BasicBlock join) {
    return byJoin.computeIfAbsent(join, PhiEntries::index).getOrDefault(source, List.of());
  }

  private static Map<BasicBlock, List<Value>> index(BasicBlock join) {
    Map<BasicBlock, List<Value>> values = new HashMap<>();
    int column = 0;
    for (Phi phi : join.phis()) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        List<Value> row = values.computeIfAbsent(phi.incomingBlock(i), _ -> new ArrayList<>());
        if (row.size() == column) {
          row.add(phi.incomingValue(i));
        }
      }
      column++;
    }
    return values;
  }
}
