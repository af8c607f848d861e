package dev.assay.validate.run;

import dev.assay.arith.Rounding;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Violation;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import dev.assay.validate.input.World;
import dev.assay.validate.run.Difference.Kind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One call of one function on one input. A target's run follows a source's, which has already
 * ended.
 */
final class Run {
  private static final List<Rounding> ROUNDINGS =
      List.of(Rounding.NEAREST_EVEN, Rounding.DOWNWARD, Rounding.UPWARD, Rounding.TOWARD_ZERO);

  private enum End {
    RETURNS,
    UNWINDS,
    TRAPS,
    NEVER
  }

  private final ModulePair modules;
  private final Machine machine;
  private final Function function;
  private final World world;
  private final @Nullable Run source;
  private final long fuel;
  private final Regions regions;
  private final GlobalStates variables;
  private final Trace trace;
  private final Allocators allocators;
  private Object[] arguments = {};
  private @Nullable Outcome outcome;
  private @Nullable Observation finalMemory;
  private @Nullable Difference divergence;
  private @Nullable String guessed;
  private @Nullable Rounding rounding;
  private boolean doubtful;
  private boolean audited;
  private @Nullable OrderingAudit orderings;
  private long executed;
  private long charged;

  Run(
      ModulePair modules,
      Machine machine,
      Map<Allocation, Allocation> initializers,
      Function function,
      World world,
      @Nullable Run source) {
    this.modules = modules;
    this.machine = machine;
    this.function = function;
    this.world = world;
    this.source = source;
    // A right target may be much slower than its source: a loop may stand for a call of memset.
    this.fuel = source == null ? world.input().fuel() : 2 * Input.USUAL_FUEL + 8 * source.work();
    this.regions = new Regions(this);
    this.variables = new GlobalStates(this, initializers);
    this.trace = new Trace(this, source == null ? null : source.trace);
    this.allocators = new Allocators(this, source == null ? null : source.allocators);
  }

  ModulePair modules() {
    return modules;
  }

  Machine machine() {
    return machine;
  }

  Function function() {
    return function;
  }

  Function sourceFunction() {
    return source == null ? function : source.function;
  }

  boolean isSource() {
    return source == null;
  }

  World world() {
    return world;
  }

  Regions regions() {
    return regions;
  }

  GlobalStates variables() {
    return variables;
  }

  Trace trace() {
    return trace;
  }

  Allocators allocators() {
    return allocators;
  }

  List<Object> arguments() {
    return List.of(arguments);
  }

  Outcome outcome() {
    return Objects.requireNonNull(outcome);
  }

  @Nullable Fault fault() {
    return outcome instanceof Outcome.Faulted faulted ? faulted.fault() : null;
  }

  long executed() {
    return executed;
  }

  /** Instructions, and what else the run cost in their terms. */
  long work() {
    return executed + charged;
  }

  /**
   * The source's first constrained operation settles the mode. Without one it is to nearest, as
   * plain operations need.
   */
  Rounding rounding(@Nullable Rounding assumed) {
    if (source != null) {
      return source.rounding();
    }
    if (rounding == null) {
      rounding =
          assumed != null
              ? assumed
              : ROUNDINGS.get(
                  world.conduct(
                          Keys.ROUNDING,
                          "the rounding mode",
                          random -> random.nextInt(ROUNDINGS.size()))
                      % ROUNDINGS.size());
    }
    return rounding;
  }

  Rounding rounding() {
    return Objects.requireNonNullElse(rounding, Rounding.NEAREST_EVEN);
  }

  /** Counts work that is no instruction. */
  void charge(long work) {
    charged += work;
    if (outcome == null && charged > 8 * fuel + 2 * Input.USUAL_FUEL) {
      throw Fault.limit("the limit on executed instructions");
    }
  }

  /**
   * Notes that the run met something that it does not model, which may be behind any difference.
   */
  void guess(String what) {
    guessed = guessed != null ? guessed : what;
  }

  /** For a target: what either run did not model, if anything. */
  @Nullable String unmodelled() {
    return guessed != null
        ? guessed
        : source != null && source.guessed != null ? source.guessed : Caveats.of(sourceFunction());
  }

  /** Notes that the source could have gone another way, so that a difference proves nothing. */
  void doubt() {
    doubtful = true;
  }

  /** Notes that the target has left the source's course, and gives what to throw. */
  Fault diverge(Difference difference) {
    divergence = difference;
    return Fault.limit("it is not run past the difference");
  }

  void audit() {
    audited = true;
    machine.memory().watch(new AliasAudit(machine, function, source == null));
  }

  void auditOrderings() {
    orderings = new OrderingAudit(this);
    machine.memory().watch(orderings);
  }

  /**
   * For a target: how it promises other threads less than its source, if both were audited for
   * that.
   */
  @Nullable Difference orderingDifference(long[] sourceCounts, long[] targetCounts) {
    return orderings == null || source == null || source.orderings == null
        ? null
        : orderings.against(source.orderings, sourceCounts, targetCounts);
  }

  boolean isAudited() {
    return audited;
  }

  boolean hasDiverged() {
    return divergence != null;
  }

  boolean wasFreedBySource(Allocation object) {
    return source != null
        && object.origin() instanceof InputObject input
        && source.allocators.freed().contains(input);
  }

  void execute(Executor executor, Subject subject) {
    machine.setFuel(fuel);
    try {
      arguments = Parameter.valuesFor(this, subject.parameters());
      outcome =
          executor.call(
              function,
              source == null || subject.dropped().isEmpty()
                  ? arguments
                  : IntStream.range(0, arguments.length)
                      .filter(i -> !subject.dropped().contains(i))
                      .mapToObj(i -> arguments[i])
                      .toArray());
    } catch (Fault fault) {
      outcome = new Outcome.Faulted(fault);
    }
    executed = fuel - machine.fuel();
    if (source == null) {
      doubtful |= machine.choices().wasFollowed();
      switch (outcome) {
        case Outcome.Returned returned -> observeEnd(returned.value());
        case Outcome.Unwound unwound -> observeEnd(unwound.exception());
        case Outcome.Faulted faulted -> regions.growth().faulted(faulted.fault());
        case Outcome.Exited _ -> {}
      }
    }
  }

  /** Whether it is known how the run ends, and that is not by undefined behaviour. */
  boolean isDefined() {
    Fault fault = fault();
    return fault == null || fault.kind() == Fault.Kind.ENDLESS;
  }

  /** For a target: whether nothing can be said of it, or of a difference from its source. */
  boolean isUndecided() {
    Fault fault = fault();
    return divergence == null
        && fault != null
        && switch (fault.kind()) {
          case LIMIT, UNSUPPORTED -> true;
          case ENDLESS -> false;
          case UNDEFINED -> mayReachAddressZero(fault) || inheritsProgress(fault);
        };
  }

  boolean isInDoubt() {
    return doubtful
        || unmodelled() != null
        || allocators.isInDoubt()
        || (source != null && source.doubtful);
  }

  /** For a target that is not undecided: how it fails to refine its source, if it does. */
  @Nullable Difference difference() {
    Run expected = Objects.requireNonNull(source);
    Difference breach = trace.claims().breach();
    if (breach != null || divergence != null) {
      return breach != null ? breach : divergence;
    }
    if (!isDefined()) {
      return ofEnding(Kind.UNDEFINED_BEHAVIOUR, expected);
    }
    Event missing = trace.missing();
    if (missing != null) {
      return new Difference(Kind.CALLS, "the next event", missing.describe(), "none");
    }
    if (end() != expected.end()) {
      return ofEnding(Kind.TERMINATION, expected);
    }
    if (expected.finalMemory == null) {
      return null;
    }
    Refinement refinement = new Refinement(this, expected.finalMemory, trace.pairings());
    Difference difference =
        expected.outcome() instanceof Outcome.Returned before
                && outcome() instanceof Outcome.Returned after
                && !function.returnType().isVoid()
            ? refinement.ofValue("the result", function.returnType(), before.value(), after.value())
            : null;
    difference = difference != null ? difference : refinement.ofMemory(Set.of());
    if (difference == null && Placement.concerns(expected.finalMemory)) {
      difference =
          new Placement(this, expected.finalMemory, refinement, _ -> true).difference(_ -> false);
    }

    if (difference == null && !allocators.freed().equals(expected.allocators.freed())) {
      return new Difference(
          Kind.MEMORY,
          "what is freed",
          expected.allocators.freed().toString(),
          allocators.freed().toString());
    }
    return difference;
  }

  private Difference ofEnding(Kind kind, Run expected) {
    return new Difference(
        kind, "the outcome", Descriptions.outcome(expected), Descriptions.outcome(this));
  }

  private End end() {
    return switch (outcome()) {
      case Outcome.Returned _ -> End.RETURNS;
      case Outcome.Unwound _ -> End.UNWINDS;
      case Outcome.Exited _ -> trace.stuckIn() == null ? End.TRAPS : End.NEVER;
      case Outcome.Faulted _ -> End.NEVER;
    };
  }

  private void observeEnd(Object result) {
    Observation memory = new Observation(this, true);
    memory.addAmbient();
    memory.addPointees(result, true, true, true);
    trace.addEscaped(memory);
    finalMemory = memory;
  }

  /**
   * When LLVM merges two loops, the one that was allowed to be endless may get the metadata of the
   * other.
   */
  private boolean inheritsProgress(Fault fault) {
    return !world.terrain().isWild()
        && source != null
        && source.fault() != null
        && String.valueOf(fault.getMessage()).contains("must make progress");
  }

  /**
   * Where null is a valid address the machine has at most a small object there, so the fault may be
   * its own.
   */
  private static boolean mayReachAddressZero(Fault fault) {
    if ((fault.violation() != Violation.NULL_POINTER && fault.violation() != Violation.PROVENANCE)
        || fault.stack().isEmpty()) {
      return false;
    }
    Instruction at = fault.stack().getFirst();
    return at.function().has(AttributeKind.NULL_POINTER_IS_VALID)
        || (at instanceof MemoryAccess access
            && (access.isVolatile() || !access.pointer().type().equals(Type.PTR)));
  }
}
