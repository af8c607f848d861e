package dev.assay.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.Constant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Converts between pointers and integers. An integer can become a pointer only to an object that
 * has been exposed, by having its address taken as an integer.
 */
public final class Addresses {
  private static final int RECENT_BITS = 12;
  private final Machine machine;
  private final Choices choices;
  private final boolean strict;
  private final long mask;

  /** Most programs never turn an integer back, so objects are sorted only when one does. */
  private final List<Allocation> unsorted = new ArrayList<>();

  private final TreeMap<Long, Allocation> sorted = new TreeMap<>(Long::compareUnsigned);

  /**
   * Those of the unsorted objects that outlast a run, kept apart so that a reset need not look at
   * them.
   */
  private final List<Allocation> unsortedSymbols = new ArrayList<>();

  /** By a hash of an address, the last object that it was taken from. This mostly saves sorting. */
  private Allocation[] recent = {};

  /** Every object that was ever exposed lies between these addresses. */
  private long lowest = -1;

  private long highest;
  private boolean sortedInThisRun;
  private int purgeAt = 1024;

  Addresses(Machine machine, boolean strict, int pointerBits) {
    this.machine = machine;
    this.choices = machine.choices();
    this.strict = strict;
    this.mask = NarrowInt.mask(Math.min(pointerBits, Long.SIZE));
  }

  @TruffleBoundary
  public void expose(Allocation object) {
    if (object.exposed) {
      return;
    }
    object.exposed = true;
    remember(object.base(), object);
    lowest = Long.compareUnsigned(object.base(), lowest) < 0 ? object.base() : lowest;
    highest =
        Long.compareUnsigned(object.base() + object.size(), highest) > 0
            ? object.base() + object.size()
            : highest;
    (isSymbol(object) ? unsortedSymbols : unsorted).add(object);
    if (unsorted.size() + sorted.size() > purgeAt) {
      unsorted.removeIf(Allocation::isReleased);
      sorted.values().removeIf(Allocation::isReleased);
      purgeAt = 2 * (unsorted.size() + sorted.size()) + 1024;
    }
  }

  /**
   * Notes a new object. Optimizers drop casts that would have exposed it, so when runs are being
   * compared every object counts as exposed.
   */
  public void created(Allocation object) {
    if (strict) {
      expose(object);
    }
  }

  /** The address of a pointer scalar. Other scalars stay as they are. */
  @TruffleBoundary
  public Object toInteger(Object scalar, int width, boolean expose) {
    if (scalar instanceof Uncertain some && some.value() instanceof Pointer pointer) {
      if (expose) {
        expose(pointer.object());
      }
      return convert(some, value -> Values.of(Values.bits(value, width)));
    }
    if (!(scalar instanceof Pointer pointer)) {
      return scalar;
    }
    Allocation object = pointer.object();
    if (expose) {
      expose(object);
      remember(pointer.address(), object);
    }
    Object address = Values.of(Values.bits(pointer, width));
    if (!object.hasChosenAddress()) {
      return address;
    }
    Object chosen = choices.chose(address, WideInt.of(width, -Long.lowestOneBit(object.base())));
    return chosen instanceof Uncertain some ? some.with(new Uncertain.AddressOf(object)) : chosen;
  }

  /** The pointer for an integer scalar of the pointer's width. */
  @TruffleBoundary
  public Object toPointer(Object scalar, int width) {
    return switch (scalar) {
      case Poison _ -> scalar;
      case Uncertain some
          when some.isWellDefined()
              && some.detail() instanceof Uncertain.AddressOf(Allocation object)
              && object
                  .start()
                  .plus(Values.bits(some.value(), width).low() - object.base())
                  .isInBounds() ->
          new Pointer(object, Values.bits(some.value(), width).low() - object.base(), Tag.UNKNOWN);
      case Uncertain some -> convert(some, value -> toPointer(value, width));
      default -> pointerAt(Values.bits(scalar, width).low());
    };
  }

  /** As {@link #toPointer}, for plain bits. */
  @TruffleBoundary
  public Pointer pointerAt(long address) {
    // While no promise is watched, it cannot be based on an argument that carries one. A tag would
    // slow its uses.
    Tag tag = machine.memory().heedsTags() ? Tag.UNKNOWN : null;
    Pointer wildcard = address == 0 ? Pointer.NULL : new Pointer(Allocation.WILDCARD, address, tag);
    // Binding now keeps later accesses fast, at the price of not reaching a second object from it.
    return strict ? wildcard : resolve(wildcard);
  }

  /**
   * As {@link #resolve}, for a pointer that is about to be used as a place: null may then be one.
   */
  public Pointer place(Pointer pointer) {
    Pointer zero = pointer.object() == Allocation.NONE ? machine.externals().objectAtNull() : null;
    Pointer near =
        zero == null
            ? null
            : new Pointer(zero.object(), zero.offset() + pointer.offset(), pointer.tag());
    return near != null && near.isInBounds() ? near : resolve(pointer);
  }

  /** Binds a pointer made from an integer to the object at its address, if there is one. */
  public Pointer resolve(Pointer pointer) {
    if (pointer.object() != Allocation.WILDCARD) {
      return pointer;
    }
    long address = pointer.offset() & mask;
    // Most such pointers are numbers in a union, which lie far from any object.
    if (Long.compareUnsigned(address, lowest) < 0 || Long.compareUnsigned(address, highest) > 0) {
      return pointer;
    }
    Allocation likely = recent.length == 0 ? Allocation.NONE : recent[hash(address)];
    Pointer guess = new Pointer(likely, address - likely.base(), pointer.tag());
    if (likely.base() != 0 && likely.exposed && !likely.isReleased() && guess.isInBounds()) {
      return guess;
    }

    sortedInThisRun = true;
    unsorted.addAll(unsortedSymbols);
    unsortedSymbols.clear();
    for (Allocation object : unsorted) {
      if (!object.isReleased()) {
        sorted.put(object.base(), object);
      }
    }
    unsorted.clear();
    Map.Entry<Long, Allocation> below = sorted.floorEntry(address);
    while (below != null && below.getValue().isReleased()) {
      sorted.remove(below.getKey());
      below = sorted.floorEntry(address);
    }
    Pointer bound =
        below == null
            ? pointer
            : new Pointer(below.getValue(), address - below.getKey(), pointer.tag());
    if (!bound.isInBounds()) {
      return pointer;
    }
    if (recent.length == 0 && !strict) {
      recent = new Allocation[1 << RECENT_BITS];
      Arrays.fill(recent, Allocation.NONE);
    }
    remember(address, bound.object());
    return bound;
  }

  private void remember(long address, Allocation object) {
    if (recent.length > 0) {
      recent[hash(address)] = object;
    }
  }

  private static int hash(long address) {
    return (int) ((address * 0x9e3779b97f4a7c15L) >>> -RECENT_BITS);
  }

  /** Forgets the objects of the last run. */
  void reset() {
    unsorted.forEach(object -> object.exposed = false);
    unsorted.clear();
    if (sortedInThisRun) {
      sorted.values().forEach(object -> object.exposed = isSymbol(object));
      sorted.values().removeIf(object -> !object.exposed);
      sortedInThisRun = false;
    }
  }

  private static boolean isSymbol(Allocation object) {
    return object.origin() instanceof Constant;
  }

  private static Uncertain convert(Uncertain some, UnaryOperator<Object> plain) {
    return new Uncertain(
        plain.apply(some.value()),
        some.free(),
        some.spread(),
        some.alternatives().stream().map(plain).toList(),
        some.mayBePoison(),
        some.origin());
  }
}
