package dev.assay.fuzz;

import dev.assay.fuzz.trial.Tally;
import dev.assay.pass.Pass;
import dev.assay.pass.Settings;
import dev.assay.target.Targets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A campaign on one thread that ends at its first finding. */
public record Hunt(Tally tally, List<Report> reports) {
  private static final Campaign.Listener SILENT =
      new Campaign.Listener() {
        @Override
        public void progress(Tally tally, int findings) {}

        @Override
        public void found(Report report, Path file) {}

        @Override
        public void note(String message) {}
      };

  public static Subject passes(List<Pass> passes) {
    return new Subject.Own(passes, List.of(), Settings.DEFAULTS, Map.of(), Duration.ofSeconds(10));
  }

  public static Hunt run(Subject subject, long seed, long functions, Duration time, Path directory)
      throws InterruptedException {
    Campaign campaign =
        new Campaign(
            new Batches(subject, Targets.BUILT_IN, List.of(), seed, functions),
            Journal.start(List.of(), Shard.WHOLE),
            new Campaign.Options(directory, time, 1, Campaign.USUAL_EFFORT, 1),
            SILENT);
    return new Hunt(campaign.run(), campaign.findings().all());
  }
}
