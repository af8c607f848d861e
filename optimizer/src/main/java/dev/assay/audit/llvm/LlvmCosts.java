package dev.assay.audit.llvm;

import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.source.InputException;
import dev.assay.target.LlvmTarget;
import dev.assay.text.IrPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the estimates of LLVM's own cost model from {@code opt}'s {@code print<cost-model>}. */
public final class LlvmCosts {
  private static final Pattern ESTIMATE =
      Pattern.compile(
          "^Cost Model: (?:Found an estimated cost of (-?\\d+)|Invalid cost) for instruction",
          Pattern.MULTILINE);

  private LlvmCosts() {}

  /** The cost of every instruction in the module. */
  public static Map<Instruction, Cost> of(
      LlvmTools tools, @Nullable LlvmTarget target, IrModule module, CostKind kind) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-disable-output", "-passes=print<cost-model>", "-cost-kind=" + kind.keyword()));
    arguments.addAll(target == null ? List.of() : target.options());
    Matcher estimate =
        ESTIMATE.matcher(
            tools.report(
                "opt",
                arguments,
                target == null ? IrPrinter.print(module) : CompiledModule.textFor(target, module)));
    Map<Instruction, Cost> costs = new HashMap<>();
    for (Function function : module.definitions()) {
      for (Instruction instruction : function.instructions()) {
        if (!estimate.find()) {
          throw new InputException("opt printed no cost for an instruction of " + function);
        }
        costs.put(
            instruction,
            estimate.group(1) == null
                ? Cost.INVALID
                : Cost.of(Double.parseDouble(estimate.group(1))));
      }
    }
    if (estimate.find()) {
      throw new InputException(
          "opt printed more costs than " + module.name() + " has instructions");
    }
    return costs;
  }
}
