package dev.assay.transform.scalar;

import dev.assay.analysis.Speculation;
import dev.assay.ir.Alloca;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Lists;
import dev.assay.ir.edit.AllocaPromotion;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import java.util.List;
import java.util.Set;

/**
 * Scalar replacement of aggregates: cuts each stack slot whose accesses are all known into the
 * parts that they use, and keeps those parts in SSA values.
 *
 * <pre>
 *   %pair = alloca {i32, i32}
 *   memcpy(%pair, %p, 8)                     %y.at = getelementptr i8, ptr %p, i64 4
 *   %y.at = getelementptr %pair, 4     =>    %y = load i32, ptr %y.at
 *   %y = load i32, ptr %y.at
 * </pre>
 */
public final class Sroa implements Pass {
  @Override
  public String name() {
    return "sroa";
  }

  /** It never changes edges, which both of LLVM's parameters allow. */
  @Override
  public Pass with(String parameter) {
    return Set.of("modify-cfg", "preserve-cfg").contains(parameter)
        ? this
        : Pass.super.with(parameter);
  }

  @Override
  public void run(Function function, PassContext context) {
    // Promoting a slot that held another's address, or splitting a copy, frees the other slot too.
    AllocaPromotion.promoteAll(function, context.dominators());
    boolean changed = true;
    while (changed) {
      changed = splitEach(function, context.layout());
      changed |= AllocaPromotion.promoteAll(function, context.dominators());
    }
  }

  private static boolean splitEach(Function function, DataLayout layout) {
    Speculation speculation = new Speculation(function);
    boolean changed = false;
    for (Alloca alloca : Lists.only(Alloca.class, function.entry().instructions())) {
      if (alloca.isAttached() && !AllocaPromotion.isPromotable(alloca)) {
        changed |= split(alloca, speculation, layout);
      }
    }
    return changed;
  }

  private static boolean split(Alloca alloca, Speculation speculation, DataLayout layout) {
    SlotUses uses = SlotUses.of(alloca, layout);
    if (uses == null) {
      return false;
    }
    if (!uses.choices().isEmpty()) {
      return PointerChoices.loadEach(uses.choices(), speculation);
    }
    if (!uses.aggregateAccesses().isEmpty()) {
      uses.aggregateAccesses().forEach(access -> AggregateAccesses.split(access, layout));
      return true;
    }
    List<Partition> partitions = Partitioner.partition(uses.slices(), layout);
    if (partitions.size() == 1 && partitions.getFirst().staysInMemory()) {
      return false;
    }
    new SlotRewriter(alloca, partitions).rewrite(uses);
    return true;
  }
}
