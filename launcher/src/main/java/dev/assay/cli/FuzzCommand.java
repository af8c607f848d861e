package dev.assay.cli;

import dev.assay.fuzz.Batches;
import dev.assay.fuzz.Campaign;
import dev.assay.fuzz.Findings;
import dev.assay.fuzz.Journal;
import dev.assay.fuzz.Merge;
import dev.assay.fuzz.Shard;
import dev.assay.fuzz.trial.Examiner;
import dev.assay.fuzz.trial.Finding;
import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Tally.Count;
import dev.assay.ir.IrModule;
import dev.assay.report.CampaignReport;
import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import dev.assay.source.Printable;
import dev.assay.text.IrPrinter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code assay fuzz}: runs, merges or replays a search for faults in an optimizer. */
@Command(
    description = {
      "Search for miscompilations, crashes, hangs and invalid output.",
      "Tests random sequences of Assay's passes on all targets, or an outside tool. Findings are"
          + " reduced and saved. An interrupted run resumes when it is started again."
    },
    footer = {
      "  assay fuzz --seconds 600",
      "  assay fuzz --tool 'opt-22 -O2 -S' --seed 7",
      "  assay fuzz kernel.ll --passes=licm,indvars --target thumbv8m",
      "  parallel assay fuzz --jobs 1 --shard {}/4 -o shard{} ::: 1 2 3 4",
      "  assay fuzz --merge shard1 shard2 shard3 shard4 -o all"
    })
final class FuzzCommand extends Subcommand {
  private static final int DEFAULT_SECONDS = 60;

  @Parameters(
      paramLabel = "FILE",
      description =
          "Mutate the functions in these files or directories, in place of generating some.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Stop after this long. Default: 60, or no limit with --functions.")
  private @Nullable Double seconds;

  @Option(
      names = "--functions",
      paramLabel = "N",
      description = "Stop after this many, counted over all shards.")
  private @Nullable Long functions;

  @Option(
      names = "--max-findings",
      paramLabel = "N",
      description = "Stop at this many distinct findings.")
  private int maxFindings = Integer.MAX_VALUE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where findings and the journal go. Default: assay-findings.")
  private Path directory = Path.of("assay-findings");

  @Mixin private final SubjectOptions subject = new SubjectOptions();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Threads. Default: one for each core.")
  private int jobs = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--effort",
      paramLabel = "X",
      description =
          "Inputs for each function, as a share of what 'assay diff' tries. Default: 0.01.")
  private double effort = Campaign.USUAL_EFFORT;

  @Option(
      names = "--undef",
      description =
          "Also give a tool's functions undef, and poison in memory. LLVM has known faults with"
              + " both. Assay's passes always get them.")
  private boolean undef;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do part I of N, counted from 0 or from 1.")
  private String shard = Shard.WHOLE.toString();

  @Option(names = "--resume", description = "Go on after an earlier run even if that finished.")
  private boolean resume;

  @Option(names = "--merge", description = "Join the results in the directories given as FILEs.")
  private boolean merge;

  @Option(names = "--replay", description = "Check the FILEs as they are, such as saved findings.")
  private boolean replay;

  @Spec
  void addPassOptions(CommandSpec spec) {
    subject.pipeline.addTo(spec);
  }

  @Override
  public Integer call() throws InterruptedException, IOException {
    require(!(merge && replay), "--merge and --replay exclude each other");
    require(
        !(merge || replay) || !files.isEmpty(),
        merge ? "--merge needs the directories to join" : "--replay needs a file");
    require(jobs > 0 && jobs <= 4096, "--jobs must be from 1 to 4096");
    require(
        effort > 0
            && maxFindings > 0
            && (seconds == null || seconds > 0)
            && (functions == null || functions > 0),
        "--seconds, --functions, --max-findings and --effort must be greater than 0");
    CampaignReport report = new CampaignReport(out(), err(), streams().terminal());
    return replay ? replay() : merge ? merge(report) : campaign(report);
  }

  private int campaign(CampaignReport report) throws InterruptedException, IOException {
    Shard part = Shard.parse(shard);
    List<IrModule> modules =
        ModuleInput.expand(files).stream().map(file -> ModuleInput.read(file, streams())).toList();
    long total = Objects.requireNonNullElse(functions, Long.MAX_VALUE);
    Batches batches =
        new Batches(subject.subject(undef), subject.targetNames(), modules, subject.seed, total);
    List<String> settings = new ArrayList<>(subject.settings());
    settings.add(effort + " " + total + " " + undef);
    modules.forEach(
        module -> settings.add(IrPrinter.print(module).replaceFirst("; ModuleID.*", "")));
    Journal fresh = Journal.start(settings, part);
    Journal start =
        fresh.earlier(directory).filter(earlier -> resume || !earlier.finished()).orElse(fresh);
    if (!start.equals(fresh)) {
      report.note("resuming after " + start.tally().get(Count.FUNCTIONS) + " functions");
    } else if (resume) {
      report.note("starting afresh: " + directory + " holds no earlier run with these options");
    }
    OutputFile.createDirectories(directory);
    Duration time =
        seconds != null
            ? Duration.ofMillis((long) (seconds * 1000))
            : functions != null
                ? ChronoUnit.FOREVER.getDuration()
                : Duration.ofSeconds(DEFAULT_SECONDS);
    Campaign campaign =
        new Campaign(
            batches,
            start,
            new Campaign.Options(directory, time, jobs, effort, maxFindings),
            report);
    return conclude(report, campaign.run(), campaign.findings());
  }

  private int merge(CampaignReport report) {
    OutputFile.createDirectories(directory);
    Merge merged = Merge.of(files, directory);
    merged.gaps().forEach(report::note);
    return conclude(report, merged.tally(), merged.findings());
  }

  private static int conclude(CampaignReport report, Tally tally, Findings findings) {
    report.summarize(tally, findings);
    if (!findings.all().isEmpty()) {
      return ExitStatus.FOUND;
    }
    require(
        tally.get(Count.REFUSED) == 0 || tally.get(Count.REFUSED) < tally.get(Count.FUNCTIONS),
        "nothing was checked, since every function was refused");
    return ExitStatus.OK;
  }

  private int replay() throws IOException {
    int status = ExitStatus.OK;
    for (Path file : ModuleInput.expand(files)) {
      Tally tally = new Tally();
      Finding finding =
          Examiner.thorough(subject.seed)
              .examine(subject.trial(ModuleInput.read(file, streams())), null, tally);
      if (finding == null) {
        out().println(file + ": no finding (" + CampaignReport.counts(tally) + ")");
      } else {
        out().println(file + ": " + finding.title());
        finding.details().forEach(line -> out().println("  " + Printable.of(line)));
        status = ExitStatus.FOUND;
      }
    }
    return status;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new InputException(otherwise);
    }
  }
}
