package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.ByteRange;
import dev.assay.runtime.Fault;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Shape;
import dev.assay.validate.input.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What came of running both functions on one input. */
public final class Trial {
  public enum Result {
    /** The source was undefined, ran out of fuel or met something unsupported. */
    USELESS,
    /**
     * The target ran out of fuel or met something unsupported, or it differs where the source had a
     * choice.
     */
    UNDECIDED,
    AGREES,
    DIFFERS
  }

  private final Result result;
  private final Run source;
  private final @Nullable Run target;
  private final @Nullable Difference difference;
  private final long[] sourceCounts;
  private final long[] targetCounts;

  Trial(
      Result result,
      Run source,
      @Nullable Run target,
      @Nullable Difference difference,
      long[] sourceCounts,
      long[] targetCounts) {
    this.result = result;
    this.source = source;
    this.target = target;
    this.difference = difference;
    this.sourceCounts = sourceCounts;
    this.targetCounts = targetCounts;
  }

  Trial as(Result other) {
    return new Trial(other, source, target, difference, sourceCounts, targetCounts);
  }

  Run source() {
    return source;
  }

  Run target() {
    return Objects.requireNonNull(target);
  }

  /** Whether the target was held to its alias metadata. */
  public boolean isAudited() {
    return target != null && target.isAudited();
  }

  public Result result() {
    return result;
  }

  public World world() {
    return source.world();
  }

  /** Only when the result is {@link Result#DIFFERS}. */
  public Difference difference() {
    return Objects.requireNonNull(difference);
  }

  /** How often each block of the subject's focus ran, by id. */
  public long[] sourceCounts() {
    return sourceCounts;
  }

  /** The same for the target; empty if it did not run. */
  public long[] targetCounts() {
    return targetCounts;
  }

  public List<Object> arguments() {
    return source.arguments();
  }

  /** The instructions that the source executed. */
  public long executed() {
    return source.executed();
  }

  public long work() {
    return source.work() + (target == null ? 0 : target.work());
  }

  public boolean returned() {
    return source.outcome() instanceof Outcome.Returned;
  }

  /** What kept the trial from a verdict, unless that was a choice of the source's. */
  public @Nullable Fault obstacle() {
    return target == null ? source.fault() : target.isUndecided() ? target.fault() : null;
  }

  /** If the runs differed, and something that is not modelled may be why: what that is. */
  public @Nullable String unexplained() {
    return result == Result.UNDECIDED && difference != null ? target().unmodelled() : null;
  }

  public boolean ranOutOfFuel() {
    Fault fault = source.fault();
    return fault != null
        && fault.kind() == Fault.Kind.LIMIT
        && String.valueOf(fault.getMessage()).contains("executed instructions");
  }

  /** The callees at the point where the calls of the two sides part. */
  public Set<String> calleesInDispute() {
    return target().trace().calleesInDispute();
  }

  public String sourceOutcome() {
    return Descriptions.outcome(source);
  }

  public String targetOutcome() {
    return target().hasDiverged()
        ? "is not run past the difference"
        : Descriptions.outcome(target());
  }

  /**
   * The same input with each object cut down to what the source touched, and constant unless it was
   * written.
   */
  public Input tightened() {
    Map<Long, Shape> shapes = new HashMap<>();
    for (Region region : source.regions().all()) {
      InputObject input = region.input();
      if (input != null && !input.shape().code() && !region.object().isDead()) {
        ByteRange used = region.extent();
        int anchor = input.shape().before();
        boolean unused = used.start() >= used.end();
        long after = Math.max(unused ? 0 : used.end() - anchor, input.demand().dereferenceable());
        shapes.put(
            input.key(),
            new Shape(
                unused ? 0 : (int) Math.max(0, anchor - used.start()),
                (int) Math.min(after, input.shape().after()),
                (int) Math.min(input.demand().alignment(), input.shape().alignment()),
                false,
                !region.wasWritten() && !isWritable(input)));
      }
    }
    return world().settled().withShapes(shapes).in(Input.Mode.TIGHT);
  }

  private static boolean isWritable(InputObject input) {
    return input.demand().site() instanceof Argument argument
        ? argument.attributes().has(AttributeKind.WRITABLE)
            || argument.attributes().has(AttributeKind.SRET)
        : input.demand().exclusive();
  }
}
