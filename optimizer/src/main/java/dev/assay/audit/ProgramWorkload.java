package dev.assay.audit;

import dev.assay.builtins.Host;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.exec.Profile;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.nodes.CallListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of {@code main}, or of an entry function. */
public final class ProgramWorkload implements Workload {
  /** Below this many instructions, compiling costs more than it saves. */
  private static final long WORTH_COMPILING = 30_000_000;

  /** A replay that takes this many times the steps of the first run has gone astray. */
  private static final long PATIENCE = 8;

  private static final long SPARE_STEPS = 100_000;

  private final IrModule module;
  private final ExecutionOptions options;
  private final Host host;
  private final String description;
  private final java.util.function.Function<Executor, Outcome> start;
  private final ByteArrayOutputStream input = new ByteArrayOutputStream();
  private @Nullable Outcome outcome;
  private long steps;

  /** {@code start} begins the run on an executor; the first run's world is {@code host}. */
  public ProgramWorkload(
      IrModule module,
      ExecutionOptions options,
      Host host,
      String description,
      java.util.function.Function<Executor, Outcome> start) {
    this.module = module;
    this.options = options.withCounting(true);
    this.host = host;
    this.description = description;
    this.start = start;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public long steps() {
    return steps;
  }

  /** How the first run ended. */
  public Outcome outcome() {
    return Objects.requireNonNull(outcome, "nothing has run yet");
  }

  @Override
  public Trace observe(CallListener listener) {
    try (Executor executor =
        new Executor(
            module,
            options
                .withHost(with(new Recorder(), host.out(), host.err()))
                .withCallListener(listener))) {
      outcome = start.apply(executor);
      Profile profile = executor.profile();
      steps = profile.instructions();
      return _ -> Executed.in(profile);
    }
  }

  @Override
  public @Nullable Trace replay(Map<Function, Function> bodies, Set<Function> measured) {
    ExecutionOptions again =
        options
            .withHost(
                with(
                    new ByteArrayInputStream(input.toByteArray()),
                    OutputStream.nullOutputStream(),
                    OutputStream.nullOutputStream()))
            .withBodies(function -> bodies.getOrDefault(function, function))
            .withLimits(options.limits().withFuel(PATIENCE * steps + SPARE_STEPS))
            .withCompile(steps >= WORTH_COMPILING);
    try (Executor executor = new Executor(module, again)) {
      Outcome end = start.apply(executor);
      Profile profile = executor.profile();
      boolean alike =
          end instanceof Outcome.Exited
              ? end.equals(outcome)
              : end.getClass() == outcome().getClass() && !(end instanceof Outcome.Faulted);
      return alike ? _ -> Executed.in(profile) : null;
    }
  }

  private Host with(InputStream in, OutputStream out, OutputStream err) {
    return new Host(in, out, err, host.directory(), host.environment(), host.clock());
  }

  /** Keeps what the program reads, since standard input can be read only once. */
  private final class Recorder extends InputStream {
    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = host.in().read(bytes, offset, length);
      input.write(bytes, offset, Math.max(0, count));
      return count;
    }
  }
}
