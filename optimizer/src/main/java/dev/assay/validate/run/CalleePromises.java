package dev.assay.validate.run;

import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Captures;
import dev.assay.ir.Function;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.IntRange;
import dev.assay.ir.Invoke;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.ValueContract;
import dev.assay.validate.input.Demand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the unknown callee of one call site may do, by the attributes of the site and of its
 * declarations.
 */
final class CalleePromises {
  /**
   * Functions of the C library that optimizers know to only read their arguments, whatever the
   * declaration says.
   */
  private static final Set<String> READERS =
      Set.of(
          "access", "chmod", "chown", "getenv", "mkdir", "open", "opendir", "fopen", "popen",
          "perror", "remove", "rename", "rmdir", "system", "unlink", "write");

  /** These keep nothing, and optimizers know when they hand nothing back either. */
  private static final Set<String> NUMBER_READERS = Set.of("strtof", "strtod", "strtold");

  private final ExternalCall call;
  private final List<Attributes> sources = new ArrayList<>();
  private final List<AttributeSet> parameters = new ArrayList<>();
  private final List<ValueContract> contracts = new ArrayList<>();
  private final AttributeSet function;
  private final MemoryEffects effects;
  private final Demand result;
  private final BitSet kept = new BitSet();
  private final BitSet returnable = new BitSet();
  private final int returnedArgument;
  private final Map<CalleePromises, Optional<Difference>> passings = new WeakHashMap<>(2);

  CalleePromises(ExternalCall call, ModulePair modules) {
    this.call = call;
    CallSite site = call.site();
    Function declaration = call.declaration();
    if (site != null) {
      sources.add(site.attributes());
    }
    if (declaration != null) {
      sources.addAll(modules.attributesOf(declaration));
    }
    this.function = merged(Attributes::function);
    this.effects =
        sources.stream()
            .map(each -> each.function().memory())
            .reduce(MemoryEffects.UNKNOWN, MemoryEffects::intersect)
            .with(Location.ERRNOMEM, Mode.NONE);
    for (int i = 0; i < call.argumentTypes().size(); i++) {
      int index = i;
      parameters.add(merged(each -> each.parameter(index)));
      contracts.add(
          ValueContract.of(
              call.argumentTypes().get(i),
              parameters.get(i),
              "argument " + (i + 1) + " of @" + call.name()));
    }
    Demand demand =
        Demand.of(call.type().result(), site != null ? site : call, merged(Attributes::result));
    List<IntRange> ranges = site == null ? List.of() : site.instruction().metadata().ranges();
    this.result = ranges.isEmpty() ? demand : demand.within(ranges);
    int returned = -1;
    for (int i = 0; i < parameters.size(); i++) {
      Type type = call.argumentTypes().get(i);
      returned =
          parameters.get(i).has(AttributeKind.RETURNED) && type.equals(result.type())
              ? i
              : returned;
      kept.set(i, !Values.isNarrow(type) && captures(i, Captures::other));
      returnable.set(
          i,
          type instanceof PointerType
              && type.equals(result.type())
              && !result.exclusive()
              && captures(i, Captures::returned));
    }
    this.returnedArgument = returned;
  }

  ExternalCall call() {
    return call;
  }

  Demand result() {
    return result;
  }

  boolean has(AttributeKind kind) {
    return function.has(kind);
  }

  AttributeSet function() {
    return function;
  }

  AttributeSet parameter(int index) {
    return parameters.get(index);
  }

  /**
   * Applies the promises that only the other module's declaration makes, and reads what is passed
   * by value.
   */
  Object[] enforce(Machine machine, Object[] arguments) {
    Object[] result = Arrays.copyOf(arguments, contracts.size());
    for (int i = 0; i < result.length; i++) {
      result[i] =
          contracts.get(i).holds(result[i])
              ? result[i]
              : contracts.get(i).enforce(machine, result[i]);
      Type copied = parameters.get(i).byValueType();
      if (copied != null) {
        result[i] = machine.choices().require(result[i], "the byval argument");
        machine.memory().check((Pointer) result[i], machine.geometry().allocSize(copied), 1, false);
      }
    }
    return result;
  }

  /** For a target's call: how it passes a value in another way than the source's, if it does. */
  @Nullable Difference passingAgainst(CalleePromises source) {
    return passings
        .computeIfAbsent(source, _ -> Optional.ofNullable(Passing.ofCalls(source.call, call)))
        .orElse(null);
  }

  /**
   * A callee also has to keep what the function under test promises about memory that it cannot
   * name.
   */
  MemoryEffects effectsWithin(Function outermost) {
    return effects.intersect(
        outermost.attributes().function().memory().with(Location.ARGMEM, Mode.READWRITE));
  }

  /** Alias metadata on a call says that it keeps away from some memory, without saying which. */
  boolean mayRoam() {
    CallSite site = call.site();
    return site == null
        || !(site.instruction().metadata().has("noalias")
            || site.instruction().metadata().has(Attachments.TBAA));
  }

  boolean isTail() {
    return call.site() instanceof Call plain
        && (plain.tail() == Call.Tail.TAIL || plain.tail() == Call.Tail.MUSTTAIL);
  }

  boolean reads(int index) {
    AttributeSet set = parameters.get(index);
    return set.byValueType() != null
        || (effects.at(Location.ARGMEM).reads()
            && set.initializes().isEmpty()
            && !set.has(AttributeKind.READNONE)
            && !set.has(AttributeKind.WRITEONLY));
  }

  boolean writes(int index) {
    AttributeSet set = parameters.get(index);
    return set.byValueType() == null
        && !READERS.contains(call.name())
        && effects.at(Location.ARGMEM).writes()
        && !set.has(AttributeKind.READNONE)
        && !set.has(AttributeKind.READONLY);
  }

  /** Whether another call of the same callee leaves it free to do just the same to memory. */
  boolean actsLike(CalleePromises other) {
    return effects.equals(other.effects)
        && kept.equals(other.kept)
        && IntStream.range(0, parameters.size())
            .allMatch(i -> reads(i) == other.reads(i) && writes(i) == other.writes(i));
  }

  /** Whether the callee cannot tell the argument's object from a copy. */
  boolean onlyLooksAt(int index) {
    return !writes(index) && parameters.get(index).captures().equals(Captures.NONE);
  }

  boolean mustWrite(int index) {
    AttributeSet set = parameters.get(index);
    return !set.initializes().isEmpty() || set.has(AttributeKind.DEAD_ON_RETURN);
  }

  boolean keeps(int index) {
    return kept.get(index);
  }

  boolean mayReturn(int index) {
    return returnable.get(index);
  }

  /** The argument that the callee has to return, or -1. */
  int returnedArgument() {
    return returnedArgument;
  }

  boolean mayUnwind() {
    return !has(AttributeKind.NOUNWIND)
        && !(call.site() != null
            && call.site().callee() instanceof InlineAsm assembly
            && !assembly.unwind())
        && (!has(AttributeKind.NORETURN)
            || call.site() instanceof Invoke
            || call.name().startsWith("_"))
        && parameters.stream().noneMatch(set -> set.has(AttributeKind.DEAD_ON_UNWIND));
  }

  private boolean captures(int index, ToIntFunction<Captures> component) {
    return parameters.get(index).byValueType() == null
        && !READERS.contains(call.name())
        && !NUMBER_READERS.contains(call.name())
        && sources.stream()
            .allMatch(
                each ->
                    (component.applyAsInt(each.parameter(index).captures()) & Captures.PROVENANCE)
                        == Captures.PROVENANCE);
  }

  private AttributeSet merged(java.util.function.Function<Attributes, AttributeSet> part) {
    return sources.stream().map(part).reduce(AttributeSet.EMPTY, AttributeSet::and);
  }
}
