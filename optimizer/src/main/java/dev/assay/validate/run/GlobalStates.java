package dev.assay.validate.run;

import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.runtime.Allocation;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.World;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what each global variable holds when a run first accesses it. */
final class GlobalStates {
  private static final int VARIED = 1;

  private final Run run;
  private final Map<Allocation, Allocation> initializers;
  private final Map<Allocation, Image> initial = new HashMap<>();
  private final Set<Allocation> untouched = new HashSet<>();

  /**
   * {@code initializers} outlives the run: it has a copy of each variable that holds just its
   * initializer.
   */
  GlobalStates(Run run, Map<Allocation, Allocation> initializers) {
    this.run = run;
    this.initializers = initializers;
  }

  /** False if the variable starts with its initializer. */
  boolean initialize(GlobalVariable variable, Allocation object) {
    Regions regions = run.regions();
    Region region = regions.add(object);
    long key = Keys.global(variable.name());
    List<Constant> others = run.modules().otherValues(variable);
    World world = run.world();
    boolean open = variable.isDeclaration() || world.input().contents().containsKey(key);
    int choice =
        open || (others != null && others.isEmpty()) || world.input().isCaptured()
            ? 0
            : world.conduct(
                Keys.child(key, Long.MIN_VALUE),
                variable,
                random ->
                    world.input().style().variesGlobals() ? VARIED | (random.nextInt(16) << 1) : 0);
    boolean varied = (choice & VARIED) != 0;
    if (varied && others != null) {
      Constant value = others.get((choice >> 1) % others.size());
      if (run.modules().source() == run.modules().target()
          || !Constants.contains(value, GlobalValue.class::isInstance)) {
        run.machine()
            .memory()
            .contents()
            .write(object, 0, value.type(), run.machine().program().valueOf(value));
        initial.put(object, region.snapshot());
        return true;
      }
      varied = false;
    }
    if (!open && !varied) {
      untouched.add(object);
    }
    if (open
        || varied
        || (regions.upheaval() != null && regions.isAmbient(object) && !object.isConstant())) {
      run.charge(object.size() / 64);
      region.cover(regions.firstOverlay(object, regions.upheaval()));
      return true;
    }
    return false;
  }

  void beforeWrite(Allocation object) {
    Region region = run.regions().of(object);
    if (!region.wasWritten() && untouched.contains(object) && region.view().overlays().isEmpty()) {
      run.charge(object.size() / 64);
      initializers.computeIfAbsent(object, Allocation::snapshot);
    }
    region.markDirty();
  }

  /** What a variable that has been written held at first, unless the input supplied that. */
  @Nullable Image initialImage(Allocation object) {
    Allocation initializer = untouched.contains(object) ? initializers.get(object) : null;
    return initializer != null ? new Image(initializer, List.of()) : initial.get(object);
  }
}
