package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.Attachments;
import dev.assay.ir.CallSite;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.Fence;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.runtime.AccessMonitor;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes how one run accesses the memory that other threads can reach, so that a target can be held
 * to its source's atomics. Only one thread runs, so this compares what is promised to the others:
 * how strongly each byte is accessed, and on which side of an acquire or a release the plain
 * accesses lie. An access that is gone altogether is not held against the target.
 */
final class OrderingAudit implements AccessMonitor {
  private static final int MAX_OBJECT_BYTES = 1 << 16;

  /** The orderings of one direction. A read synchronises by acquiring, and a write by releasing. */
  private enum Strength {
    PLAIN,
    UNORDERED,
    MONOTONIC,
    SYNCHRONISING,
    SEQ_CST;

    static Strength of(AtomicOrdering ordering, String scope, boolean write) {
      Strength strength =
          switch (ordering) {
            case NOT_ATOMIC -> PLAIN;
            case UNORDERED -> UNORDERED;
            case MONOTONIC -> MONOTONIC;
            case ACQUIRE -> write ? MONOTONIC : SYNCHRONISING;
            case RELEASE -> write ? SYNCHRONISING : MONOTONIC;
            case ACQ_REL -> SYNCHRONISING;
            case SEQ_CST -> SEQ_CST;
          };
      return scope.equals("singlethread") && strength.reaches(UNORDERED) ? UNORDERED : strength;
    }

    boolean reaches(Strength other) {
      return compareTo(other) >= 0;
    }

    String describe(boolean write) {
      return switch (this) {
        case PLAIN -> "not atomic";
        case UNORDERED -> "unordered or single-threaded";
        case MONOTONIC -> "monotonic";
        case SYNCHRONISING -> write ? "a release" : "an acquire";
        case SEQ_CST -> "seq_cst";
      };
    }
  }

  /** What has happened to one byte. */
  private static final class Use {
    final EnumSet<Strength> reads = EnumSet.noneOf(Strength.class);
    final EnumSet<Strength> writes = EnumSet.noneOf(Strength.class);

    /** A call may stand for accesses of any kind. */
    boolean byCall;

    boolean readBeforeAcquire;
    boolean readAfterAcquire;
    int releasesBeforeLastWrite = -1;

    EnumSet<Strength> in(boolean write) {
      return write ? writes : reads;
    }
  }

  private final Run run;
  private final Map<Allocation, @Nullable Use[]> uses = new LinkedHashMap<>();
  private boolean acquired;
  private int releases;

  OrderingAudit(Run run) {
    this.run = run;
  }

  /** Whether the function has an instruction that this holds a target to. */
  static boolean concerns(Function source) {
    return source.instructions().stream()
        .anyMatch(
            each ->
                each instanceof Fence
                    || (each instanceof MemoryAccess access && access.isAtomic()));
  }

  @Override
  public void access(Pointer pointer, long size, boolean write) {
    Allocation object = pointer.object();
    Instruction current = run.machine().current();
    if (object.isConstant()
        || object.size() > MAX_OBJECT_BYTES
        || !run.regions().isAmbient(object)) {
      return;
    }
    MemoryAccess access = current instanceof MemoryAccess direct ? direct : null;
    boolean updates = access instanceof AtomicRmw || access instanceof CompareExchange;
    boolean reads = !write || updates;
    boolean binding = !(run.isSource() && access instanceof Load load && isFree(load));
    boolean releasing =
        write && access != null && strengthOf(access, true).reaches(Strength.SYNCHRONISING);
    @Nullable Use[] bytes = uses.computeIfAbsent(object, _ -> new Use[object.size()]);
    for (int i = (int) pointer.offset(); i < pointer.offset() + size; i++) {
      Use use = Objects.requireNonNullElseGet(bytes[i], Use::new);
      bytes[i] = use;
      use.byCall |= access == null;
      if (access != null && reads) {
        use.readBeforeAcquire |= !acquired;
        use.readAfterAcquire |= acquired && binding;
      }
      if (access != null && reads && binding) {
        use.reads.add(strengthOf(access, false));
      }
      if (access != null && write) {
        use.writes.add(strengthOf(access, true));
        use.releasesBeforeLastWrite = releases;
      }
    }
    releases += releasing ? 1 : 0;
    acquired |=
        reads && access != null && strengthOf(access, false).reaches(Strength.SYNCHRONISING);
  }

  /** For a target's audit, with the blocks that each function ran. */
  @Nullable Difference against(OrderingAudit source, long[] sourceCounts, long[] targetCounts) {
    // A new fence can do the work of an access's own ordering.
    boolean newFences =
        fences(run.function()).count() > fences(source.run.function()).count()
            || callsDefinition(run.function());
    for (Map.Entry<Allocation, @Nullable Use[]> entry : source.uses.entrySet()) {
      @Nullable Use[] others = uses.get(run.regions().counterpart(entry.getKey()));
      for (int i = 0; others != null && i < Math.min(others.length, entry.getValue().length); i++) {
        Use before = entry.getValue()[i];
        Use after = others[i];
        if (before != null && after != null && !before.byCall && !after.byCall) {
          String place = Descriptions.pointer(new Pointer(entry.getKey(), i));
          Difference difference = weakening(place, before, after, newFences);
          difference =
              difference != null || newFences ? difference : crossing(place, source, before, after);
          if (difference != null) {
            return difference;
          }
        }
      }
    }
    return lostFence(source, sourceCounts, targetCounts);
  }

  private static @Nullable Difference weakening(
      String place, Use before, Use after, boolean newFences) {
    for (boolean write : List.of(true, false)) {
      if (before.in(write).isEmpty() || after.in(write).isEmpty()) {
        continue;
      }
      // A relaxed access may be merged into a weaker one of the same place.
      Strength strongest = Collections.max(before.in(write));
      Strength needed =
          !strongest.reaches(Strength.SYNCHRONISING)
              ? Collections.min(before.in(write))
              : newFences ? Strength.MONOTONIC : strongest;
      Strength found = Collections.max(after.in(write));
      if (!found.reaches(needed)) {
        return new Difference(
            Difference.Kind.ORDERING,
            (write ? "the write to " : "the read of ") + place,
            needed.describe(write),
            found.describe(write));
      }
    }
    return null;
  }

  /** Accesses may move in between an acquire and a release, but never out. */
  private @Nullable Difference crossing(String place, OrderingAudit source, Use before, Use after) {
    if (!before.writes.isEmpty()
        && before.releasesBeforeLastWrite < source.releases
        && releases > 0
        && after.releasesBeforeLastWrite == releases
        && !Collections.max(after.writes).reaches(Strength.SYNCHRONISING)) {
      return new Difference(
          Difference.Kind.ORDERING, "the write to " + place, "before the last release", "after it");
    }
    if (before.writes.isEmpty()
        && !before.readBeforeAcquire
        && before.readAfterAcquire
        && acquired
        && after.readBeforeAcquire
        && !after.readAfterAcquire
        && !Collections.max(after.reads).reaches(Strength.SYNCHRONISING)) {
      return new Difference(
          Difference.Kind.ORDERING, "the read of " + place, "after the first acquire", "before it");
    }
    return null;
  }

  /** Fences may be merged, so only the strongest in each direction has to remain. */
  private @Nullable Difference lostFence(
      OrderingAudit source, long[] sourceCounts, long[] targetCounts) {
    if (!(source.run.outcome() instanceof Outcome.Returned)
        || sourceCounts.length == 0
        || callsDefinition(run.function())) {
      return null;
    }
    for (boolean write : List.of(true, false)) {
      Strength needed = strongestFence(source.run.function(), sourceCounts, write);
      Strength found = strongestFence(run.function(), targetCounts, write);
      if (needed.reaches(Strength.SYNCHRONISING)
          && !found.reaches(needed)
          && source.strongestAccess(write).reaches(strongestAccess(write))) {
        return new Difference(
            Difference.Kind.ORDERING,
            "the strongest fence",
            needed.describe(write),
            found.reaches(Strength.SYNCHRONISING) ? found.describe(write) : "none of that kind");
      }
    }
    return null;
  }

  private Strength strongestAccess(boolean write) {
    return uses.values().stream()
        .flatMap(Stream::of)
        .filter(Objects::nonNull)
        .flatMap(use -> use.in(write).stream())
        .max(Comparator.naturalOrder())
        .orElse(Strength.PLAIN);
  }

  private static Strength strongestFence(Function function, long[] counts, boolean write) {
    return fences(function)
        .filter(fence -> counts[fence.block().id()] > 0)
        .map(fence -> Strength.of(fence.ordering(), fence.syncScope(), write))
        .max(Comparator.naturalOrder())
        .orElse(Strength.PLAIN);
  }

  private static Stream<Fence> fences(Function function) {
    return function.instructions().stream().filter(Fence.class::isInstance).map(Fence.class::cast);
  }

  private static boolean callsDefinition(Function function) {
    return function.instructions().stream()
        .anyMatch(
            each ->
                each instanceof CallSite call
                    && !(call.callee() instanceof Function callee && callee.isDeclaration()));
  }

  /** Whether the load may be dropped, or moved anywhere. */
  private static boolean isFree(Load load) {
    return !strengthOf(load, false).reaches(Strength.SYNCHRONISING)
        && (!load.hasUses() || load.metadata().has(Attachments.INVARIANT_LOAD));
  }

  private static Strength strengthOf(MemoryAccess access, boolean write) {
    Strength usual = Strength.of(access.ordering(), access.access().syncScope(), write);
    return access instanceof CompareExchange exchange && !write
        ? Collections.max(
            List.of(
                usual, Strength.of(exchange.failureOrdering(), access.access().syncScope(), false)))
        : usual;
  }
}
