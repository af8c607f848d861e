package dev.assay.builtins.intrinsic;

import dev.assay.ir.FunctionType;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Type;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Values;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Inline assembly that only restrains the optimizer: it has no instruction with an effect. */
public final class EmptyAssembly {
  private static final Pattern IDLE_LINE = Pattern.compile("\\s*(#.*|//.*|nop|pause|yield)?\\s*");

  private EmptyAssembly() {}

  /** Null unless the code is empty, and each output is in the register of an input. */
  public static @Nullable Builtin bind(InlineAsm assembly, FunctionType type) {
    if (!assembly.code().lines().allMatch(IDLE_LINE.asMatchPredicate())) {
      return null;
    }
    if (type.result().isVoid()) {
      return _ -> Values.VOID;
    }
    List<String> constraints = List.of(assembly.constraints().split(",", -1));
    List<String> inputs =
        constraints.stream().filter(each -> !isInRegister(each) && !each.startsWith("~")).toList();
    int[] sources =
        IntStream.range(0, constraints.size())
            .filter(i -> isInRegister(constraints.get(i)))
            .map(i -> inputs.indexOf(Integer.toString(i)))
            .toArray();
    for (int i = 0; i < sources.length; i++) {
      Type output = sources.length == 1 ? type.result() : type.result().elementType(i);
      if (sources[i] < 0 || !type.parameters().get(sources[i]).equals(output)) {
        return null;
      }
    }
    return a ->
        sources.length == 1 ? a[sources[0]] : Arrays.stream(sources).mapToObj(i -> a[i]).toArray();
  }

  /** Whether the constraint is for an output that is part of the call's result. */
  private static boolean isInRegister(String constraint) {
    return constraint.startsWith("=") && !constraint.startsWith("=*");
  }
}
