package dev.assay.builtins.intrinsic;

import dev.assay.arith.Flags;
import dev.assay.arith.IntBinaryOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.WideInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.BitFields;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.semantics.IntComparison;
import dev.assay.semantics.LaneOp;
import dev.assay.semantics.Lifting;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The intrinsics that make, measure and rearrange vectors. */
public final class VectorIntrinsics {
  private final Machine machine;
  private final Geometry geometry;
  private final Site site;

  private VectorIntrinsics(Machine machine, Site site) {
    this.machine = machine;
    this.geometry = machine.geometry();
    this.site = site;
  }

  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    return new VectorIntrinsics(machine, new Site(call)).bind();
  }

  private @Nullable Builtin bind() {
    return switch (site.name()) {
      case "vscale" -> _ -> exactly(geometry.vscale());
      case "stepvector" -> _ -> vector(lane -> Values.of(WideInt.of(resultWidth(), lane)));
      case "vector.reverse" -> a -> vector(lane -> lane(a[0], lanes() - 1 - lane));
      case "vector.splice.left" -> a -> splice(a, site.immediate(2));
      case "vector.splice.right" -> a -> splice(a, lanes() - site.immediate(2));
      case "vector.extract" -> this::extract;
      case "vector.insert" -> this::insert;
      case "get.active.lane.mask" -> this::laneMask;
      case "experimental.get.vector.length" ->
          a -> vectorLength(Site.count(machine, a[0], "the count"));
      case "experimental.cttz.elts" -> a -> unlessPoison(a[0], () -> leadingZeroLanes(a[0]));
      case "experimental.vector.compress" -> a -> unlessPoison(a[1], () -> compress(a));
      case "experimental.vector.extract.last.active" ->
          a -> unlessPoison(a[1], () -> lastActive(a));
      case "x86.sse2.pmovmskb.128",
          "x86.avx2.pmovmskb",
          "x86.sse.movmsk.ps",
          "x86.sse2.movmsk.pd",
          "x86.avx.movmsk.ps.256",
          "x86.avx.movmsk.pd.256" ->
          site.call().argumentCount() == 1
                  && site.type(0) instanceof VectorType
                  && site.result().equals(Type.I32)
              ? a -> signBits((Object[]) a[0])
              : null;
      case String name when name.startsWith("vector.interleave") ->
          a -> vector(lane -> lane(a[lane % a.length], lane / a.length));
      case String name when name.startsWith("vector.deinterleave") ->
          a -> deinterleave((Object[]) a[0]);
      default -> null;
    };
  }

  private int lanes() {
    return geometry.count(site.result());
  }

  private int resultWidth() {
    return geometry.bits(site.result().scalar());
  }

  private Object[] vector(IntFunction<Object> value) {
    Object[] lanes = new Object[lanes()];
    Arrays.setAll(lanes, value);
    return lanes;
  }

  private static Object lane(Object vector, long index) {
    return ((Object[]) vector)[(int) index];
  }

  private Object poison(String reason) {
    return geometry.poison(site.result(), machine.poison(reason));
  }

  private Object exactly(long value) {
    return WideInt.of(64, value).fitsUnsigned(resultWidth())
        ? Values.of(WideInt.of(resultWidth(), value))
        : poison(value + " does not fit in its type");
  }

  private Object splice(Object[] a, long start) {
    int lanes = lanes();
    return start < 0 || start > lanes
        ? poison("its offset is past the last lane")
        : vector(lane -> lane(a[start + lane < lanes ? 0 : 1], (start + lane) % lanes));
  }

  /** The first lane of a part of a vector, or -1 if the part does not fit. */
  private long startOf(Type part, int index, Type whole) {
    long start = site.immediate(index) * (part.isScalable() ? geometry.vscale() : 1);
    return start >= 0 && start <= geometry.count(whole) - geometry.count(part) ? start : -1;
  }

  private Object extract(Object[] a) {
    long start = startOf(site.result(), 1, site.type(0));
    return start < 0
        ? poison("its index is past the last lane")
        : vector(lane -> lane(a[0], start + lane));
  }

  private Object insert(Object[] a) {
    long start = startOf(site.type(1), 2, site.result());
    long end = start + geometry.count(site.type(1));
    return start < 0
        ? poison("its index is past the last lane")
        : vector(lane -> lane >= start && lane < end ? lane(a[1], lane - start) : lane(a[0], lane));
  }

  /**
   * {@code base + lane < limit} without wrapping is {@code lane < limit - base} with saturation.
   */
  private Object laneMask(Object[] a) {
    Type type = site.type(0);
    int width = geometry.bits(type);
    Object left =
        Lifting.scalar(machine, new IntegerLanes.Binary(IntBinaryOp.USUB_SAT, type), a[1], a[0]);
    LaneOp below = new IntComparison(IntPredicate.ULT, Flags.NONE, type);
    return vector(
        lane ->
            Lifting.scalar(
                machine,
                below,
                Values.of(
                    WideInt.of(64, lane).fitsUnsigned(width)
                        ? WideInt.of(width, lane)
                        : WideInt.allOnes(width)),
                left));
  }

  private Object vectorLength(long count) {
    long lanes = site.immediate(1) * (site.immediate(2) != 0 ? geometry.vscale() : 1);
    return exactly(count < 0 ? lanes : Math.min(count, lanes));
  }

  /** These are pure, so an undefined lane of their input is frozen rather than a fault. */
  private Object unlessPoison(Object vector, Supplier<Object> value) {
    for (Object lane : (Object[]) vector) {
      if (lane instanceof Poison poison) {
        return geometry.poison(site.result(), poison);
      }
      if (lane instanceof Uncertain) {
        machine.choices().follow();
      }
    }
    return value.get();
  }

  private static BitSet nonZero(Object vector) {
    BitSet set = new BitSet();
    Object[] lanes = (Object[]) vector;
    for (int lane = 0; lane < lanes.length; lane++) {
      Object plain = Uncertain.valueOf(lanes[lane]);
      set.set(lane, plain instanceof WideInt wide ? !wide.isZero() : (Long) plain != 0);
    }
    return set;
  }

  private Object leadingZeroLanes(Object vector) {
    int first = nonZero(vector).nextSetBit(0);
    return first >= 0
        ? exactly(first)
        : site.immediate(1) != 0
            ? poison("every lane is zero")
            : exactly(((Object[]) vector).length);
  }

  private Object compress(Object[] a) {
    int[] selected = nonZero(a[1]).stream().toArray();
    return vector(lane -> lane < selected.length ? lane(a[0], selected[lane]) : lane(a[2], lane));
  }

  private static Object lastActive(Object[] a) {
    int last = nonZero(a[1]).length() - 1;
    return last < 0 ? a[2] : lane(a[0], last);
  }

  private Object signBits(Object[] lanes) {
    int width = geometry.bits(site.type(0).scalar());
    Object[] bits = new Object[Integer.SIZE];
    Arrays.setAll(
        bits,
        lane ->
            lane < lanes.length
                ? BitFields.extract(lanes[lane], width, width - 1, 1)
                : (Object) 0L);
    return BitFields.join(bits, 1);
  }

  private Object deinterleave(Object[] source) {
    int factor = lanes();
    return vector(
        field ->
            IntStream.range(0, source.length / factor)
                .mapToObj(lane -> source[lane * factor + field])
                .toArray());
  }
}
