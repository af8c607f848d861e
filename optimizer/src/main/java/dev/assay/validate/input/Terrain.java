package dev.assay.validate.input;

import dev.assay.ir.CallSite;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.runtime.AddressRange;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the inputs of one comparison have in common, and what earlier runs have taught. */
public final class Terrain {
  /** Larger objects are slow to make, so only the inputs that need one get one. */
  private static final int MAX_LEARNED_BYTES = 1 << 15;

  private static final int SMALL_BYTES = 1024;

  private final Map<@Nullable Object, Integer> made = new HashMap<>();
  private final Map<Object, Integer> outgrown = new HashMap<>();
  private final Dictionary dictionary;
  private final DataLayout layout;
  private final AddressRange range;
  private final long spacing;
  private final Map<Object, Shape> lessons = new HashMap<>();

  private final Map<Load, Demand> demands = new HashMap<>();
  private final boolean wild;

  public Terrain(Dictionary dictionary, DataLayout layout, boolean wild) {
    this.wild = wild;
    this.dictionary = dictionary;
    this.layout = layout;
    this.range = AddressRange.inputs(layout.pointerBits(0));
    long room = range.end() - range.start();
    this.spacing = Math.clamp(room / 256, Math.min(room / 4, 1024), 1L << 24);
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  public DataLayout layout() {
    return layout;
  }

  /**
   * Whether inputs may hold what no source language can pass: undef, poison in memory, and a
   * pointer that has the address of one object and the provenance of another.
   */
  public boolean isWild() {
    return wild;
  }

  /** What the loaded value has to be. */
  public Demand demandOf(Load load) {
    return demands.computeIfAbsent(
        load, _ -> wild ? Demand.of(load) : Demand.of(load).wellDefined());
  }

  /** The most that an object can reach either way from its anchor. */
  public int reach() {
    return (int) (spacing / 4);
  }

  /** Remembers the form that an object needed, for others that are read at the same site. */
  public void learn(InputObject object, Shape shape) {
    Object site = object.demand().site();
    // A large object is needed either by a large struct, in most runs, or by one wild index.
    if (site != null
        && shape.size() <= MAX_LEARNED_BYTES
        && (shape.size() <= SMALL_BYTES
            || 4 * outgrown.merge(site, 1, Integer::sum) > made.getOrDefault(site, 0) + 4)) {
      lessons.put(site, shape);
    }
  }

  Shape shapeFor(Demand demand) {
    made.merge(demand.site(), 1, Integer::sum);
    Shape shape = lessons.get(demand.site());
    shape = shape != null ? shape : isCalled(demand.site()) ? Shape.ROOMY.asCode() : Shape.ROOMY;
    return new Shape(
            shape.before(),
            (int) Math.min(Math.max(shape.after(), demand.dereferenceable()), reach()),
            Math.min(shape.alignment(), reach()),
            shape.code(),
            false)
        .alignedTo(demand.alignment());
  }

  private static boolean isCalled(@Nullable Object site) {
    return site instanceof LocalValue value
        && value.users().stream()
            .anyMatch(user -> user instanceof CallSite call && call.callee().equals(value));
  }

  /** The number of the object in whose part of the address space an address lies; else negative. */
  long numberAt(long address) {
    return address < range.start() || address >= range.end()
        ? -1
        : (address - range.start()) / spacing;
  }

  /** The anchor of the object with this number, or 0 if the address space is full. */
  long anchorOf(int number, Shape shape) {
    long slot = range.start() + number * spacing;
    return slot + spacing > range.end()
        ? 0
        : slot + spacing / 2 + shape.alignment() % (spacing / 2);
  }
}
