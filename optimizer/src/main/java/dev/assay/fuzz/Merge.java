package dev.assay.fuzz;

import dev.assay.fuzz.trial.Tally;
import dev.assay.source.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * The results of several runs, such as the shards of one campaign, as one.
 *
 * @param gaps says which shards are missing or were interrupted
 */
public record Merge(Tally tally, Findings findings, List<String> gaps) {
  /**
   * Reads the runs in some directories, and saves their distinct findings in {@code output}, which
   * may be one of them.
   */
  public static Merge of(List<Path> directories, Path output) {
    Map<List<Object>, Journal> journals = new LinkedHashMap<>();
    List<Report> reports = new ArrayList<>();
    for (Path directory : directories) {
      List<Journal> found = Journal.allIn(directory);
      if (found.isEmpty()) {
        throw new InputException(directory + " holds no results of 'assay fuzz'");
      }
      for (Journal journal : found) {
        journals.merge(
            List.of(journal.campaign(), journal.shard()),
            journal,
            BinaryOperator.maxBy(Comparator.comparingLong(Journal::position)));
        reports.addAll(journal.reports(directory));
      }
    }
    Findings findings = new Findings(output);
    reports.stream().sorted(Report.SIMPLEST_FIRST).forEach(findings::add);
    Tally tally = new Tally();
    journals.values().forEach(journal -> tally.addAll(journal.tally()));
    return new Merge(tally, findings, gaps(journals.values()));
  }

  private static List<String> gaps(Collection<Journal> journals) {
    List<String> gaps = new ArrayList<>();
    Map<String, List<Shard>> campaigns = new TreeMap<>();
    for (Journal journal : journals) {
      campaigns
          .computeIfAbsent(
              journal.campaign() + "/" + journal.shard().count(), _ -> new ArrayList<>())
          .add(journal.shard());
      if (!journal.finished()) {
        gaps.add("shard " + journal.shard() + " has not finished");
      }
    }
    for (List<Shard> shards : campaigns.values()) {
      int count = shards.getFirst().count();
      IntStream.rangeClosed(1, count)
          .mapToObj(index -> new Shard(index, count))
          .filter(shard -> !shards.contains(shard))
          .findFirst()
          .ifPresent(
              first ->
                  gaps.add(
                      (count - shards.size())
                          + " of "
                          + count
                          + " shards are missing, such as "
                          + first));
    }
    if (campaigns.size() > 1) {
      gaps.add("these are the results of " + campaigns.size() + " different campaigns");
    }
    return gaps;
  }
}
