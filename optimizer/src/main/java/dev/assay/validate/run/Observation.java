package dev.assay.validate.run;

import dev.assay.ir.CallSite;
import dev.assay.ir.GlobalVariable;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.run.Regions.Upheaval;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source's memory as one observer sees it: a callee, or the caller at the end. */
final class Observation {
  /**
   * One object.
   *
   * @param image null if the observer may know its address but not read it
   * @param escaped whether the observer may remember the address, so that it must stand for one
   *     object from now on
   */
  record Seen(Region region, @Nullable Image image, boolean escaped) {}

  private final Run run;
  private final Map<Allocation, Seen> seen = new LinkedHashMap<>();
  private final @Nullable Upheaval upheaval;
  private final boolean last;
  private boolean ambient;

  /**
   * At the {@code last} observation nothing changes any more, so only globals are copied: the next
   * run reuses them.
   */
  Observation(Run run, boolean last) {
    this.run = run;
    this.upheaval = run.regions().upheaval();
    this.last = last;
  }

  /** In such an order that the first pointer to a local object comes before the object. */
  Collection<Seen> objects() {
    return seen.values();
  }

  @Nullable Seen of(Allocation object) {
    return seen.get(object);
  }

  @Nullable Upheaval upheaval() {
    return upheaval;
  }

  /**
   * Whether the observer also sees an object that is not listed, and which the source has therefore
   * not written.
   */
  boolean seesUnlisted(Allocation object, Regions regions) {
    return ambient && (regions.isAmbient(object) || (last && outlivesCall(object)));
  }

  /** Whether the observer reads the object even if it is given no pointer to it. */
  boolean reachesUnaided(Allocation object) {
    Seen known = seen.get(object);
    return ambient && (run.regions().isAmbient(object) || (known != null && known.escaped()));
  }

  /** Adds every written object that needs no pointer to be found. */
  void addAmbient() {
    ambient = true;
    for (Region region : run.regions().all()) {
      if (region.isDirty() && seesUnlisted(region.object(), run.regions())) {
        add(region.object(), true, true, true);
      }
    }
  }

  /** Adds what the pointers in a value lead to. */
  void addPointees(Object value, boolean readable, boolean escapes, boolean transitive) {
    if (value instanceof Pointer pointer) {
      add(run.machine().addresses().resolve(pointer).object(), readable, escapes, transitive);
    } else if (value instanceof Object[] elements) {
      for (Object element : elements) {
        addPointees(element, readable, escapes, transitive);
      }
    }
  }

  void add(Allocation root, boolean readable, boolean escapes, boolean transitive) {
    Deque<Allocation> pending = new ArrayDeque<>();
    visit(root, readable, escapes, transitive ? pending : null);
    while (!pending.isEmpty()) {
      Allocation object = pending.poll();
      if (!ambient || !run.regions().isAmbient(object)) {
        visit(object, true, true, pending);
      }
    }
  }

  private void visit(
      Allocation object, boolean readable, boolean escapes, @Nullable Deque<Allocation> pending) {
    Seen known = seen.get(object);
    boolean holdsData =
        switch (object.kind()) {
          case STACK, HEAP, GLOBAL, INPUT -> !object.isDead();
          case NONE, WILDCARD, FUNCTION, LIBRARY -> false;
        };
    if (!holdsData
        || (known != null
            && (known.image() != null || !readable)
            && (known.escaped() || !escapes))) {
      return;
    }
    Region region = run.regions().of(object);
    Image image = known == null ? null : known.image();
    if (image == null && readable) {
      run.charge(8 + object.size() / 32);
      image =
          object.isConstant() || (last && object.kind() != Allocation.Kind.GLOBAL)
              ? region.view()
              : region.snapshot();
    }
    seen.put(object, new Seen(region, image, escapes || (known != null && known.escaped())));
    if (readable && pending != null) {
      run.machine()
          .memory()
          .contents()
          .pointersIn(object)
          .forEach(pointer -> pending.add(pointer.object()));
    }
  }

  /** The result of an allocator is the function's own until it hands it out. */
  private boolean outlivesCall(Allocation object) {
    return switch (object.origin()) {
      case InputObject input -> !(input.demand().site() instanceof CallSite);
      case GlobalVariable variable -> run.modules().isObservable(variable);
      case null, default -> false;
    };
  }
}
