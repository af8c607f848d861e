package dev.assay.fuzz;

import dev.assay.fuzz.trial.Tally;
import dev.assay.fuzz.trial.Tally.Count;
import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How far a shard of a campaign has come, as a file beside its findings.
 *
 * @param campaign stands for all the settings that decide what the batches are
 * @param position how many of the shard's batches are done, with their findings saved
 * @param finished whether the run ended by itself
 * @param findings the names of their files
 */
public record Journal(
    String campaign,
    Shard shard,
    long position,
    boolean finished,
    Tally tally,
    List<String> findings) {
  private static final String SUFFIX = ".journal";

  /**
   * The journal of a campaign that has not begun.
   *
   * @param settings all that decides what the batches are
   */
  public static Journal start(List<String> settings, Shard shard) {
    return new Journal(
        "%08x".formatted(settings.hashCode()), shard, 0, false, new Tally(), List.of());
  }

  /** What an earlier run of this campaign and shard left in a directory. */
  public Optional<Journal> earlier(Path directory) {
    return Optional.of(file(directory)).filter(Files::exists).map(Journal::read);
  }

  static List<Journal> allIn(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().endsWith(SUFFIX))
          .sorted()
          .map(Journal::read)
          .toList();
    } catch (IOException _) {
      throw new InputException("cannot list the directory " + directory);
    }
  }

  /** Those that are still there. */
  List<Report> reports(Path directory) {
    return findings.stream()
        .flatMap(name -> Findings.read(directory.resolve(name)).stream())
        .toList();
  }

  void write(Path directory) {
    StringBuilder text =
        new StringBuilder(
            "campaign=%s\nshard=%s\nposition=%s\nfinished=%s\nfindings=%s\n"
                .formatted(campaign, shard, position, finished, String.join(" ", findings)));
    for (Count count : Count.values()) {
      text.append(key(count)).append('=').append(tally.get(count)).append('\n');
    }
    OutputFile.replace(file(directory), text.toString());
  }

  private Path file(Path directory) {
    return directory.resolve(campaign + "-" + shard.index() + "-of-" + shard.count() + SUFFIX);
  }

  private static Journal read(Path file) {
    Properties fields = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      fields.load(reader);
      Tally tally = new Tally();
      for (Count count : Count.values()) {
        tally.add(count, Long.parseLong(fields.getProperty(key(count), "")));
      }
      List<String> findings =
          Pattern.compile("[-\\w]+\\.ll")
              .matcher(fields.getProperty("findings", ""))
              .results()
              .map(MatchResult::group)
              .toList();
      return new Journal(
          fields.getProperty("campaign", "").replaceAll("\\W", ""),
          Shard.parse(fields.getProperty("shard", "")),
          Long.parseLong(fields.getProperty("position", "")),
          Boolean.parseBoolean(fields.getProperty("finished")),
          tally,
          findings);
    } catch (IOException | IllegalArgumentException | InputException _) {
      throw new InputException(
          "cannot read the journal " + file + "; delete it to start its campaign afresh");
    }
  }

  private static String key(Count count) {
    return count.name().toLowerCase(Locale.ROOT);
  }
}
