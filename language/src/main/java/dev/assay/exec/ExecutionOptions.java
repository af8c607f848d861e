package dev.assay.exec;

import com.oracle.truffle.api.source.Source;
import dev.assay.builtins.Host;
import dev.assay.builtins.Library;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalObject;
import dev.assay.nodes.CallListener;
import dev.assay.nodes.Hooks;
import dev.assay.nodes.Tier;
import dev.assay.nodes.Tracer;
import dev.assay.nodes.Translation;
import dev.assay.nodes.fast.ComparisonListener;
import dev.assay.runtime.Externals;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Settings;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How an {@link Executor} runs its module. Each {@code with} method gives a changed copy. */
public final class ExecutionOptions implements Cloneable {
  /** The C library with no input, output or files; default limits; hot code is compiled. */
  public static final ExecutionOptions DEFAULT = new ExecutionOptions();

  public static final long DEFAULT_WARM_UP = 1000;

  private Limits limits = Limits.DEFAULT;
  private int vscale = 1;
  private long seed;
  private boolean strict;
  private boolean tracksChoices;
  private boolean listsHeap;
  private boolean counting;
  private Tier tier = Tier.BYTECODE;
  private long warmUp = DEFAULT_WARM_UP;
  private Consumer<Translation> translations = _ -> {};
  private Host host = Host.silent();
  private java.util.function.@Nullable Function<Machine, Externals> externals;
  private UnaryOperator<Function> bodies = UnaryOperator.identity();
  private ToLongFunction<GlobalObject> placement = _ -> 0;
  private @Nullable CallListener calls;
  private @Nullable ComparisonListener comparisons;
  private @Nullable Tracer tracer;

  private ExecutionOptions() {}

  /**
   * Fuel is counted only if it is limited here. {@link Machine#setFuel} may then change it for a
   * run.
   */
  public ExecutionOptions withLimits(Limits value) {
    return with(copy -> copy.limits = value);
  }

  public ExecutionOptions withVscale(int value) {
    return with(copy -> copy.vscale = value);
  }

  /**
   * Decides undef, {@code freeze} and the bits of NaNs. Seed 0 gives zeros, and the hardware's
   * NaNs.
   */
  public ExecutionOptions withSeed(long value) {
    return with(copy -> copy.seed = value);
  }

  /** See {@link Settings#strict}. A strict run also ends when a loop provably never would. */
  public ExecutionOptions withStrict(boolean value) {
    return with(copy -> copy.strict = value);
  }

  /** See {@link Choices}. */
  public ExecutionOptions withTracksChoices(boolean value) {
    return with(copy -> copy.tracksChoices = value);
  }

  /** Keeps the list that {@link Heap#liveObjects} gives. */
  public ExecutionOptions withListsHeap(boolean value) {
    return with(copy -> copy.listsHeap = value);
  }

  /** Fills the {@link Profile}. */
  public ExecutionOptions withCounting(boolean value) {
    return with(copy -> copy.counting = value);
  }

  /** Whether hot code is compiled, by the default tier. */
  public ExecutionOptions withCompile(boolean value) {
    return withTier(value ? DEFAULT.tier : Tier.INTERPRETER);
  }

  public ExecutionOptions withTier(Tier value) {
    return with(copy -> copy.tier = value);
  }

  /** About how often each instruction is interpreted before it becomes bytecode. */
  public ExecutionOptions withWarmUp(long value) {
    return with(copy -> copy.warmUp = value);
  }

  /** Hears whenever code becomes bytecode. */
  public ExecutionOptions withTranslationListener(Consumer<Translation> value) {
    return with(copy -> copy.translations = value);
  }

  /** What the C library may reach. */
  public ExecutionOptions withHost(Host value) {
    return with(copy -> copy.host = value);
  }

  /** Another world outside the module than the C library. */
  public ExecutionOptions withExternals(java.util.function.Function<Machine, Externals> value) {
    return with(copy -> copy.externals = value);
  }

  /**
   * Gives the body to run for each function, such as an earlier copy. Null or a declaration makes
   * it external. The answer for a function must not change.
   */
  public ExecutionOptions withBodies(UnaryOperator<Function> value) {
    return with(copy -> copy.bodies = value);
  }

  /** Gives each symbol's address, or 0 for any. */
  public ExecutionOptions withPlacement(ToLongFunction<GlobalObject> value) {
    return with(copy -> copy.placement = value);
  }

  public ExecutionOptions withCallListener(CallListener value) {
    return with(copy -> copy.calls = value);
  }

  public ExecutionOptions withComparisonListener(ComparisonListener value) {
    return with(copy -> copy.comparisons = value);
  }

  public ExecutionOptions withTracer(Tracer value) {
    return with(copy -> copy.tracer = value);
  }

  public Limits limits() {
    return limits;
  }

  Host host() {
    return host;
  }

  Tier tier() {
    return tracer == null ? tier : Tier.INTERPRETER;
  }

  Settings settings() {
    return new Settings(limits, vscale, seed, strict, tracksChoices, listsHeap);
  }

  Hooks hooks(@Nullable Source source) {
    return new Hooks(
        bodies,
        placement,
        counting,
        tier(),
        warmUp,
        translations,
        calls,
        comparisons,
        tracer,
        tier() == Tier.GRAAL ? source : null);
  }

  Externals externals(Machine machine) {
    return externals != null ? externals.apply(machine) : new Library(machine, host);
  }

  private ExecutionOptions with(Consumer<ExecutionOptions> change) {
    try {
      ExecutionOptions copy = (ExecutionOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
