package dev.assay.transform.vector;

import dev.assay.analysis.Address;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Sorts the loads or stores of a block into runs of neighbours in memory. */
final class AccessRuns<T extends MemoryAccess> {
  private record Region(Address address, Type type) {}

  private record Slot(Region region, long offset) {}

  private record Place<T>(List<T> run, int index) {}

  private final Scope scope;
  private final List<List<T>> runs = new ArrayList<>();
  private final Map<Slot, Place<T>> places = new HashMap<>();

  AccessRuns(BasicBlock block, Class<T> kind, Scope scope) {
    this.scope = scope;
    Map<Region, TreeMap<Long, T>> open = new LinkedHashMap<>();
    for (Instruction instruction : block) {
      if (kind.isInstance(instruction) && scope.isPackable(kind.cast(instruction))) {
        T access = kind.cast(instruction);
        Slot slot = slotOf(access);
        TreeMap<Long, T> seen = open.computeIfAbsent(slot.region(), _ -> new TreeMap<>());
        // A second store to an address ends the run of the first. Of two loads, either can fill a
        // gap.
        if (access instanceof Store && seen.containsKey(slot.offset())) {
          close(slot.region(), runAround(slot, seen));
        }
        seen.putIfAbsent(slot.offset(), access);
      }
    }
    open.forEach(this::close);
  }

  /** The runs of two or more, each by rising address. */
  List<List<T>> runs() {
    return Lists.filter(runs, run -> run.size() > 1);
  }

  /**
   * Runs that hold some accesses of one region between them. They may include other accesses of the
   * block, but no byte that it does not touch: that might belong to a {@code noalias} pointer.
   */
  List<List<T>> cover(List<T> wanted, int lanes, Predicate<Tactic> uses) {
    NavigableMap<Long, T> byOffset = byOffset(wanted);
    if (byOffset.size() < 2) {
      return List.of();
    }
    Type type = wanted.getFirst().accessType();
    long size = scope.bytes(type);
    List<List<T>> exact = split(byOffset);
    int first = exact.getFirst().size();
    boolean fillsRegister =
        exact.size() == 1 && Integer.bitCount(first) == 1 && 2 * first >= scope.maxLanes(type);
    if (first == lanes || fillsRegister || uses.test(Tactic.EXACT_LOADS)) {
      return Lists.filter(exact, run -> isWorthLoading(run.size(), size, lanes));
    }
    long span =
        Math.clamp((byOffset.lastKey() - byOffset.firstKey()) / size, lanes - 1, Scope.MAX_LANES);
    int widest = (int) Math.min(2 * Long.highestOneBit(span), scope.maxLanes(type));
    List<List<T>> chunks = new ArrayList<>();
    Set<T> covered = new HashSet<>();
    for (T access : byOffset.values()) {
      Place<T> place = places.get(slotOf(access));
      if (place == null || covered.contains(access)) {
        continue;
      }
      int width = Math.min(widest, Integer.highestOneBit(place.run().size()));
      int start = Math.min(place.index() / width * width, place.run().size() - width);
      List<T> chunk = new ArrayList<>();
      for (int i = start; i < start + width; i++) {
        chunk.add(
            byOffset.getOrDefault(
                slotOf(access).offset() + (i - place.index()) * size, place.run().get(i)));
      }
      if (isWorthLoading(width, size, lanes) && Lists.allMatch(chunk, Instruction::isAttached)) {
        chunks.add(chunk);
        covered.addAll(chunk);
      }
    }
    return chunks;
  }

  /**
   * Registers that each hold several of some accesses, with poison between; empty if none would.
   */
  List<List<Value>> coverWithGaps(List<T> wanted) {
    Type type = wanted.getFirst().accessType();
    long size = scope.bytes(type);
    NavigableMap<Long, T> rest = byOffset(wanted);
    List<List<Value>> chunks = new ArrayList<>();
    boolean anyGap = false;
    while (!rest.isEmpty()) {
      List<Value> chunk = new ArrayList<>();
      long start = rest.firstKey();
      int used = 0;
      for (int lane = 0; lane < scope.maxLanes(type); lane++) {
        T access = rest.remove(start + lane * size);
        chunk.add(access == null ? Constants.poison(type) : access);
        used = access == null ? used : lane + 1;
      }
      chunk =
          List.copyOf(
              chunk.subList(
                  0, Math.min(chunk.size(), 2 * Integer.highestOneBit(Math.max(1, used - 1)))));
      if (used > 1 && scope.hasMaskedLoad(chunk)) {
        chunks.add(chunk);
        anyGap |= Lists.anyMatch(chunk, Constant.class::isInstance);
      }
    }
    return anyGap ? chunks : List.of();
  }

  private NavigableMap<Long, T> byOffset(List<T> accesses) {
    TreeMap<Long, T> sorted = new TreeMap<>();
    accesses.stream()
        .filter(scope::isPackable)
        .forEach(access -> sorted.putIfAbsent(slotOf(access).offset(), access));
    return sorted;
  }

  /** Less than a word reaches a vector register only by way of an integer one. */
  private static boolean isWorthLoading(int count, long size, int lanes) {
    return count > 1 && (count * size >= Integer.BYTES || 2 * count >= lanes);
  }

  private Slot slotOf(T access) {
    Address address = scope.aliasing().addressOf(access.pointer());
    return new Slot(new Region(address.withoutOffset(), access.accessType()), address.offset());
  }

  private SortedMap<Long, T> runAround(Slot slot, NavigableMap<Long, T> seen) {
    long size = scope.bytes(slot.region().type());
    long first = slot.offset();
    long last = slot.offset();
    while (first - size < first && seen.containsKey(first - size)) {
      first -= size;
    }
    while (last + size > last && seen.containsKey(last + size)) {
      last += size;
    }
    return seen.subMap(first, true, last, true);
  }

  private void close(Region region, SortedMap<Long, T> accesses) {
    for (List<T> run : split(accesses)) {
      runs.add(run);
      for (int i = 0; i < run.size(); i++) {
        places.put(new Slot(region, slotOf(run.get(i)).offset()), new Place<>(run, i));
      }
    }
    accesses.clear();
  }

  private List<List<T>> split(SortedMap<Long, T> accesses) {
    List<List<T>> found = new ArrayList<>();
    long expected = 0;
    for (var access : accesses.entrySet()) {
      if (found.isEmpty() || access.getKey() != expected) {
        found.add(new ArrayList<>());
      }
      found.getLast().add(access.getValue());
      expected = access.getKey() + scope.bytes(access.getValue().accessType());
    }
    return found;
  }
}
