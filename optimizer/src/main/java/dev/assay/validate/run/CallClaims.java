package dev.assay.validate.run;

import dev.assay.analysis.Origins;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.ByteRange;
import dev.assay.ir.CallSite;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.ir.Value;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Tag;
import dev.assay.validate.run.Event.Reply;
import dev.assay.validate.run.Event.Rewrite;
import dev.assay.validate.run.Observation.Seen;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a target's calls of unknown code to what the source left the callee free to do. The callee
 * is the same, so a call or its caller may claim no more of it than was known.
 */
final class CallClaims {
  /** A pointer of the target's that the callee may still use after the call. */
  private record Kept(Pointer pointer, int argument, Event call) {}

  private final Run run;
  private final List<Kept> kept = new ArrayList<>();

  /** The first that was found. The run goes on, so that a reproducer has all its calls. */
  private @Nullable Difference breach;

  CallClaims(Run run) {
    this.run = run;
  }

  /**
   * For a call that repeats the event with these arguments.
   *
   * @param ordered false if the call may have moved past the end of an escaped object
   */
  void check(
      CalleePromises promises, Object[] arguments, Event event, Refinement pairs, boolean ordered) {
    Reply reply = Objects.requireNonNull(event.reply());
    Difference difference = promises.passingAgainst(reply.promises());
    if (difference == null && Placement.concerns(event.memory())) {
      difference = placement(promises, event, pairs, ordered);
    }
    if (difference != null && breach == null) {
      breach = difference.at(event.title());
    }
    checkDeeds(promises, event);
    CallSite site = reply.promises().call().site();
    // Deeper down, a caller on the way may have promised what the target claims.
    if (site != null && site.instruction().function().equals(run.sourceFunction())) {
      checkCall(promises, event);
      for (int i = 0; i < arguments.length; i++) {
        // A tag shows that the source has made promises about the pointer too.
        if (event.arguments().get(i) instanceof Pointer original
            && original.tag() == null
            && event.memory().of(original.object()) != null
            && arguments[i] instanceof Pointer pointer
            && reply.promises().parameter(i).byValueType() == null) {
          checkPointer(promises, event, i, pointer);
        }
      }
    }
  }

  /** Once the target has ended: the first claim that does not hold, if any. */
  @Nullable Difference breach() {
    for (Kept one : kept) {
      if (Tag.isRevoked(one.pointer, true)) {
        forbids(one.call, "keep argument " + (one.argument + 1));
      }
    }
    return breach;
  }

  /** A callee is free to do something, which the target's attributes say that it does not. */
  static Difference forbidden(Event call, String deed) {
    return new Difference(
        Difference.Kind.UNDEFINED_BEHAVIOUR,
        call.title().toString(),
        "free to " + deed,
        "promised not to");
  }

  private void forbids(Event call, String deed) {
    breach = breach != null ? breach : forbidden(call, deed);
  }

  /** Whether {@code nofree} forbids the call to free, through this argument, an input object. */
  static boolean forbidsFree(Run run, CallSite site, int argument) {
    return run.function().has(AttributeKind.NOFREE)
        || site.has(AttributeKind.NOFREE)
        || site.argumentAttributes(argument).has(AttributeKind.NOFREE)
        || (Origins.soleObjectOf(site.argument(argument)) instanceof Argument passedOn
            && passedOn.attributes().has(AttributeKind.NOFREE));
  }

  private @Nullable Difference placement(
      CalleePromises promises, Event event, Refinement pairs, boolean ordered) {
    Reply reply = Objects.requireNonNull(event.reply());
    Predicate<Region> written =
        region -> reply.rewrites().stream().anyMatch(rewrite -> rewrite.region().equals(region));
    Predicate<Seen> used =
        seen ->
            seen.escaped()
                ? ordered
                : (seen.image() != null || written.test(seen.region()))
                    && !isOnlyCopied(event, seen.region().object());
    Placement placement = new Placement(run, event.memory(), pairs, used);
    Difference difference = placement.difference(written);
    // What keeps the callee from the other object may show only in the source's later accesses.
    return difference == null && promises.mayRoam() && reply.ending() == Event.Ending.RETURNS
        ? placement.inAmbientMemory(written, reply.upheaves())
        : difference;
  }

  private static boolean isOnlyCopied(Event event, Allocation object) {
    CalleePromises promises = Objects.requireNonNull(event.reply()).promises();
    return positionsOf(event, object).allMatch(i -> promises.parameter(i).byValueType() != null);
  }

  private static IntStream positionsOf(Event event, Allocation object) {
    List<Object> arguments = event.arguments();
    return IntStream.range(0, arguments.size())
        .filter(i -> arguments.get(i) instanceof Pointer pointer && pointer.object() == object);
  }

  private void checkDeeds(CalleePromises promises, Event event) {
    Reply reply = Objects.requireNonNull(event.reply());
    CallSite site = promises.call().site();
    for (Rewrite rewrite : reply.rewrites()) {
      int index = rewrite.argument();
      if (index >= 0 && !promises.writes(index)) {
        forbids(event, "write through argument " + (index + 1));
      }
      if (index >= 0
          && site != null
          && reply.freed() != null
          && reply.freed().equals(rewrite.region().input())
          && forbidsFree(run, site, index)) {
        forbids(event, "free argument " + (index + 1));
      }
    }
  }

  private void checkCall(CalleePromises promises, Event event) {
    Reply reply = Objects.requireNonNull(event.reply());
    MemoryEffects open = reply.effects().with(Location.ARGMEM, Mode.NONE);
    MemoryEffects claimed = promises.effectsWithin(run.function());
    for (Location location : List.of(Location.OTHER, Location.INACCESSIBLEMEM)) {
      if (open.intersect(claimed).at(location) != open.at(location)) {
        forbids(event, "use memory that it is not given");
      }
    }
    for (Restraint restraint : List.of(Restraint.NOFREE, Restraint.NOSYNC)) {
      if (promises.has(restraint.attribute())
          && restraint.isOpenTo(reply.promises(), reply.effects())
          && !restraint.isKeptBy(run.sourceFunction())) {
        forbids(event, restraint.deed());
      }
    }
    if (promises.result().exclusive() && !reply.promises().result().exclusive()) {
      forbids(event, "return an object that is already in use");
    }
  }

  private void checkPointer(CalleePromises promises, Event event, int index, Pointer pointer) {
    Reply reply = Objects.requireNonNull(event.reply());
    CalleePromises known = reply.promises();
    String name = "argument " + (index + 1);
    // A local may have given way to the result slot, whose attributes do not bind the callee: the
    // old content is as good as none, and a pointer that is kept would dangle in the source.
    boolean local = ((Pointer) event.arguments().get(index)).object().hasChosenAddress();
    if (known.reads(index)
        && !(promises.reads(index) && (local || callerLetsRead(promises, index)))) {
      forbids(event, "read through " + name);
    }
    if (known.reads(index)
        && promises.isTail()
        && !known.isTail()
        && originOf(promises, index) instanceof Alloca) {
      forbids(event, "read its caller's stack through " + name);
    }
    if (!promises.parameter(index).initializes().stream()
        .allMatch(range -> isInitialized(range, known.parameter(index)))) {
      forbids(event, "leave bytes of " + name + " unwritten");
    }
    if (known.keeps(index) && reply.effects().at(Location.OTHER).writes()) {
      if (!promises.keeps(index)) {
        forbids(event, "keep " + name);
      }
      if (pointer.tag() != null && !local) {
        kept.add(new Kept(pointer, index, event));
      }
    }
    if (promises.parameter(index).has(AttributeKind.NOALIAS)
        && !known.parameter(index).has(AttributeKind.NOALIAS)
        && known.reads(index)
        && isWrittenOtherwise(event, index)) {
      forbids(event, "write what " + name + " points to through another pointer");
    }
  }

  private static boolean isInitialized(ByteRange range, AttributeSet known) {
    return known.initializes().stream()
        .anyMatch(outer -> outer.start() <= range.start() && range.end() <= outer.end());
  }

  private boolean callerLetsRead(CalleePromises promises, int index) {
    return !(originOf(promises, index) instanceof Argument passedOn
            && passedOn.function().equals(run.function())
            && passedOn.attributes().byValueType() == null)
        || (passedOn.attributes().pointeeAccess().reads()
            && run.function().attributes().function().memory().at(Location.ARGMEM).reads());
  }

  private static @Nullable Value originOf(CalleePromises promises, int argument) {
    CallSite site = promises.call().site();
    return site == null ? null : Origins.soleObjectOf(site.argument(argument));
  }

  private boolean isWrittenOtherwise(Event event, int index) {
    Reply reply = Objects.requireNonNull(event.reply());
    Allocation object = ((Pointer) event.arguments().get(index)).object();
    return (reply.upheaves() && run.regions().isAmbient(object) && !object.isConstant())
        || reply.rewrites().stream()
            .anyMatch(
                rewrite ->
                    rewrite.region().object() == object
                        && rewrite.argument() >= 0
                        && rewrite.argument() != index);
  }
}
