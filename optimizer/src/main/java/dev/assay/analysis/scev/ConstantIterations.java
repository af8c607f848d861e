package dev.assay.analysis.scev;

import dev.assay.arith.WideInt;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the iterations of a loop, following the integers that depend on constants alone.
 */
public final class ConstantIterations {
  private static final int MAX_DEPTH = 24;

  private final Loop loop;
  private final List<HeaderPhi> cycles = new ArrayList<>();
  private Map<Value, Optional<WideInt>> current = new HashMap<>();

  /** Starts in the first iteration. */
  public ConstantIterations(Loop loop) {
    this.loop = loop;
    for (Phi phi : loop.header().phis()) {
      HeaderPhi cycle = HeaderPhi.of(phi, loop);
      if (cycle != null && cycle.start() instanceof IntConstant start) {
        cycles.add(cycle);
        current.put(phi, Optional.of(start.value()));
      }
    }
  }

  /** The value in the current iteration; null if it is not constant, or is poison. */
  public @Nullable WideInt valueOf(Value value) {
    return evaluate(value, 0);
  }

  public void advance() {
    Map<Value, Optional<WideInt>> next = new HashMap<>();
    for (HeaderPhi cycle : cycles) {
      next.put(cycle.phi(), Optional.ofNullable(valueOf(cycle.next())));
    }
    current = next;
  }

  private @Nullable WideInt evaluate(Value value, int depth) {
    if (value instanceof IntConstant constant) {
      return constant.value();
    }
    Optional<WideInt> result = current.get(value);
    if (result == null) {
      boolean computed = loop.defines(value) && depth < MAX_DEPTH;
      result =
          Optional.ofNullable(
              computed
                  ? IntegerOperation.apply(
                      (Instruction) value, operand -> evaluate(operand, depth + 1))
                  : null);
      current.put(value, result);
    }
    return result.orElse(null);
  }
}
