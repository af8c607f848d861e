package dev.assay.cli;

import dev.assay.audit.CountAudit;
import dev.assay.audit.DecisionAudit;
import dev.assay.audit.Estimator;
import dev.assay.audit.FunctionCounts;
import dev.assay.audit.PriceAudit;
import dev.assay.audit.PricedFunction;
import dev.assay.audit.ProgramWorkload;
import dev.assay.audit.Replays;
import dev.assay.audit.Workload;
import dev.assay.audit.llvm.LlvmTools;
import dev.assay.builtins.Host;
import dev.assay.cli.AuditOptions.Question;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.exec.FaultReport;
import dev.assay.exec.Outcome;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Names;
import dev.assay.pass.Pass;
import dev.assay.pipeline.Passes;
import dev.assay.report.cost.Detail;
import dev.assay.report.cost.Findings;
import dev.assay.report.cost.HtmlReport;
import dev.assay.report.cost.JsonReport;
import dev.assay.report.cost.TextReport;
import dev.assay.runtime.Fault;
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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code assay cost}: static estimates, and the audits that show how right they are. */
@Command(
    description = {
      "Estimate what functions cost, and audit the estimates.",
      "Words after -- are the arguments of main, whose output goes to standard error."
    },
    footer = {
      "  assay cost f.ll --target aarch64 --kind code-size",
      "  assay cost f.ll --function dot --by block,rule",
      "  assay cost prog.ll --run --html report.html -- 100",
      "  assay cost f.ll --run --entry dot --arg 64 --max-error 10",
      "  assay cost prog.ll --audit decisions --passes=sroa,simplifycfg",
      "  assay cost lib/*.ll --audit prices --model llvm"
    })
final class CostCommand extends Subcommand {
  enum Model {
    ASSAY,
    LLVM
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Textual IR or bitcode; - is standard input. Files that run are linked.")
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
      converter = FunctionName.class,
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
      names = "--top",
      paramLabel = "N",
      description = "Rows in each ranked table (default: 10).")
  int top = 10;

  @Option(names = "--json", description = "Print JSON Lines, one object for each function.")
  boolean json;

  @Option(
      names = "--html",
      paramLabel = "OUT",
      description = "Also write a page with plots and the shaded IR; with -, print only that.")
  @Nullable Path html;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description = "Keep the answers of LLVM's tools here, and reuse them.")
  @Nullable Path cache;

  @Mixin AuditOptions audits = new AuditOptions();
  @Mixin EntryOptions entry = new EntryOptions();
  @Mixin GuestOptions guest = new GuestOptions();
  @Mixin PipelineOptions pipeline = new PipelineOptions();

  private final List<String> omissions = new ArrayList<>();

  @Spec
  void addPassOptions(CommandSpec spec) {
    pipeline.addTo(spec);
  }

  @Override
  boolean runsMain() {
    return true;
  }

  @Override
  public Integer call() {
    boolean runs = audits.needsRun();
    checkUsage(runs);
    List<Pass> passes = pipeline.passes();
    List<IrModule> modules =
        runs
            ? List.of(ModuleInput.link(files, streams()))
            : files.stream().map(file -> ModuleInput.read(file, streams())).toList();
    Target target = commonTarget(modules);
    LlvmTools tools = new LlvmTools(cache);
    List<Estimator> both = List.of(Estimator.assay(target), Estimator.llvm(tools, target));
    List<Estimator> models = model == Model.ASSAY ? both : both.reversed();
    List<Function> functions = selected(modules);
    List<PricedFunction> priced =
        functions.stream()
            .map(function -> new PricedFunction(function, models.getFirst(), kind))
            .toList();

    Workload workload = runs ? workload(modules.getFirst(), functions) : null;
    CountAudit counts = workload == null ? null : CountAudit.of(workload, priced);
    Fault fault =
        workload instanceof ProgramWorkload program
                && program.outcome() instanceof Outcome.Faulted(Fault stopped)
            ? stopped
            : null;
    if (fault != null) {
      err().print(FaultReport.of(fault));
      err().println("note: the counts are those of the run up to this point");
    }
    List<PriceAudit> prices = auditPrices(models, tools, target, functions);
    DecisionAudit decisions =
        workload == null || counts == null || fault != null
            ? null
            : auditDecisions(
                workload, counts, passes, CostModel.of(target, modules.getFirst().layout()));

    Findings findings =
        new Findings(
            models.getFirst().name(),
            target.name(),
            kind,
            priced,
            counts,
            decisions,
            prices,
            omissions);
    report(findings, modules);
    List<String> breaches = audits.breaches(findings);
    breaches.forEach(breach -> err().println("error: " + breach));
    return fault != null
        ? ExitStatus.of(fault)
        : breaches.isEmpty() ? ExitStatus.OK : ExitStatus.FOUND;
  }

  /** Refuses the options that would be ignored. */
  private void checkUsage(boolean runs) {
    if (top < 0 || (audits.maxRuns != null && audits.maxRuns < 1)) {
      throw new InputException(
          top < 0 ? "--top cannot be negative" : "--max-runs must be at least 1");
    }
    if (!runs && (entry.name != null || !entry.texts.isEmpty() || !programArguments().isEmpty())) {
      throw new InputException("an entry or arguments need --run");
    }
    if (!runs && audits.maxError != null && !audits.asks(Question.PRICES)) {
      throw new InputException("--max-error needs --run or --audit");
    }
    if (!pipeline.forcedNumbers().isEmpty()) {
      throw new InputException("--force is for 'assay opt'; the audit forces each decision itself");
    }
    if (json && printsHtml()) {
      throw new InputException("--json and --html - both want standard output");
    }
  }

  private boolean printsHtml() {
    return html != null && Streams.isStandard(html);
  }

  private Workload workload(IrModule module, List<Function> functions) {
    Function function = entry.function(module);
    List<Constant> arguments = entry.arguments(module, function);
    boolean namesProgram = function != null || !programArguments().isEmpty();
    if (audits.generate && namesProgram) {
      throw new InputException(
          "--generate takes neither an entry nor arguments; choose functions with --function");
    }
    Function main = module.function("main");
    if (audits.generate || (!namesProgram && (main == null || main.isDeclaration()))) {
      return new GeneratedWorkload(functions, guest.seed);
    }
    Host host = guest.host(new Streams(streams().in(), err(), err(), false));
    return new ProgramWorkload(
        module,
        guest.toOptions(streams()),
        host,
        function == null ? "main" : function.toString(),
        executor ->
            function == null
                ? executor.runMain(programArguments())
                : executor.run(function, arguments));
  }

  /** With plain {@code --run}, a person gets every audit that is possible. */
  private boolean triesAll() {
    return (audits.run || audits.generate)
        && audits.named.isEmpty()
        && audits.maxError == null
        && (!json || html != null);
  }

  private List<PriceAudit> auditPrices(
      List<Estimator> models, LlvmTools tools, Target target, List<Function> functions) {
    if (audits.asks(Question.PRICES)) {
      return PriceAudit.of(models, tools, target, functions);
    }
    if (!triesAll()) {
      return List.of();
    }
    if (instructionsIn(
            functions.isEmpty() ? functions : functions.getFirst().module().definitions())
        > AuditOptions.MOST_DEFAULT_COMPILED) {
      omissions.add("Prices: llc would take long over this module; ask with --audit prices.");
      return List.of();
    }
    try {
      return PriceAudit.of(models, tools, target, functions);
    } catch (InputException e) {
      omissions.add("Prices: " + e.reason().replace('\n', ' ') + ".");
      return List.of();
    }
  }

  private @Nullable DecisionAudit auditDecisions(
      Workload workload, CountAudit counts, List<Pass> passes, CostModel costModel) {
    if (!audits.asks(Question.DECISIONS) && !triesAll()) {
      return null;
    }
    List<Function> ran = counts.called().stream().map(FunctionCounts::function).toList();
    int runs = audits.runsFor(workload.steps(), instructionsIn(ran));
    if (!audits.asks(Question.DECISIONS) && (runs == 0 || guest.directory != null)) {
      omissions.add(
          "Decisions: they need many more runs of a program that "
              + (runs == 0 ? "is large or slow" : "may change files")
              + "; ask with --audit decisions.");
      return null;
    }
    return DecisionAudit.of(
        new Replays(workload, Passes.modelAfter(passes, costModel), kind),
        ran,
        passes,
        pipeline.configuration(costModel),
        runs);
  }

  private static long instructionsIn(List<Function> functions) {
    return functions.stream().mapToLong(Function::instructionCount).sum();
  }

  private void report(Findings findings, List<IrModule> modules) {
    if (html != null) {
      streams()
          .write(
              html,
              HtmlReport.of(
                  findings,
                  modules.getFirst().name()
                      + (modules.size() > 1 ? " and " + (modules.size() - 1) + " more" : ""),
                  top));
    }
    if (json) {
      new JsonReport(findings, details).print(out());
      TextReport.printSummary(findings, err());
    } else if (!printsHtml()) {
      TextReport.print(findings, details, top, out());
    }
    out().flush();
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

    List<String> defined = all.stream().map(Function::name).toList();
    for (String name : only) {
      if (!defined.contains(name)) {
        throw new InputException(
            "no function '"
                + Names.decode(name)
                + "' is defined"
                + Suggestion.didYouMean(name, defined));
      }
    }
    return all.stream().filter(function -> only.contains(function.name())).toList();
  }
}
