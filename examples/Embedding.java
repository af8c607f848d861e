import dev.assay.cost.CostModel;
import dev.assay.exec.Executor;
import dev.assay.exec.FaultReport;
import dev.assay.exec.Outcome;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.pass.PassConfiguration;
import dev.assay.pass.PassManager;
import dev.assay.pipeline.Passes;
import dev.assay.target.Targets;
import dev.assay.text.IrPrinter;
import dev.assay.validate.Judgement;
import dev.assay.validate.ValidationOptions;
import dev.assay.validate.Validator;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/** Parses, optimizes, compares and runs a function from Java. */
public final class Embedding {
  private static final String IR =
      """
      define i32 @scale(i32 %x, i32 %divisor) {
        %same = add i32 %x, 0
        %scaled = sdiv i32 %same, %divisor
        ret i32 %scaled
      }
      """;

  private Embedding() {}

  public static void main(String[] arguments) {
    IrModule module = IrReader.read("scale.ll", IR);
    Function scale = module.function("scale");
    Function original = scale.copy();

    CostModel costs = CostModel.of(Targets.load("x86-64-v3"), module.layout());
    new PassManager(Passes.defaultPipeline(), new PassConfiguration(costs), List.of()).run(module);
    System.out.print(IrPrinter.print(scale));

    try (Validator validator = new Validator(module, module, ValidationOptions.DEFAULT)) {
      Judgement judgement = validator.compare(original, scale);
      System.out.println(judgement.verdict().label());
    }

    try (Executor executor = new Executor(module)) {
      for (long divisor : new long[] {2, 0}) {
        switch (executor.call(scale, 84L, divisor)) {
          case Outcome.Returned returned -> System.out.println(returned.value());
          case Outcome.Faulted faulted -> System.out.print(FaultReport.of(faulted.fault()));
          case Outcome other -> System.out.println(other);
        }
      }
    }

    try (Context context = Context.create("assay")) {
      Value loaded = context.eval("assay", IR);
      System.out.println(loaded.getMember("scale").execute(-84, 2).asInt());
    }
  }
}
