package dev.assay.analysis.scev;

import dev.assay.analysis.Effects;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Lists;
import dev.assay.ir.flow.Loop;
import java.util.List;

/** Whether a loop can be relied on to move on. */
public final class Progress {
  private Progress() {}

  /** Whether it would be undefined for the loop to run for ever. */
  public static boolean isRequired(Loop loop) {
    boolean promised =
        loop.header().function().has(AttributeKind.MUSTPROGRESS)
            || LoopHints.of(loop).has("llvm.loop.mustprogress");
    return promised
        && Lists.noneMatch(
            LoopCode.of(loop), instruction -> Effects.of(instruction).isObservable());
  }

  /** Whether the loop ends, provided that each of its iterations does. */
  public static boolean isFinite(Loop loop, ScalarEvolution evolution) {
    return evolution.tripCount(loop).maxBackedges() != null || isRequired(loop);
  }

  /** Whether every iteration ends: no call stops or unwinds, and no cycle inside is endless. */
  public static boolean alwaysContinues(Loop loop, ScalarEvolution evolution) {
    List<Loop> all = evolution.loops().loops();
    for (int i = loop.index() + 1; i < all.size() && loop.contains(all.get(i)); i++) {
      if (!isFinite(all.get(i), evolution)) {
        return false;
      }
    }
    return Lists.allMatch(
            LoopCode.of(loop), instruction -> Effects.of(instruction).alwaysContinues())
        && evolution.loops().isReducible(loop.blocks());
  }
}
