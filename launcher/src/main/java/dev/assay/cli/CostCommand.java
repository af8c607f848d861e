package dev.assay.cli;

import dev.assay.audit.Estimator;
import dev.assay.audit.PriceAudit;
import dev.assay.audit.PricedFunction;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.cost.CostKind;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Names;
import dev.assay.report.cost.Detail;
import dev.assay.report.cost.Findings;
import dev.assay.report.cost.JsonReport;
import dev.assay.report.cost.TextReport;
import dev.assay.source.InputException;
import dev.assay.source.Suggestion;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code assay cost}: static estimates, and the audits that show how right they are. */
@Command(
    description = "Estimate what functions cost, and audit the estimates.",
    footer = {
      "  assay cost f.ll --target aarch64 --kind code-size",
      "  assay cost f.ll --function dot --by block,rule",
      "  assay cost lib/*.ll --audit prices --model llvm"
    })
final class CostCommand extends Subcommand {
  enum Model {
    ASSAY,
    LLVM
  }

  enum Question {
    PRICES
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "IR or bitcode; - is standard input.")
  List<Path> files = new ArrayList<>();

  @Mixin TargetOptions targetOptions = new TargetOptions();

  @Option(
      names = {"--kind", "--cost-kind"},
      paramLabel = "K",
      description = "throughput (the default), latency, code-size or size-latency.")
  CostKind kind = CostKind.THROUGHPUT;

  @Option(
      names = "--model",
      paramLabel = "M",
      description = "assay (the default), or llvm for the estimates of opt's print<cost-model>.")
  Model model = Model.ASSAY;

  @Option(
      names = "--function",
      split = ",",
      paramLabel = "F",
      description = "Report on these functions only.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "D",
      description = "Break down by function, loop, block, opcode, instruction or rule.")
  Set<Detail> details = new LinkedHashSet<>();

  @Option(
      names = "--audit",
      split = ",",
      paramLabel = "Q",
      description = "prices: compare with llc and llvm-mca.")
  Set<Question> questions = new LinkedHashSet<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Rows in each ranked table (default: 10).")
  int top = 10;

  @Option(names = "--json", description = "Print JSON Lines, one object for each function.")
  boolean json;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description = "Keep the answers of LLVM's tools here, and reuse them.")
  @Nullable Path cache;

  @Override
  public Integer call() {
    if (top < 0) {
      throw new InputException("--top takes a number of rows, not " + top);
    }
    List<IrModule> modules = files.stream().map(file -> ModuleInput.read(file, streams())).toList();
    Target target = commonTarget(modules);
    LlvmTools tools = new LlvmTools(cache);
    List<Estimator> models = List.of(Estimator.assay(target), Estimator.llvm(tools, target));
    List<Estimator> chosenFirst = model == Model.ASSAY ? models : models.reversed();
    List<Function> functions = selected(modules);
    List<PricedFunction> priced =
        functions.stream()
            .map(function -> new PricedFunction(function, chosenFirst.getFirst(), kind))
            .toList();
    List<PriceAudit> prices =
        questions.contains(Question.PRICES)
            ? PriceAudit.of(chosenFirst, tools, target, functions)
            : List.of();
    Findings findings =
        new Findings(chosenFirst.getFirst().name(), target.name(), kind, priced, prices, List.of());
    if (json) {
      new JsonReport(findings, details).print(out());
      TextReport.printSummary(findings, err());
    } else {
      TextReport.print(findings, details, top, out());
    }
    return ExitStatus.OK;
  }

  private Target commonTarget(List<IrModule> modules) {
    List<String> names = modules.stream().map(targetOptions::nameFor).distinct().toList();
    if (names.size() > 1) {
      throw new InputException(
          "the files are for different targets ("
              + String.join(", ", names)
              + "); choose one with --target");
    }
    return Targets.load(names.getFirst());
  }

  private List<Function> selected(List<IrModule> modules) {
    List<Function> all = modules.stream().flatMap(module -> module.definitions().stream()).toList();
    if (only.isEmpty()) {
      return all;
    }
    List<String> wanted =
        only.stream()
            .map(name -> Names.encode(name.startsWith("@") ? name.substring(1) : name))
            .toList();
    List<String> defined = all.stream().map(Function::name).toList();
    for (String name : wanted) {
      if (!defined.contains(name)) {
        throw new InputException(
            "no function '"
                + Names.decode(name)
                + "' is defined"
                + Suggestion.didYouMean(name, defined));
      }
    }
    return all.stream().filter(function -> wanted.contains(function.name())).toList();
  }
}
