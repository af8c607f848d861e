package dev.assay.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.assay.ir.DataLayout;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides where to cut a stack slot, and what type each part gets.
 *
 * <p>Every write covers whole parts, or whole lanes of a vector. So a value is never merged into a
 * wider integer, where poison in the old bits would spread to the new ones.
 */
final class Partitioner {
  private static final int MAX_INTEGER_BYTES = 16;

  private final List<Slice> slices;
  private final DataLayout layout;
  private final TreeSet<Long> cuts = new TreeSet<>();

  /** The parts that are settled first, by where they begin: vectors, and what stays in memory. */
  private final TreeMap<Long, Partition> settled = new TreeMap<>();

  private Partitioner(List<Slice> slices, DataLayout layout) {
    this.slices = slices;
    this.layout = layout;
  }

  /** The parts that something reads, in order. */
  static List<Partition> partition(List<Slice> slices, DataLayout layout) {
    List<Slice> sorted =
        slices.stream()
            .filter(slice -> slice.size() > 0)
            .sorted(Comparator.comparingLong(Slice::begin))
            .toList();
    return new Partitioner(sorted, layout).run();
  }

  private List<Partition> run() {
    List<Slice> copies = Lists.filter(slices, Partitioner::isCuttableTransfer);
    TreeSet<Long> copyEnds = new TreeSet<>();
    copies.forEach(copy -> copyEnds.addAll(List.of(copy.begin(), copy.end())));
    cuts.addAll(copyEnds);
    for (List<Slice> cluster : clusters()) {
      cutCluster(cluster, copies, copyEnds);
    }
    settled.values().forEach(part -> cuts.subSet(part.begin(), false, part.end(), false).clear());
    List<Partition> parts = new ArrayList<>();
    List<Slice> active = new ArrayList<>();
    int next = 0;
    for (long begin : cuts) {
      Long end = cuts.higher(begin);
      active.removeIf(slice -> slice.end() <= begin);
      while (end != null && next < slices.size() && slices.get(next).begin() < end) {
        active.add(slices.get(next++));
      }
      if (end != null && Lists.anyMatch(active, slice -> !slice.writes() || slice.whole())) {
        append(
            parts,
            settled.containsKey(begin)
                ? settled.get(begin)
                : new Partition(begin, end, typeFor(begin, end, active)));
      }
    }
    return parts;
  }

  /** Neighbours that both stay in memory stay together, so that a copy of them stays one copy. */
  private static void append(List<Partition> parts, Partition part) {
    boolean joins = part.staysInMemory() && !parts.isEmpty() && parts.getLast().staysInMemory();
    parts.add(joins ? new Partition(parts.removeLast().begin(), part.end(), null) : part);
  }

  private static boolean isCuttableTransfer(Slice slice) {
    return slice.type() == null && !slice.whole();
  }

  /** The loads and stores, in groups that overlap. */
  private List<List<Slice>> clusters() {
    List<List<Slice>> clusters = new ArrayList<>();
    long end = 0;
    for (Slice slice : slices) {
      if (!isCuttableTransfer(slice)) {
        if (slice.begin() >= end) {
          clusters.add(new ArrayList<>());
        }
        clusters.getLast().add(slice);
        end = Math.max(end, slice.end());
      }
    }
    return clusters;
  }

  private void cutCluster(List<Slice> cluster, List<Slice> copies, NavigableSet<Long> copyEnds) {
    long begin = cluster.getFirst().begin();
    long end = cluster.stream().mapToLong(Slice::end).max().orElseThrow();
    boolean copiedInPart = !copyEnds.subSet(begin, false, end, false).isEmpty();
    cuts.addAll(List.of(begin, end));
    if (Lists.anyMatch(cluster, Slice::whole)) {
      settled.put(begin, new Partition(begin, end, null));
    } else if (Lists.allMatch(
            cluster,
            slice ->
                slice.size() == end - begin
                    && Objects.equals(slice.type(), cluster.getFirst().type()))
        && !copiedInPart
        && !isScalar(cluster.getFirst().type())) {
      // Of a type such as i1, a copy moves bits that a load does not.
      boolean copied = Lists.anyMatch(copies, copy -> copy.begin() < end && begin < copy.end());
      Type type = requireNonNull(cluster.getFirst().type());
      settled.put(begin, new Partition(begin, end, copied && !isByteVector(type) ? null : type));
    } else if (!Lists.allMatch(cluster, slice -> isScalar(slice.type()))) {
      settled.put(
          begin, new Partition(begin, end, copiedInPart ? null : vectorFor(cluster, begin, end)));
    } else {
      cutScalars(
          cluster,
          Lists.anyMatch(
              copies, copy -> copy.copiesIn() && copy.begin() < end && begin < copy.end()),
          begin,
          end);
    }
  }

  /** A load of part of what was stored as one value is a shift, and needs no cut. */
  private void cutScalars(List<Slice> cluster, boolean copiedIn, long begin, long end) {
    boolean storedWhole =
        !copiedIn
            && Lists.anyMatch(cluster, slice -> slice.writes() && slice.size() == end - begin);
    for (Slice slice : cluster) {
      if (slice.writes() || !storedWhole || slice.type() instanceof PointerType) {
        cuts.addAll(List.of(slice.begin(), slice.end()));
      }
    }
    List<Slice> pointers = Lists.filter(cluster, slice -> slice.type() instanceof PointerType);
    if (Lists.anyMatch(
        pointers,
        slice ->
            !Objects.equals(slice.type(), pointers.getFirst().type())
                || !cuts.subSet(slice.begin(), false, slice.end(), false).isEmpty())) {
      settled.put(begin, new Partition(begin, end, null));
    }
  }

  /**
   * The vector with the narrowest lanes, if every access is of whole lanes of it; otherwise null.
   */
  private @Nullable Type vectorFor(List<Slice> cluster, long begin, long end) {
    VectorType best = null;
    for (Slice slice : cluster) {
      if (slice.type() instanceof VectorType vector
          && slice.size() == end - begin
          && (best == null || vector.length() > best.length())) {
        best = vector;
      }
    }
    if (best == null || !isByteVector(best)) {
      return null;
    }
    long lane = layout.storeSize(best.element());
    for (Slice slice : cluster) {
      Type type = requireNonNull(slice.type());
      boolean converts =
          type.scalar().equals(best.element())
              || (isScalar(type.scalar())
                  && !type.isPointerOrPointerVector()
                  && !best.isPointerOrPointerVector());
      if (!converts
          || (slice.begin() - begin) % lane != 0
          || layout.storeSize(type.scalar()) % lane != 0) {
        return null;
      }
    }
    return best;
  }

  private @Nullable Type typeFor(long begin, long end, List<Slice> active) {
    long size = end - begin;
    List<Type> exact =
        active.stream()
            .filter(slice -> slice.begin() == begin && slice.end() == end)
            .map(Slice::type)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    for (Type type : exact) {
      if (type instanceof PointerType || exact.size() == 1) {
        return type;
      }
    }
    if (Lists.anyMatch(active, slice -> slice.type() != null)) {
      return new IntType((int) (8 * size));
    }
    if (Lists.noneMatch(active, Slice::copiesIn) || size == 1) {
      return size <= MAX_INTEGER_BYTES ? new IntType((int) (8 * size)) : null;
    }
    // Bytes that only pass through must keep their poison apart, and might be a pointer if longer.
    return (size == 2 || size == 4) && 8 * size < layout.pointerBits(0)
        ? new VectorType(Type.I8, (int) size)
        : null;
  }

  /** Whether a type can be converted to an integer that fills its bytes, and back. */
  private boolean isScalar(@Nullable Type type) {
    return (type instanceof IntType integer && integer.bits() % 8 == 0)
        || (type instanceof FloatType number && number.format().isSupported())
        || (type instanceof PointerType pointer && !layout.isNonIntegral(pointer.addressSpace()));
  }

  private boolean isByteVector(Type type) {
    return type instanceof VectorType vector && isScalar(vector.element());
  }
}
