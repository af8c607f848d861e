package dev.assay.validate.run;

import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.MemoryAccess;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import java.util.stream.IntStream;

/** A quick first look at one input, for functions whose whole effect is their result. */
public final class PlainRunner {
  public enum Look {
    UNDEFINED,
    UNFINISHED,
    SAME,
    NEEDS_TRIAL
  }

  private final Subject subject;
  private final Executor source;
  private final Executor target;
  private long executed;

  PlainRunner(Subject subject, Side source, Side target) {
    this.subject = subject;
    this.source = source.executor();
    this.target = target.executor();
  }

  /** Whether the function has only numbers to go on, and nothing to change. */
  public static boolean suits(Function function, boolean calleesRun) {
    return isSelfContained(function, calleesRun ? 2 : 0)
        && function.functionType().parameters().stream()
            .allMatch(
                type ->
                    !type.isScalable() && (type.isIntOrIntVector() || type.isFloatOrFloatVector()));
  }

  private static boolean isSelfContained(Function function, int depth) {
    return !function.isDeclaration()
        && !function.functionType().variadic()
        && !function.has(AttributeKind.NULL_POINTER_IS_VALID)
        && function.instructions().stream()
            .allMatch(
                instruction ->
                    !(instruction instanceof MemoryAccess access && access.isVolatile())
                        && !(instruction instanceof Call call && call.isVolatile())
                        && instruction.operands().stream()
                            .allMatch(
                                operand ->
                                    switch (operand) {
                                      case Function callee ->
                                          (callee.isIntrinsic()
                                                  && !callee.name().contains(".constrained."))
                                              || (depth > 0
                                                  && function.instructionCount() < 100
                                                  && !callee.equals(function.original())
                                                  && isSelfContained(callee, depth - 1));
                                      case Constant constant ->
                                          !Constants.contains(
                                              constant, GlobalValue.class::isInstance);
                                      default -> true;
                                    }));
  }

  public long executed() {
    return executed;
  }

  public Look look(Object[] arguments, long fuel) {
    Outcome before = call(source, subject.source(), arguments, fuel);
    if (before instanceof Outcome.Faulted faulted && faulted.fault().kind() != Fault.Kind.ENDLESS) {
      return faulted.fault().kind() == Fault.Kind.UNDEFINED ? Look.UNDEFINED : Look.UNFINISHED;
    }
    Outcome after = call(target, subject.target(), arguments, 8 * fuel);
    return before instanceof Outcome.Returned a
            && after instanceof Outcome.Returned b
            && isSame(a.value(), b.value())
        ? Look.SAME
        : Look.NEEDS_TRIAL;
  }

  private static boolean isSame(Object source, Object target) {
    if (source instanceof Object[] lanes) {
      return IntStream.range(0, lanes.length)
          .allMatch(i -> isSame(lanes[i], ((Object[]) target)[i]));
    }
    return source instanceof Poison
        || source.equals(target)
        || (source instanceof Uncertain some
            && some.spread() == Uncertain.Spread.CHOSEN
            && some.value()
                .equals(
                    target instanceof Uncertain other && !other.isUndef()
                        ? other.value()
                        : target));
  }

  private Outcome call(Executor executor, Function function, Object[] arguments, long fuel) {
    executor.reset();
    executor.machine().setFuel(fuel);
    Outcome outcome = executor.call(function, arguments);
    executed += fuel - executor.machine().fuel();
    return outcome;
  }

  /** Leaves no counts behind for the next trial to take as its own. */
  public void finish() {
    var _ = source.profile().takeBlockCounts(subject.source());
    var _ = target.profile().takeBlockCounts(subject.target());
  }
}
