package dev.assay.validate.run;

import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares an event of the source with the arguments and memory of one that is to repeat it. */
final class EventMatch {
  private final Run run;
  private final Event event;
  private final List<Object> arguments;
  private final @Nullable CalleePromises callee;
  private Refinement pairs;

  /** {@code arguments} may be fewer than the event's. */
  EventMatch(Run run, Event event, List<Object> arguments) {
    this.run = run;
    this.event = event;
    this.arguments = arguments;
    this.callee = event.reply() == null ? null : event.reply().promises();
    this.pairs = newRefinement();
  }

  /** Which object stands for which, once {@link #difference} has found none. */
  Refinement pairs() {
    return pairs;
  }

  @Nullable Difference difference() {
    Difference difference = compare(false);
    if (difference != null && IntStream.range(0, arguments.size()).anyMatch(this::isOnlyLent)) {
      pairs = newRefinement();
      difference = compare(true) == null ? null : difference;
    }
    return difference == null ? null : difference.at(event.title());
  }

  /**
   * With {@code copies}, any object of the same content may stand for a local that is only lent.
   */
  private @Nullable Difference compare(boolean copies) {
    Set<Allocation> copied = new HashSet<>();
    Set<Allocation> read = new HashSet<>();
    for (int i = 0; i < arguments.size(); i++) {
      Object expected = event.arguments().get(i);
      Type byValue = callee == null ? null : callee.parameter(i).byValueType();
      Difference difference;
      if (expected instanceof Pointer from
          && arguments.get(i) instanceof Pointer to
          && (byValue != null || (copies && isOnlyLent(i) && holdsAll(to, from)))) {
        copied.add(from.object());
        difference =
            byValue != null
                ? pairs.ofCopy(from, to, run.machine().geometry().allocSize(byValue))
                : pairs.ofCopy(
                    from.object().start(), to.plus(-from.offset()), from.object().size());
      } else {
        if (expected instanceof Pointer from && callee != null && callee.reads(i)) {
          read.add(from.object());
        }
        difference =
            pairs.ofValue("argument " + (i + 1), event.types().get(i), expected, arguments.get(i));
      }
      if (difference != null) {
        return difference;
      }
    }
    copied.removeIf(object -> read.contains(object) || event.memory().reachesUnaided(object));
    return pairs.ofMemory(copied);
  }

  private boolean isOnlyLent(int index) {
    return callee != null
        && callee.onlyLooksAt(index)
        && event.arguments().get(index) instanceof Pointer pointer
        && pointer.object().hasChosenAddress();
  }

  private static boolean holdsAll(Pointer copy, Pointer original) {
    long start = copy.offset() - original.offset();
    return !copy.object().isDead()
        && start >= 0
        && start + original.object().size() <= copy.object().size();
  }

  private Refinement newRefinement() {
    return new Refinement(run, event.memory(), run.trace().pairings());
  }
}
