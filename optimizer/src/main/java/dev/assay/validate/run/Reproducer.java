package dev.assay.validate.run;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Call;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.link.Extractor;
import dev.assay.link.Linker;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import dev.assay.text.IrPrinter;
import dev.assay.validate.input.Datum;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes a counterexample as one module: both functions as {@code @src} and {@code @tgt}, all that
 * they refer to, and a {@link Harness} that calls them.
 */
public final class Reproducer {
  private static final int MAX_SEED = 8;
  private static final long FUEL = 50_000_000;
  private static final int DIFFERENT = 1;

  private Reproducer() {}

  /** The first lines say how to replay it, which has been tried. */
  public static String write(
      Trial trial, Subject subject, boolean calleesUnknown, List<String> comment) {
    ModulePair modules = trial.source().modules();
    IrModule source = extract(trial, subject.source(), "src", calleesUnknown);
    IrModule target = extract(trial, subject.target(), "tgt", calleesUnknown);
    separate(modules, source, target);
    IrModule both = Linker.link(List.of(source, target));
    IrModule module = new Harness(trial, both).attach();
    String header =
        comment.stream()
            .flatMap(String::lines)
            .map(line -> "; " + line + "\n")
            .collect(Collectors.joining());
    return howToReplay(module, modules.geometry().vscale()) + header + IrPrinter.print(module);
  }

  private static IrModule extract(
      Trial trial, Function function, String name, boolean calleesUnknown) {
    Extractor extractor = new Extractor(function.module()).add(function, name);
    for (String symbol :
        trial.world().symbols().stream().map(Datum.Symbol::name).distinct().toList()) {
      GlobalValue global = function.module().global(symbol);
      if (name.equals("src") && global instanceof GlobalVariable && !global.name().equals(name)) {
        extractor.add(global);
      }
    }
    IrModule module = (calleesUnknown ? extractor.withoutCalleeBodies() : extractor).extract();
    GlobalValue main = module.global("main");
    if (main != null) {
      module.rename(main, module.freeName("main.original"));
    }
    return module;
  }

  /** Leaves the target its own functions and constants, and has it share the source's variables. */
  private static void separate(ModulePair modules, IrModule source, IrModule target) {
    for (GlobalValue global : target.globals()) {
      GlobalVariable original = modules.source().variable(global.name());
      if (global.isDeclaration() || global.name().equals("tgt")) {
        continue;
      }
      if (global instanceof GlobalVariable variable
          && original != null
          && modules.isShared(original)) {
        if (source.global(global.name()) != null) {
          variable.setInitializer(null);
          variable.setComdat(null);
        }
      } else if (source.global(global.name()) != null) {
        target.rename(global, target.freeName(global.name() + ".tgt"));
      }
    }
    for (IrModule module : List.of(source, target)) {
      for (GlobalValue global : module.globals()) {
        if (!global.isNumbered()
            && !modules.absent().contains(global.name())
            && !(global instanceof GlobalVariable variable
                && variable.isConstant()
                && module.equals(target)
                && !variable.isDeclaration())) {
          global.setLinkage(Linkage.EXTERNAL);
        }
      }
    }
  }

  private static String howToReplay(IrModule module, int vscale) {
    for (boolean strict : List.of(false, true)) {
      for (int seed = 0; seed <= MAX_SEED; seed++) {
        ExecutionOptions options =
            ExecutionOptions.DEFAULT
                .withCompile(false)
                .withSeed(seed)
                .withStrict(strict)
                .withVscale(vscale)
                .withLimits(Limits.DEFAULT.withFuel(FUEL));
        try (Executor executor = new Executor(module, options)) {
          Outcome outcome = executor.runMain(List.of());
          if (showsDifference(outcome, executor.machine())) {
            boolean scalable =
                module.definitions().stream()
                    .flatMap(function -> function.instructions().stream())
                    .anyMatch(
                        each ->
                            each.type().isScalable()
                                || (each instanceof Call call
                                    && call.intrinsic() == Intrinsic.VSCALE));
            return "; RUN: assay run %s"
                + (seed == 0 ? "" : " --seed " + seed)
                + (strict ? " --strict" : "")
                + (scalable ? " --vscale " + vscale : "")
                + "\n";
          }
          if (outcome instanceof Outcome.Faulted faulted
              && faulted.fault().kind() == Fault.Kind.LIMIT) {
            break;
          }
        }
      }
    }
    return "; RUN: assay diff %s\n"
        + "; A plain run cannot show this difference: it depends on more than a program can"
        + " set up.\n";
  }

  private static boolean showsDifference(Outcome outcome, Machine machine) {
    return switch (outcome) {
      case Outcome.Exited exited -> exited.status() == DIFFERENT;
      case Outcome.Faulted faulted ->
          (faulted.fault().kind() == Fault.Kind.UNDEFINED
                  || faulted.fault().kind() == Fault.Kind.ENDLESS)
              && Harness.hasReachedTarget(machine);
      case Outcome.Returned _, Outcome.Unwound _ -> false;
    };
  }
}
