package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Function;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Exit;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Tag;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import dev.assay.semantics.FlaggedValue;
import dev.assay.validate.input.Cell;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Demand;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Keys;
import dev.assay.validate.run.Difference.Kind;
import dev.assay.validate.run.Event.Reply;
import dev.assay.validate.run.Event.Rewrite;
import dev.assay.validate.run.Event.Title;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events of a run. The source records them, and the target must repeat them.
 *
 * <p>An event that can leave a mark outside is <em>ordered</em>: the target's must come in the same
 * sequence. Any other call is a function of its arguments and of the memory that it reads, so it
 * may be moved, merged or dropped. It gets the reply of whichever call of the source it refines. An
 * ordered call that reads nothing does the same when it is made again at once, and is one event.
 */
final class Trace {
  private static final int USUAL_CALLS = 48;
  private static final int MAX_UNORDERED_CALLS = 300;

  private static final String VOLATILE_BLOCK = "volatile copy or fill";

  private final Run run;
  private final @Nullable Trace source;
  private final Escapes escapes;
  private final Conduct conduct;
  private final CallClaims claims;
  private final List<Event> ordered = new ArrayList<>();
  private final List<Event> unordered = new ArrayList<>();
  private final List<Event> calls = new ArrayList<>();

  /** For each event that stands for more than one call of the source, how many more. */
  private final IdentityHashMap<Event, Integer> merged = new IdentityHashMap<>(2);

  private final Map<Long, Integer> ordinals = new HashMap<>();
  private final Refinement.Pairings pairings = new Refinement.Pairings();
  private int repeated;

  /** How often a target has made the last ordered call again. */
  private int echoes;

  private boolean hasVolatileBlock;
  private int hiddenWrites;
  private int otherWrites;
  private @Nullable Event stuckIn;
  private @Nullable String unmatched;

  Trace(Run run, @Nullable Trace source) {
    this.run = run;
    this.source = source;
    this.escapes = new Escapes(run.regions());
    this.conduct = new Conduct(run, escapes);
    this.claims = new CallClaims(run);
  }

  CallClaims claims() {
    return claims;
  }

  Refinement.Pairings pairings() {
    return pairings;
  }

  /** The source's event for each call of unknown code that this run made, in order. */
  List<Event> calls() {
    return calls;
  }

  @Nullable Title stuckIn() {
    return stuckIn == null ? null : stuckIn.title();
  }

  /** The first ordered event of the source that this run has not repeated. */
  @Nullable Event missing() {
    return source != null && repeated < source.ordered.size() ? source.ordered.get(repeated) : null;
  }

  Set<String> calleesInDispute() {
    Event next = missing();
    Reply reply = next == null ? null : next.reply();
    return Stream.of(unmatched, reply == null ? null : reply.promises().call().name())
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** Adds the objects that callees may have kept a pointer to. */
  void addEscaped(Observation memory) {
    escapes.live().forEach(escape -> memory.add(escape.region().object(), true, true, true));
  }

  /** The pointers to escaped objects that a call may hand back. Only the source draws them. */
  List<Datum> returnableBy(@Nullable Object call) {
    return escapes.returnableBy(call);
  }

  /** The start of this run's object for the source's that was the nth to escape. */
  Pointer escaped(int ordinal) {
    Escapes.Escape escape = (source == null ? escapes : source.escapes).get(ordinal);
    Region region = escape.region();
    if (source == null) {
      return new Pointer(region.object(), 0, escape.through().tag());
    }
    Allocation same = run.regions().counterpart(region.object());
    Pointer start = same != null ? same.start() : pairings.objects.get(region);
    if (start == null) {
      throw Fault.unsupported("a pointer to an escaped object that only the source has");
    }
    return new Pointer(start.object(), start.offset(), Tag.UNKNOWN);
  }

  /** Notes output or a volatile access, and gives its place among the ordered events. */
  int emit(String action, List<Type> types, List<Object> arguments) {
    run.charge(8);
    if (source == null) {
      ordered.add(
          new Event(
              new Title(action, 0), action, types, arguments, new Observation(run, false), null));
      return ordered.size();
    }
    Difference difference = differenceFromNext(action, types, arguments);
    if (difference != null) {
      throw run.diverge(difference);
    }
    return ++repeated;
  }

  /**
   * A volatile copy or fill may be made in any pieces. The first of the target's stands for it, and
   * from then on any access that the source did not make may be another.
   */
  int emitVolatile(String action, List<Type> types, List<Object> arguments) {
    Event next = missing();
    if (next != null && next.signature().equals(VOLATILE_BLOCK)) {
      hasVolatileBlock = true;
      return emit(VOLATILE_BLOCK, List.of(), List.of());
    }
    return source != null
            && hasVolatileBlock
            && differenceFromNext(action, types, arguments) != null
        ? repeated
        : emit(action, types, arguments);
  }

  void emitVolatileBlock() {
    emitVolatile(VOLATILE_BLOCK, List.of(), List.of());
    hasVolatileBlock = true;
  }

  /** Whether a volatile copy or fill has begun, so that the two sides' loads no longer pair up. */
  boolean hasVolatileBlock() {
    return hasVolatileBlock;
  }

  private @Nullable Difference differenceFromNext(
      String action, List<Type> types, List<Object> arguments) {
    Event event = missing();
    if (event == null || !event.signature().equals(action)) {
      return unexpected(event, new Title(action, 0), types, arguments);
    }
    // An optimizer may change the type in which the same bytes are stored, but not the place.
    return new EventMatch(
            run,
            event,
            event.types().equals(types)
                ? arguments
                : arguments.stream().limit(Math.min(1, event.types().size())).toList())
        .difference();
  }

  Object call(CalleePromises promises, long callee, Object[] given) {
    run.charge(40);
    Object[] arguments = promises.enforce(run.machine(), given);
    ExternalCall call = promises.call();
    Object signature = List.of(callee, call.argumentTypes(), call.type().result());
    Object result =
        source == null
            ? record(promises, callee, signature, arguments)
            : replay(source, promises, callee, signature, arguments);
    return call.site() == null
        ? result
        : FlaggedValue.apply(run.machine(), call.site().instruction(), result);
  }

  private Object record(
      CalleePromises promises, long callee, Object signature, Object[] arguments) {
    MemoryEffects effects = effectsOf(promises);
    boolean inOrder = isOrdered(promises, effects);
    Observation memory = conduct.observe(promises, effects, arguments);
    Object result =
        inOrder
            ? answerAgain(promises, signature, arguments)
            : answerLike(promises, signature, arguments);
    if (result != null) {
      return result;
    }
    if (!inOrder && unordered.size() == MAX_UNORDERED_CALLS) {
      throw Fault.limit("too many calls of unknown functions");
    }
    int ordinal = ordinals.merge(callee, 1, Integer::sum);
    Title title = new Title(nameOf(promises), ordinal);
    boolean weary = calls.size() >= USUAL_CALLS && run.world().input().mode() != Input.Mode.LONG;
    Reply reply =
        conduct.decide(
            promises,
            effects,
            arguments,
            memory,
            title,
            Keys.call(callee, ordinal),
            epoch(effects),
            weary);
    Event event =
        new Event(
            title, signature, promises.call().argumentTypes(), List.of(arguments), memory, reply);
    (inOrder ? ordered : unordered).add(event);
    memory.objects().stream()
        .filter(Observation.Seen::escaped)
        .forEach(seen -> pairings.objects.put(seen.region(), seen.region().object().start()));
    count(reply);
    return perform(event, arguments, escapes::pointerTo);
  }

  private Object replay(
      Trace source, CalleePromises promises, long callee, Object signature, Object[] arguments) {
    boolean inOrder = isOrdered(promises, effectsOf(promises));
    // Calls of one callee may differ in their attributes, so each looks among its own kind first.
    Object result = inOrder ? null : answerLike(promises, signature, arguments);
    if (result != null) {
      return result;
    }
    Event next = missing();
    if (repeated > 0 && echoes < source.merged.getOrDefault(source.ordered.get(repeated - 1), 0)) {
      // If the target has dropped the source's repetition, this call may be the next one.
      boolean ambiguous = next != null && match(next, signature, arguments) != null;
      result = answerAgain(promises, signature, arguments);
      if (result != null) {
        if (ambiguous) {
          run.doubt();
        }
        return result;
      }
    }
    Difference difference = null;
    if (next != null && next.signature().equals(signature)) {
      EventMatch match = new EventMatch(run, next, List.of(arguments));
      difference = match.difference();
      if (difference == null) {
        // Inlining takes away a caller's promise, so this may be one that was made under it.
        if (source.unordered.stream().anyMatch(each -> match(each, signature, arguments) != null)) {
          run.doubt();
        }
        claims.check(promises, arguments, next, match.pairs(), true);
        repeated++;
        echoes = 0;
        match.pairs().commit();
        count(Objects.requireNonNull(next.reply()));
        return perform(next, arguments, match.pairs()::placeOf);
      }
    }
    result = answerAgain(promises, signature, arguments);
    result = result == null && inOrder ? answerLike(promises, signature, arguments) : result;
    if (result != null) {
      return result;
    }
    Title title = new Title(nameOf(promises), ordinals.merge(callee, 1, Integer::sum));
    if (promises.has(AttributeKind.SPECULATABLE)) {
      return resultOf(promises, Keys.call(callee, -title.ordinal()), title);
    }
    unmatched = promises.call().name();
    if (source.run.outcome() instanceof Outcome.Unwound
        && !inOrder
        && !source.calls.isEmpty()
        && source.unordered.contains(source.calls.getLast())) {
      // Calls that leave no mark may change places, although either may be the one that unwinds.
      run.doubt();
    }
    throw run.diverge(
        difference != null
            ? difference
            : unexpected(next, title, promises.call().argumentTypes(), List.of(arguments)));
  }

  /**
   * Does what the source's first unordered call that allows the arguments did; null if there is
   * none.
   */
  private @Nullable Object answerLike(
      CalleePromises promises, Object signature, Object[] arguments) {
    List<Event> events = source == null ? unordered : source.unordered;
    for (Event event : events) {
      Reply reply = Objects.requireNonNull(event.reply());
      Refinement pairs =
          reply.epoch() == epoch(reply.effects()) ? match(event, signature, arguments) : null;
      if (pairs != null) {
        // A call with open arguments allows several others, and which it stands for is a guess.
        if (Values.firstIrregular(event.arguments().toArray()) != null
            && hasSibling(events, event)) {
          run.doubt();
        }
        if (source == null) {
          merged.merge(event, 1, Integer::sum);
          // An optimizer may take two fresh results to be one object, or to be two.
          if (promises.result().exclusive()
              || !(reply.rewrites().isEmpty() || promises.actsLike(reply.promises()))) {
            run.doubt();
          }
        } else if (source.isOnlyCall(event)) {
          claims.check(promises, arguments, event, pairs, false);
        }
        return perform(event, arguments, pairs::placeOf);
      }
    }
    return null;
  }

  /** Repeats the last ordered event, if that was this call and it read nothing; else gives null. */
  private @Nullable Object answerAgain(
      CalleePromises promises, Object signature, Object[] arguments) {
    int done = source == null ? ordered.size() : repeated;
    Event last = done == 0 ? null : (source == null ? ordered : source.ordered).get(done - 1);
    Reply reply = last == null ? null : last.reply();
    if (last == null
        || reply == null
        || reply.effects().mayRead()
        || reply.freed() != null
        || promises.result().exclusive()
        || !promises.actsLike(reply.promises())) {
      return null;
    }
    Refinement pairs = match(last, signature, arguments);
    if (pairs == null) {
      return null;
    }
    if (source == null) {
      merged.merge(last, 1, Integer::sum);
    }
    echoes++;
    return perform(last, arguments, source == null ? escapes::pointerTo : pairs::placeOf);
  }

  private @Nullable Refinement match(Event event, Object signature, Object[] arguments) {
    if (!mayRefine(event.arguments(), arguments) || !event.signature().equals(signature)) {
      return null;
    }
    EventMatch match = new EventMatch(run, event, List.of(arguments));
    return match.difference() == null ? match.pairs() : null;
  }

  /** Whether a call that matches the unordered event can stand for no other. */
  private boolean isOnlyCall(Event event) {
    return !merged.containsKey(event)
        && !hasSibling(unordered, event)
        && ordered.stream().noneMatch(other -> other.signature().equals(event.signature()));
  }

  private static boolean hasSibling(List<Event> events, Event event) {
    return events.stream().filter(other -> other.signature().equals(event.signature())).count() > 1;
  }

  private static boolean mayRefine(List<Object> expected, Object[] found) {
    boolean possible = expected.size() == found.length;
    for (int i = 0; possible && i < found.length; i++) {
      possible = !(expected.get(i) instanceof Long a && found[i] instanceof Long b && !a.equals(b));
    }
    return possible;
  }

  private void count(Reply reply) {
    hiddenWrites += reply.effects().at(Location.INACCESSIBLEMEM).writes() ? 1 : 0;
    otherWrites += reply.effects().at(Location.OTHER).writes() ? 1 : 0;
  }

  private Object perform(
      Event event,
      Object[] arguments,
      java.util.function.Function<Region, @Nullable Pointer> places) {
    Reply reply = Objects.requireNonNull(event.reply());
    calls.add(event);
    if (reply.upheaves()) {
      run.regions().rewriteAmbient(upheavalOf(event));
    }
    for (int i = 0; i < reply.rewrites().size(); i++) {
      Rewrite rewrite = reply.rewrites().get(i);
      Pointer through =
          rewrite.argument() >= 0 && arguments[rewrite.argument()] instanceof Pointer argument
              ? argument
              : null;
      Pointer start =
          through != null ? through.plus(-rewrite.anchor()) : places.apply(rewrite.region());
      if (start != null) {
        // Only the source knows by which pointer an object escaped.
        rewrite(
            event,
            i,
            through != null
                ? start
                : new Pointer(
                    start.object(),
                    start.offset(),
                    source == null && start.tag() != null ? start.tag() : Tag.UNKNOWN));
      }
    }
    if (reply.freed() != null) {
      run.regions().of(reply.freed()).object().release(run.machine().current());
    }
    return switch (reply.ending()) {
      case RETURNS ->
          reply.returnedArgument() >= 0
              ? arguments[reply.returnedArgument()]
              : resultOf(reply.promises(), reply.key(), event.title());
      case UNWINDS ->
          throw new Unwind(
              run.regions()
                  .supply()
                  .materialize(new Datum.Into(Keys.child(reply.key(), 3), 0), Type.PTR));
      case STAYS -> {
        stuckIn = event;
        throw new Exit(0);
      }
    };
  }

  private void rewrite(Event event, int index, Pointer given) {
    Reply reply = Objects.requireNonNull(event.reply());
    Rewrite rewrite = reply.rewrites().get(index);
    Pointer start = run.machine().addresses().resolve(given);
    Allocation object = start.object();
    int from = Math.clamp(start.offset(), 0, object.size());
    int to = Math.clamp(start.offset() + rewrite.region().object().size(), from, object.size());
    if (from < to && !object.isDead()) {
      run.machine().memory().check(new Pointer(object, from, start.tag()), to - from, 1, true);
      run.charge((to - from) / 64);
      Region region = run.regions().of(object);
      Object label =
          new Regions.Rewritten(
              rewrite.argument() >= 0 ? "argument " + (rewrite.argument() + 1) : object,
              event.title());
      region.markDirty();
      region.cover(
          new Overlay(
              from,
              to,
              run.world().layer(layerKey(reply, index)),
              start.offset() + rewrite.anchor(),
              label));
    }
  }

  static long layerKey(Reply reply, int rewrite) {
    return Keys.child(reply.key(), 4L + rewrite);
  }

  static Regions.Upheaval upheavalOf(Event call) {
    return new Regions.Upheaval(
        Keys.child(Objects.requireNonNull(call.reply()).key(), 2), call.title());
  }

  Object resultOf(CalleePromises promises, long key, Title title) {
    Demand demand =
        run.world().terrain().isWild() ? promises.result() : promises.result().wellDefined();
    return run.regions().supply().value(Keys.child(key, 1), Cell.Role.RESULT, title, demand);
  }

  private long epoch(MemoryEffects effects) {
    return ((long) (effects.at(Location.INACCESSIBLEMEM).reads() ? hiddenWrites : 0)
            << Integer.SIZE)
        + (effects.at(Location.OTHER).reads() ? otherWrites : 0);
  }

  /** A callee keeps what any function that is under way has promised. */
  private MemoryEffects effectsOf(CalleePromises promises) {
    return promises.effectsWithin(run.function()).intersect(enclosingEffects());
  }

  /** Each caller's promise about its arguments is about other memory than this callee's. */
  private MemoryEffects enclosingEffects() {
    return run.machine().memory().promisedEffects().with(Location.ARGMEM, Mode.READWRITE);
  }

  /** Within a caller that leaves no mark, a callee may be dropped along with it. */
  private boolean isOrdered(CalleePromises promises, MemoryEffects effects) {
    return leavesMark(effects)
        || (effects.mayWrite()
            && !promises.has(AttributeKind.WILLRETURN)
            && leavesMark(enclosingEffects()));
  }

  private static boolean leavesMark(MemoryEffects effects) {
    return effects.with(Location.ARGMEM, Mode.NONE).mayWrite();
  }

  private static String nameOf(CalleePromises promises) {
    Function declaration = promises.call().declaration();
    return declaration != null ? declaration.reference() : promises.call().name();
  }

  private static Difference unexpected(
      @Nullable Event expected, Title title, List<Type> types, List<Object> arguments) {
    return new Difference(
        Kind.CALLS,
        "the next event",
        expected == null ? "none" : expected.describe(),
        Event.describe(title, types, arguments));
  }
}
