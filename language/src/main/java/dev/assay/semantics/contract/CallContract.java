package dev.assay.semantics.contract;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ControlFlowException;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.Captures;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Tag;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import dev.assay.semantics.FlaggedValue;
import dev.assay.semantics.ValueContract;
import dev.assay.semantics.VarArgs;
import dev.assay.semantics.contract.ArgumentWatch.Promises;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The promises of one call site and one callee together. */
public final class CallContract {
  private final Machine machine;
  private final String calleeName;
  private final List<Type> types;
  private final List<AttributeSet> attributes = new ArrayList<>();
  private final AttributeSet functionAttributes;

  @CompilationFinal(dimensions = 1)
  private final ValueContract[] parameters;

  private final ValueContract result;
  private final ValueContract resultMetadata;

  /** A call of a body, if its fast-math flags can change its result. A builtin applies them. */
  private final @Nullable Instruction flagged;

  /** Set if plain bits need no more than a look at their class. */
  private final @Nullable FloatFormat flaggedFormat;

  private final int flags;
  private final boolean noReturn;
  private final int returnedArgument;
  private final List<Promises> watched = new ArrayList<>();
  private final @Nullable MemoryEffects watchedEffects;
  private final int fixedCount;

  /** Set if the callee takes variadic arguments in memory. */
  private final @Nullable VarArgs packer;

  private final boolean needsSetUp;

  /**
   * @param site null for a call from outside the module
   * @param callee null if nothing is known of it
   * @param body the callee's summary, or null if it has no body to run
   */
  public CallContract(
      Machine machine,
      @Nullable CallSite site,
      List<Type> types,
      Type resultType,
      @Nullable Function callee,
      @Nullable Supplier<BodySummary> body) {
    Attributes own = site == null ? Attributes.NONE : site.attributes();
    Attributes theirs = callee == null ? Attributes.NONE : callee.attributes();
    this.machine = machine;
    this.calleeName = callee == null ? "the callee" : callee.reference();
    this.types = types;
    this.functionAttributes = theirs.function().and(own.function());
    this.parameters = new ValueContract[types.size()];
    int returned = -1;
    boolean copies = false;
    for (int i = 0; i < parameters.length; i++) {
      AttributeSet merged = theirs.parameter(i).and(own.parameter(i));
      attributes.add(merged);
      parameters[i] =
          ValueContract.of(types.get(i), merged, "argument " + (i + 1) + " of " + calleeName);
      returned =
          merged.has(AttributeKind.RETURNED) && types.get(i).equals(resultType) ? i : returned;
      copies |=
          merged.byValueType() != null
              || (merged.has(AttributeKind.WRITABLE) && machine.settings().strict());
      if (body != null && types.get(i) instanceof PointerType && merged.byValueType() == null) {
        Promises promises = unproved(i, merged, body);
        if (!promises.isEmpty()) {
          watched.add(promises);
        }
      }
    }
    this.result =
        ValueContract.of(
            resultType, theirs.result().and(own.result()), "the result of " + calleeName);
    this.resultMetadata =
        site == null
            ? ValueContract.of(resultType, AttributeSet.EMPTY, "")
            : ValueContract.of(site.instruction());
    this.flagged =
        site != null && body != null && FlaggedValue.matters(site.instruction())
            ? site.instruction()
            : null;
    this.flags = flagged == null ? Flags.NONE : flagged.flags();
    this.flaggedFormat =
        resultType instanceof FloatType real && !machine.settings().strict() ? real.format() : null;
    this.noReturn = functionAttributes.has(AttributeKind.NORETURN);
    this.returnedArgument = body == null ? -1 : returned;
    MemoryEffects effects = functionAttributes.memory();
    this.watchedEffects =
        body == null || effects.equals(MemoryEffects.UNKNOWN) || body.get().keepsTo(effects)
            ? null
            : effects;
    boolean packs = body != null && callee != null && callee.functionType().variadic();
    this.packer = packs ? new VarArgs(machine) : null;
    this.fixedCount = packs && callee != null ? callee.arguments().size() : types.size();
    this.needsSetUp =
        (body != null && copies) || packs || watchedEffects != null || !watched.isEmpty();
  }

  private Promises unproved(int index, AttributeSet set, Supplier<BodySummary> body) {
    boolean strict = machine.settings().strict();
    Mode access = set.pointeeAccess();
    Captures captures = strict ? set.captures() : Captures.ALL;
    boolean deadOnReturn = strict && set.has(AttributeKind.DEAD_ON_RETURN);
    return new Promises(
        index,
        access == Mode.READWRITE || body.get().keepsTo(index, access) ? Mode.READWRITE : access,
        set.initializes().isEmpty() || body.get().initializes(index, set.initializes())
            ? List.of()
            : set.initializes(),
        strict && set.has(AttributeKind.NOALIAS) && !body.get().writesNothing(),
        captures.equals(Captures.ALL) || body.get().keepsTo(index, captures)
            ? Captures.ALL
            : captures,
        deadOnReturn,
        deadOnReturn
            || (strict
                && set.has(AttributeKind.DEAD_ON_UNWIND)
                && !functionAttributes.has(AttributeKind.NOUNWIND)));
  }

  public int argumentCount() {
    return parameters.length;
  }

  public ValueContract parameter(int index) {
    return parameters[index];
  }

  /** Whether the call must be made through {@link #callWithSetUp}. */
  public boolean needsSetUp() {
    return needsSetUp;
  }

  /** Whether checking the result needs the arguments. */
  public boolean returnsArgument() {
    return returnedArgument >= 0;
  }

  /** True only if {@link #enforceResult} would leave the value as it is. */
  public boolean resultHolds(Object value, Object[] arguments) {
    return !noReturn
        && result.holds(value)
        && resultMetadata.holds(value)
        && (flagged == null
            || (flaggedFormat != null
                && value instanceof Long bits
                && !flaggedFormat.violates((long) bits, flags)))
        && (returnedArgument < 0 || isSame(value, arguments[returnedArgument]));
  }

  @TruffleBoundary
  public Object enforceResult(Object value, Object[] arguments) {
    if (noReturn) {
      throw Fault.undefined(Violation.BROKEN_PROMISE, calleeName + " is noreturn, but returned");
    }
    if (returnedArgument >= 0
        && Values.isPlainScalar(arguments[returnedArgument])
        && mayDiffer(value, arguments[returnedArgument])) {
      throw Fault.undefined(
          Violation.BROKEN_PROMISE,
          calleeName + " did not return the argument that is marked returned");
    }
    Object passed = flagged == null ? value : FlaggedValue.apply(machine, flagged, value);
    return resultMetadata.enforce(machine, result.enforce(machine, passed));
  }

  /** Poison and undef count, since an optimizer may put any value in their place. */
  private static boolean mayDiffer(Object result, Object argument) {
    return result instanceof Uncertain uncertain
        ? uncertain.isUndef() || !isSame(uncertain.value(), argument)
        : !isSame(result, argument);
  }

  private static boolean isSame(Object a, Object b) {
    return switch (a) {
      case Pointer pointer -> b instanceof Pointer other && pointer.address() == other.address();
      case Long bits -> b instanceof Long other && bits.longValue() == other.longValue();
      case WideInt bits -> bits.equals(b);
      default -> false;
    };
  }

  /** What to throw when the callee ends by throwing this, rather than by returning. */
  @TruffleBoundary
  public ControlFlowException abandoned(ControlFlowException cause) {
    if (cause instanceof Unwind && functionAttributes.has(AttributeKind.NOUNWIND)) {
      return Fault.undefined(
          Violation.BROKEN_PROMISE, calleeName + " is nounwind, but an exception left it");
    }
    boolean neverReturns =
        cause instanceof Exit
            || (cause instanceof Fault fault && fault.kind() == Fault.Kind.ENDLESS);
    if (neverReturns
        && machine.settings().strict()
        && functionAttributes.has(AttributeKind.WILLRETURN)) {
      return Fault.undefined(
          Violation.BROKEN_PROMISE, calleeName + " is willreturn, but never returns");
    }
    return cause;
  }

  /** Copies and packs arguments, and watches the callee. A packed area is the last argument. */
  @TruffleBoundary
  public Object callWithSetUp(Object[] given, Builtin callee) {
    long mark = machine.stack().mark();
    Instruction site = machine.current();
    List<ArgumentWatch> watches = new ArrayList<>();
    EffectsWatch effects = null;
    try {
      Object[] arguments = copyArguments(given);
      if (watched.isEmpty() && watchedEffects == null) {
        return callee.call(arguments);
      }

      List<Promises> breakable = new ArrayList<>(watched);
      breakable.removeIf(
          promises ->
              arguments[promises.index()] instanceof Pointer pointer
                  && promises.cannotBeBrokenThrough(pointer));
      Tag[] tags = tagArguments(arguments, breakable);
      for (Promises promises : breakable) {
        if (arguments[promises.index()] instanceof Pointer pointer) {
          watches.add(new ArgumentWatch(machine, promises, pointer, tags[promises.index()]));
        }
      }
      if (watchedEffects != null) {
        effects =
            new EffectsWatch(
                machine,
                watchedEffects,
                calleeName,
                Stream.of(tags).filter(Objects::nonNull).toList(),
                mark);
        machine.memory().watch(effects);
      }
      watches.forEach(ArgumentWatch::begin);
      return end(watches, callee.call(arguments), false, site);
    } catch (Unwind unwind) {
      end(watches, Values.VOID, true, site);
      throw unwind;
    } finally {
      watches.forEach(machine.memory()::unwatch);
      if (effects != null) {
        machine.memory().unwatch(effects);
      }
      machine.stack().restore(mark, site);
    }
  }

  private Object end(
      List<ArgumentWatch> watches, Object value, boolean unwound, @Nullable Instruction site) {
    machine.setCurrent(site);
    watches.forEach(machine.memory()::unwatch);
    Object seen = value;
    for (ArgumentWatch watch : watches) {
      seen = watch.end(seen, unwound);
    }
    return seen;
  }

  private Object[] copyArguments(Object[] given) {
    Object[] arguments = Arrays.copyOf(given, fixedCount + (packer != null ? 1 : 0));
    for (int i = 0; i < fixedCount; i++) {
      AttributeSet set = attributes.get(i);
      Type copied = set.byValueType();
      if (copied != null) {
        long alignment =
            set.alignment() > 0 ? set.alignment() : machine.layout().abiAlignment(copied);
        Allocation copy =
            machine
                .stack()
                .allocateListed(machine.geometry().allocSize(copied), alignment, machine.current());
        machine
            .memory()
            .copy(
                copy.start(),
                (Pointer) machine.choices().require(given[i], "the byval argument"),
                copy.size(),
                false);
        arguments[i] = copy.start();
      } else if (set.has(AttributeKind.WRITABLE)
          && given[i] instanceof Pointer pointer
          && pointer.object().isConstant()) {
        throw Fault.undefined(
            Violation.CONSTANT,
            "argument " + (i + 1) + " is writable, but points to " + pointer.object());
      }
    }
    if (packer != null) {
      int count = given.length;
      arguments[fixedCount] =
          packer.pack(
              types.subList(fixedCount, count),
              attributes.subList(fixedCount, count),
              Arrays.asList(given).subList(fixedCount, count));
    }
    return arguments;
  }

  private Tag[] tagArguments(Object[] arguments, List<Promises> breakable) {
    Tag[] tags = new Tag[fixedCount];
    for (int i = 0; i < tags.length; i++) {
      int index = i;
      if (arguments[i] instanceof Pointer pointer
          && (watchedEffects != null
              || breakable.stream().anyMatch(promises -> promises.index() == index))) {
        tags[i] = new Tag(pointer.tag());
        arguments[i] = new Pointer(pointer.object(), pointer.offset(), tags[i]);
      }
    }
    return tags;
  }
}
