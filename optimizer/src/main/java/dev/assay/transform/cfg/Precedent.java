package dev.assay.transform.cfg;

import dev.assay.analysis.Aliasing;
import dev.assay.analysis.Effects;
import dev.assay.analysis.MemoryLocation;
import dev.assay.analysis.Origins;
import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the end of a block has just done to memory, which shows that doing it again cannot trap. */
final class Precedent {
  private static final int WINDOW = 12;

  private Precedent() {}

  /** Whether an instruction of a successor could run at the end of {@code head}. */
  static boolean canSpeculate(Instruction instruction, BasicBlock head, Site site) {
    return site.speculation().isSafe(instruction)
        || (instruction instanceof Load load
            && load.isSimple()
            && find(load, head, _ -> true, _ -> false) != null);
  }

  /**
   * The access in {@code head} whose value is still at the place that a store would overwrite, and
   * shows it to be writable.
   */
  static @Nullable MemoryAccess overwrittenBy(Store store, BasicBlock head, DataLayout layout) {
    Aliasing aliasing = new Aliasing(layout);
    MemoryLocation place =
        new MemoryLocation(store.pointer(), MemoryLocation.of(store).size(), null);
    // After a mere load, another thread may be reading too, unless none can know the address.
    return !store.isSimple()
        ? null
        : find(
            store,
            head,
            earlier ->
                earlier instanceof Store || isPrivateSlot(store.pointer(), aliasing.origins()),
            between -> aliasing.mayWrite(between, place));
  }

  private static boolean isPrivateSlot(Value pointer, Origins origins) {
    return Lists.allMatch(
        origins.objectsOf(pointer),
        object -> object instanceof Alloca && origins.isPrivate(object));
  }

  private static @Nullable MemoryAccess find(
      MemoryAccess access,
      BasicBlock head,
      Predicate<MemoryAccess> serves,
      Predicate<Instruction> spoils) {
    Instruction earlier = head.terminator().previous();
    for (int step = 0; step < WINDOW && earlier != null; step++, earlier = earlier.previous()) {
      if (earlier instanceof MemoryAccess other
          && other.isSimple()
          && other.pointer().equals(access.pointer())
          && other.accessType().equals(access.accessType())
          && other.alignment() >= access.alignment()
          && serves.test(other)) {
        return other;
      }
      Effects effects = Effects.of(earlier);
      if (effects.ordered()
          || (effects.writes() && (!(earlier instanceof Store) || spoils.test(earlier)))) {
        return null;
      }
    }
    return null;
  }
}
