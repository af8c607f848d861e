package dev.assay.validate.run;

import dev.assay.ir.Alloca;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.validate.run.Difference.Kind;
import dev.assay.validate.run.Observation.Seen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks where a target keeps the stack and heap objects that its source shows to an observer. An
 * optimizer may put one inside another object, but the observer must be unable to tell: the place
 * is as alive, large and aligned as the object was, and is shared with nothing else in use.
 */
final class Placement {
  /** An object of the source, and where it starts in the target. */
  private record Placed(Seen seen, Pointer start) {
    Allocation original() {
      return seen.region().object();
    }

    long end() {
      return start.offset() + original().size();
    }

    boolean isLocal() {
      return original().hasChosenAddress();
    }

    boolean overlaps(Placed other) {
      return Math.max(start.offset(), other.start.offset()) < Math.min(end(), other.end());
    }
  }

  private final Observation observation;
  private final Regions regions;
  private final List<Placed> placed = new ArrayList<>();

  /** {@code counted} picks the objects that the observer uses. */
  Placement(Run target, Observation observation, Refinement pairs, Predicate<Seen> counted) {
    this.observation = observation;
    this.regions = target.regions();
    for (Seen seen : observation.objects()) {
      Pointer start = counted.test(seen) ? pairs.placeOf(seen.region()) : null;
      if (start != null && seen.region().object().size() > 0) {
        placed.add(new Placed(seen, start));
      }
    }
  }

  /** Whether there is any object to check. */
  static boolean concerns(Observation observation) {
    for (Seen seen : observation.objects()) {
      if (seen.region().object().hasChosenAddress()) {
        return true;
      }
    }
    return false;
  }

  /** {@code written} tells the objects that the observer writes. */
  @Nullable Difference difference(Predicate<Region> written) {
    Map<Allocation, List<Placed>> neighbours = new HashMap<>();
    for (Placed one : placed) {
      Difference difference = one.isLocal() ? ofPlace(one) : null;
      if (difference != null) {
        return difference;
      }
      List<Placed> others = neighbours.computeIfAbsent(one.start.object(), _ -> new ArrayList<>());
      for (Placed other : others) {
        if (one.overlaps(other) && canTellApart(one, other, written)) {
          return new Difference(
              Kind.MEMORY,
              "the place of " + one.original() + " and " + other.original(),
              "apart",
              "shared");
        }
      }
      others.add(one);
    }
    return null;
  }

  /**
   * For a callee that also uses all ambient memory: finds a local that lies there although the
   * callee writes one of the two.
   */
  @Nullable Difference inAmbientMemory(Predicate<Region> written, boolean writesAmbient) {
    for (Placed one : placed) {
      Allocation host = one.start.object();
      if (one.isLocal()
          && regions.isAmbient(host)
          && !host.isConstant()
          && (writesAmbient
              || (written.test(one.seen.region()) && observation.seesUnlisted(host, regions)))) {
        return new Difference(
            Kind.MEMORY,
            "the place of " + one.original(),
            "its own",
            Descriptions.pointer(one.start) + ", which the callee also reaches by itself");
      }
    }
    return null;
  }

  private static boolean canTellApart(Placed one, Placed other, Predicate<Region> written) {
    return (one.isLocal() && other.isLocal() && one.seen.escaped() && other.seen.escaped())
        || ((one.isLocal() || other.isLocal())
            && (written.test(one.seen.region()) || written.test(other.seen.region())));
  }

  private static @Nullable Difference ofPlace(Placed local) {
    Allocation original = local.original();
    Allocation host = local.start.object();
    if (host.isDead()) {
      return new Difference(Kind.MEMORY, original.toString(), "alive", "dead");
    }
    // An input is only as large as the source has shown it to be.
    if (host.hasChosenAddress() && (local.start.offset() < 0 || local.end() > host.size())) {
      return new Difference(
          Kind.MEMORY,
          "the place of " + original,
          "large enough",
          "offset " + local.start.offset() + " of " + host);
    }
    long needed = original.origin() instanceof Alloca alloca ? alloca.alignment() : 1;
    long found = Long.lowestOneBit(local.start.address());
    return host.origin() instanceof Alloca && found < needed
        ? new Difference(Kind.MEMORY, "the alignment of " + original, "" + needed, "" + found)
        : null;
  }
}
