package dev.assay.builtins.intrinsic;

import dev.assay.arith.NarrowInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.Lifting;
import dev.assay.semantics.Selection;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Vector operations on the lanes that a mask selects; in {@code llvm.vp}, also a length. */
public final class MaskedIntrinsics {
  private final Machine machine;
  private final Site site;

  private MaskedIntrinsics(Machine machine, Site site) {
    this.machine = machine;
    this.site = site;
  }

  /** Where a lane is in memory, given its number and how many active lanes precede it. */
  @FunctionalInterface
  private interface Places {
    Pointer of(int lane, int rank);
  }

  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    return new MaskedIntrinsics(machine, new Site(call)).bind();
  }

  private @Nullable Builtin bind() {
    Type result = site.result();
    return switch (site.name()) {
      case "masked.load", "masked.gather" ->
          a -> load(byLane(a[0], result), active(machine, a[1]), a[2]);
      case "masked.expandload" -> a -> load(packed(a[0], result), active(machine, a[1]), a[2]);
      case "masked.store", "masked.scatter" ->
          a -> store(byLane(a[1], site.type(0)), active(machine, a[2]), a[0]);
      case "masked.compressstore" ->
          a -> store(packed(a[1], site.type(0)), active(machine, a[2]), a[0]);
      default -> predicated(result);
    };
  }

  private @Nullable Builtin predicated(Type result) {
    if (site.is("vp.load") || site.is("vp.gather")) {
      return site.is("vp.load.ff")
          ? null
          : a -> load(byLane(a[0], result), active(machine, a[1], a[2]), disabled());
    }
    if (site.is("vp.store") || site.is("vp.scatter")) {
      return a -> store(byLane(a[1], site.type(0)), active(machine, a[2], a[3]), a[0]);
    }
    if (site.is("experimental.vp.strided.load")) {
      return a -> load(strided(a[0], a[1], site.type(1)), active(machine, a[2], a[3]), disabled());
    }
    if (site.is("experimental.vp.strided.store")) {
      return a -> store(strided(a[1], a[2], site.type(2)), active(machine, a[3], a[4]), a[0]);
    }
    if (site.is("experimental.vp.reverse")) {
      return a ->
          compute(
              active(machine, a[1], a[2]),
              disabled(),
              lane -> ((Object[]) a[0])[length(machine, a[0], a[2]) - 1 - lane]);
    }
    if (site.is("vp.merge") || site.is("vp.select")) {
      return this::select;
    }
    List<LaneOp> ops =
        site.is("vp") && result instanceof VectorType
            ? WrappedOperations.find(site.unwrapped("vp."))
            : List.of();
    return ops.size() != 1
        ? null
        : a ->
            compute(
                active(
                    machine,
                    a[site.call().argumentCount() - 2],
                    a[site.call().argumentCount() - 1]),
                disabled(),
                lane ->
                    Lifting.scalar(
                        machine,
                        ops.getFirst(),
                        Arrays.stream(a, 0, ops.getFirst().operandTypes().size())
                            .map(vector -> ((Object[]) vector)[lane])
                            .toArray()));
  }

  static BitSet active(Machine machine, Object mask) {
    return active(machine, mask, (long) ((Object[]) mask).length);
  }

  static BitSet active(Machine machine, Object mask, Object length) {
    BitSet active = new BitSet();
    for (int lane = length(machine, mask, length) - 1; lane >= 0; lane--) {
      active.set(lane, Site.count(machine, ((Object[]) mask)[lane], "a lane of the mask") != 0);
    }
    return active;
  }

  private static int length(Machine machine, Object vector, Object length) {
    long count = Site.count(machine, length, "the vector length");
    if (count > ((Object[]) vector).length) {
      throw Fault.undefined(
          Violation.BAD_CALL, "the vector length " + count + " is more than the number of lanes");
    }
    return (int) count;
  }

  private Object select(Object[] a) {
    BitSet below = new BitSet();
    below.set(0, length(machine, a[0], a[3]));
    return compute(
        below,
        site.is("vp.merge") ? a[2] : disabled(),
        lane ->
            Selection.of(
                machine,
                site.result().scalar(),
                ((Object[]) a[0])[lane],
                ((Object[]) a[1])[lane],
                ((Object[]) a[2])[lane]));
  }

  private Object disabled() {
    return machine.geometry().poison(site.result(), machine.poison("the lane is disabled"));
  }

  private static Object compute(BitSet active, Object otherwise, IntFunction<Object> value) {
    Object[] result = ((Object[]) otherwise).clone();
    for (int lane = active.nextSetBit(0); lane >= 0; lane = active.nextSetBit(lane + 1)) {
      result[lane] = value.apply(lane);
    }
    return result;
  }

  private Object load(Places places, BitSet active, Object otherwise) {
    Object[] result = ((Object[]) otherwise).clone();
    int rank = 0;
    for (int lane = active.nextSetBit(0); lane >= 0; lane = active.nextSetBit(lane + 1)) {
      result[lane] = machine.memory().load(places.of(lane, rank++), site.result().scalar(), 1);
    }
    return result;
  }

  private Object store(Places places, BitSet active, Object vector) {
    int rank = 0;
    for (int lane = active.nextSetBit(0); lane >= 0; lane = active.nextSetBit(lane + 1)) {
      machine
          .memory()
          .store(places.of(lane, rank++), site.type(0).scalar(), ((Object[]) vector)[lane], 1);
    }
    return Values.VOID;
  }

  /** The address is one pointer to the whole vector, or a vector of pointers. */
  private Places byLane(Object address, Type vector) {
    return address instanceof Object[] pointers
        ? (lane, _) -> base(pointers[lane])
        : (lane, _) -> base(address).plus(lane * laneBytes(vector));
  }

  private Places packed(Object address, Type vector) {
    return (_, rank) -> base(address).plus(rank * laneBytes(vector));
  }

  private Places strided(Object address, Object stride, Type strideType) {
    return (lane, _) ->
        base(address)
            .plus(
                lane
                    * NarrowInt.signed(
                        Site.count(machine, stride, "the stride"),
                        machine.geometry().bits(strideType)));
  }

  private Pointer base(Object address) {
    return Site.address(machine, address, "the address");
  }

  private long laneBytes(Type vector) {
    int bits = machine.geometry().bits(vector.scalar());
    if (bits % 8 != 0) {
      throw Fault.unsupported("masked access to lanes of type " + vector.scalar());
    }
    return bits / 8;
  }
}
