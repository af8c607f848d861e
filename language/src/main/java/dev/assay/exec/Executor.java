package dev.assay.exec;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.RootNode;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.nodes.Tier;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * Runs the functions of one module with every check on. It belongs to one thread at a time, and the
 * functions must not change while it is in use.
 *
 * <p>Memory lasts from call to call until {@link #reset}. Arguments and results are as {@link
 * dev.assay.runtime.Values} describes.
 */
public final class Executor implements AutoCloseable {
  /**
   * Enough for the default limit on call depth. It is address space, and costs memory only as it is
   * used.
   */
  private static final long STACK_BYTES = 1L << 30;

  private final IrModule module;

  /** Only Graal needs one. */
  private final @Nullable Context context;

  private final Instance instance;

  public Executor(IrModule module) {
    this(module, ExecutionOptions.DEFAULT);
  }

  public Executor(IrModule module, ExecutionOptions options) {
    this.module = module;
    this.context = options.tier() == Tier.GRAAL ? GraalContext.SHARED : null;
    this.instance =
        entered(
            () ->
                new Instance(
                    context == null ? null : AssayLanguage.current(), module, options, null));
  }

  /** Starts Truffle on another thread, so that the first executor need not wait as long. */
  public static void prepare() {
    inBackground(
        () ->
            Truffle.getRuntime()
                .createVirtualFrame(
                    new Object[0], RootNode.createConstantNode(0).getFrameDescriptor()));
  }

  /** The same for what only this tier needs. */
  public static void prepare(Tier tier) {
    if (tier == Tier.GRAAL) {
      inBackground(() -> GraalContext.SHARED.initialize(AssayLanguage.ID));
    }
  }

  private static void inBackground(Runnable work) {
    Thread.ofPlatform().name("prepare").daemon().start(work);
  }

  public Machine machine() {
    return instance.machine();
  }

  public Profile profile() {
    return new Profile(instance.program());
  }

  /** Calls a function of the module, or a copy of one, on this thread. Constructors are not run. */
  public Outcome call(Function function, Object... arguments) {
    return entered(() -> instance.call(function, arguments));
  }

  /** Runs the constructors and then the function, with room for deep recursion. */
  public Outcome run(Function function, List<Constant> arguments) {
    return onLargeStack(
        () -> {
          Outcome started = instance.initialize();
          try {
            return started instanceof Outcome.Returned
                ? instance.call(
                    function, arguments.stream().map(instance.program()::valueOf).toArray())
                : started;
          } catch (Fault fault) {
            return new Outcome.Faulted(fault);
          }
        });
  }

  /**
   * Runs the program as its process would: constructors, {@code main}, and what {@code exit} does.
   *
   * @param arguments those after the program's name
   * @throws InputException if the module has no fit {@code main}
   */
  public Outcome runMain(List<String> arguments) {
    Function main = MainCall.find(module);
    return onLargeStack(() -> instance.runMain(main, arguments));
  }

  /** Frees the nodes and counts of a copy of a function that will not be called again. */
  public void forget(Function copy) {
    instance.program().forget(copy);
  }

  /** Forgets all runs, but keeps the nodes and the profile. */
  public void reset() {
    instance.reset();
  }

  /** Closes the files that the guest left open. */
  @Override
  public void close() {
    instance.reset();
  }

  private <T> T entered(Supplier<T> work) {
    if (context == null) {
      return work.get();
    }
    context.enter();
    try {
      return work.get();
    } finally {
      context.leave();
    }
  }

  private Outcome onLargeStack(Supplier<Outcome> work) {
    try {
      return CompletableFuture.supplyAsync(
              () -> entered(work),
              task -> Thread.ofPlatform().name("guest").daemon().stackSize(STACK_BYTES).start(task))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      instance.flush();
    }
  }
}
