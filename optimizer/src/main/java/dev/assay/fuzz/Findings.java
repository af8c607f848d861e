package dev.assay.fuzz;

import dev.assay.fuzz.trial.Finding;
import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The distinct findings of a campaign, each a file in one directory. Thread-safe. */
public final class Findings {
  private final Path directory;
  private final Map<String, Report> reports = new TreeMap<>();

  /** The traits of every reduced finding, kept or not, with how many others have looked like it. */
  private final Map<Traits, Integer> lookalikes = new LinkedHashMap<>();

  public Findings(Path directory) {
    this.directory = directory;
  }

  /** The report in a file, unless the user has deleted or rewritten it. */
  static Optional<Report> read(Path file) {
    try {
      return Optional.ofNullable(
          Report.parse(file.getFileName().toString(), Files.readString(file)));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw new InputException("cannot read " + file + ": " + e.getMessage());
    }
  }

  public synchronized List<Report> all() {
    return List.copyOf(reports.values());
  }

  public Path fileOf(Report report) {
    return directory.resolve(report.name());
  }

  /**
   * Whether to spend a reduction on a finding. Of those that look like a known one, only the 1st,
   * 4th, 9th and so on get one, so that a common fault neither takes all the time nor hides another
   * for good.
   */
  synchronized boolean deservesReduction(Finding finding) {
    Traits traits = Traits.of(finding);
    return lookalikes.keySet().stream()
        .filter(traits::includes)
        .findFirst()
        .map(
            known ->
                finding.cause().isEmpty()
                    && Math.sqrt(lookalikes.merge(known, 1, Integer::sum)) % 1 == 0)
        .orElse(true);
  }

  /** Saves a report, unless there is a simpler one of its fault. Says whether the fault is new. */
  synchronized boolean add(Report report) {
    lookalikes.putIfAbsent(report.traits(), 0);
    List<Report> alike = reports.values().stream().filter(report::isOfSameFaultAs).toList();
    if (alike.stream().anyMatch(known -> Report.SIMPLEST_FIRST.compare(known, report) <= 0)) {
      return false;
    }
    write(report);
    for (Report old : alike) {
      reports.remove(old.name());
      if (!old.name().equals(report.name())) {
        delete(old);
      }
    }
    reports.put(report.name(), report);
    return alike.isEmpty();
  }

  void write(Report report) {
    OutputFile.replace(fileOf(report), report.textAt(fileOf(report)));
  }

  void delete(Report report) {
    try {
      Files.deleteIfExists(fileOf(report));
    } catch (IOException e) {
      throw new InputException("cannot delete " + fileOf(report) + ": " + e.getMessage());
    }
  }
}
