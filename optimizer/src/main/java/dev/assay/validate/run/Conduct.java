package dev.assay.validate.run;

import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import dev.assay.ir.Unreachable;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.Style;
import dev.assay.validate.run.Escapes.Escape;
import dev.assay.validate.run.Event.Ending;
import dev.assay.validate.run.Event.Reply;
import dev.assay.validate.run.Event.Rewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides, in the source's run, what an unknown callee reads and does, within what its attributes
 * allow.
 */
final class Conduct {
  private static final int WRITES_ARGUMENTS = 1;
  private static final int WRITES_ELSEWHERE = 2;
  private static final int UNWINDS = 4;
  private static final int STAYS = 8;
  private static final int RETURNS_ARGUMENT = 16;
  private static final int FREES = 32;

  private final Run run;
  private final Machine machine;
  private final Escapes escapes;

  Conduct(Run run, Escapes escapes) {
    this.run = run;
    this.escapes = escapes;
    this.machine = run.machine();
  }

  /**
   * What the callee can read. The monitors hear of it, so that a source that forbids it is
   * undefined.
   */
  Observation observe(CalleePromises promises, MemoryEffects effects, Object[] arguments) {
    Observation memory = new Observation(run, false);
    boolean roams = roams(promises) && effects.at(Location.OTHER).reads();
    for (int i = 0; i < arguments.length; i++) {
      memory.addPointees(
          arguments[i],
          promises.reads(i),
          promises.keeps(i) && effects.at(Location.OTHER).writes(),
          roams);
      if (arguments[i] instanceof Pointer pointer
          && promises.reads(i)
          && promises.parameter(i).byValueType() == null) {
        announceRead(pointer);
      }
    }
    if (roams) {
      memory.addAmbient();
      for (Escape escape : reachable(promises)) {
        memory.add(escape.region().object(), true, true, true);
        announceRead(escape.through());
      }
      if (machine.memory().hasMonitors()) {
        run.regions().all().stream()
            .map(Region::object)
            .filter(run.regions()::isAmbient)
            .forEach(object -> announceRead(object.start()));
      }
    }
    return memory;
  }

  /** {@code weary} says that the run has made so many calls that it should end here if it can. */
  Reply decide(
      CalleePromises promises,
      MemoryEffects effects,
      Object[] arguments,
      Observation memory,
      Event.Title title,
      long key,
      long epoch,
      boolean weary) {
    Style style = run.world().input().style();
    int conduct =
        run.world()
            .conduct(
                Keys.child(key, 0),
                title,
                random ->
                    (random.nextInt(4) > 0 ? WRITES_ARGUMENTS : 0)
                        | (style.ambient() && random.nextBoolean() ? WRITES_ELSEWHERE : 0)
                        | (random.nextInt(256) < style.oddCallees()
                            ? UNWINDS << random.nextInt(4)
                            : 0));
    Set<Region> lent = lentForReading(promises, arguments, memory);
    escapes.note(title, memory, arguments);
    List<Rewrite> rewrites = new ArrayList<>();
    int returned = promises.returnedArgument();
    for (int i = 0; i < arguments.length; i++) {
      Observation.Seen seen =
          arguments[i] instanceof Pointer pointer ? memory.of(pointer.object()) : null;
      if (seen != null
          && promises.writes(i)
          && ((conduct & WRITES_ARGUMENTS) != 0 || promises.mustWrite(i))
          && !seen.region().object().isConstant()) {
        rewrites.add(new Rewrite(seen.region(), i, ((Pointer) arguments[i]).offset()));
      }
      returned =
          returned < 0 && (conduct & RETURNS_ARGUMENT) != 0 && promises.mayReturn(i) ? i : returned;
    }
    boolean upheaves =
        (conduct & WRITES_ELSEWHERE) != 0
            && promises.mayRoam()
            && effects.at(Location.OTHER).writes();
    if (upheaves) {
      reachable(promises).stream()
          .map(Escape::region)
          .filter(region -> !region.object().isConstant() && !lent.contains(region))
          .forEach(region -> rewrites.add(new Rewrite(region, -1, 0)));
    }
    return new Reply(
        promises,
        effects,
        key,
        epoch,
        rewrites,
        upheaves,
        ending(promises, effects, weary ? STAYS : conduct),
        returned,
        (conduct & FREES) != 0 && (conduct & WRITES_ARGUMENTS) != 0 && mayFree(promises, effects)
            ? freeable(rewrites)
            : null);
  }

  /**
   * LLVM takes {@code dereferenceable} to hold for the whole of a function, so code from a front
   * end keeps its objects.
   */
  private boolean mayFree(CalleePromises promises, MemoryEffects effects) {
    CallSite site = promises.call().site();
    return run.world().terrain().isWild()
        && effects.at(Location.OTHER).writes()
        && !promises.has(AttributeKind.NOFREE)
        && !run.function().has(AttributeKind.NOFREE)
        && site != null
        && site.instruction().function().equals(run.function())
        && IntStream.range(0, site.argumentCount())
            .mapToObj(promises::parameter)
            .noneMatch(
                set ->
                    set.has(AttributeKind.NOFREE)
                        || set.dereferenceable() + set.dereferenceableOrNull() > 0);
  }

  private static @Nullable InputObject freeable(List<Rewrite> rewrites) {
    for (Rewrite rewrite : rewrites) {
      InputObject input = rewrite.region().input();
      if (input != null
          && rewrite.argument() >= 0
          && input.demand().dereferenceable() == 0
          && !input.demand().exclusive()
          && !(input.demand().site() instanceof Argument argument
              && argument.attributes().has(AttributeKind.NOFREE))) {
        return input;
      }
    }
    return null;
  }

  private Ending ending(CalleePromises promises, MemoryEffects effects, int conduct) {
    if ((conduct & UNWINDS) != 0 && promises.mayUnwind()) {
      return Ending.UNWINDS;
    }
    CallSite site = promises.call().site();
    boolean mustProgress =
        promises.has(AttributeKind.MUSTPROGRESS)
            || run.function().has(AttributeKind.MUSTPROGRESS)
            || (site != null && site.instruction().function().has(AttributeKind.MUSTPROGRESS));
    boolean mayStay =
        !promises.has(AttributeKind.WILLRETURN) && (effects.mayWrite() || !mustProgress);
    return promises.has(AttributeKind.NORETURN)
            || (mayStay && ((conduct & STAYS) != 0 || isBeforeUnreachable(site)))
        ? Ending.STAYS
        : Ending.RETURNS;
  }

  private static boolean isBeforeUnreachable(@Nullable CallSite site) {
    return site != null && site.instruction().next() instanceof Unreachable;
  }

  /**
   * The objects that the callee learns of by a pointer through which it may not write. Only later
   * calls may write through a copy that it keeps.
   */
  private Set<Region> lentForReading(
      CalleePromises promises, Object[] arguments, Observation memory) {
    Set<Region> lent = new HashSet<>();
    for (int i = 0; i < arguments.length; i++) {
      Observation.Seen seen =
          arguments[i] instanceof Pointer pointer ? memory.of(pointer.object()) : null;
      if (seen != null && !promises.writes(i) && !escapes.contains(seen.region())) {
        lent.add(seen.region());
      }
    }
    return lent;
  }

  private List<Escape> reachable(CalleePromises promises) {
    return escapes.live().stream()
        .filter(
            escape ->
                !promises.isTail() || escape.region().object().kind() != Allocation.Kind.STACK)
        .toList();
  }

  private boolean roams(CalleePromises promises) {
    return promises.mayRoam() && run.world().input().style().ambient();
  }

  private void announceRead(Pointer pointer) {
    Allocation object = pointer.object();
    if (machine.memory().hasMonitors() && !object.isDead() && object.size() > 0) {
      machine.memory().check(new Pointer(object, 0, pointer.tag()), object.size(), 1, false);
    }
  }

  /** What a callee did, in words; empty if it only returned. */
  static String describe(Reply reply) {
    List<String> deeds = new ArrayList<>();
    reply.rewrites().stream()
        .filter(rewrite -> rewrite.argument() >= 0)
        .forEach(rewrite -> deeds.add("writes through argument " + (rewrite.argument() + 1)));
    if (reply.upheaves()) {
      deeds.add("writes all memory that it can reach");
    }
    if (reply.freed() != null) {
      deeds.add("frees " + reply.freed());
    }
    switch (reply.ending()) {
      case UNWINDS -> deeds.add("unwinds");
      case STAYS -> deeds.add("does not return");
      case RETURNS -> {
        if (reply.returnedArgument() >= 0) {
          deeds.add("returns argument " + (reply.returnedArgument() + 1));
        }
      }
    }
    return String.join(", ", deeds);
  }
}
