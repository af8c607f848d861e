package dev.assay.bench;

import dev.assay.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The command line of a benchmark: options of its own, options to pass on, and paths. */
final class Arguments {
  private final List<String> words;

  Arguments(String[] words) {
    this.words = new ArrayList<>(List.of(words));
  }

  /** The value of {@code name=VALUE}, which is then no longer among the {@link #options}. */
  String take(String name, String otherwise) {
    Optional<String> word = words.stream().filter(each -> each.startsWith(name + "=")).findFirst();
    word.ifPresent(words::remove);
    return word.map(each -> each.substring(name.length() + 1)).orElse(otherwise);
  }

  boolean takeFlag(String name) {
    return words.remove(name);
  }

  List<String> options() {
    return words.stream().filter(word -> word.startsWith("-")).toList();
  }

  /** The files that are named, or are below a directory that is, with one of these endings. */
  List<Path> files(String... endings) {
    return words.stream()
        .filter(word -> !word.startsWith("-"))
        .flatMap(
            word ->
                Stream.of(endings).flatMap(ending -> Project.files(Path.of(word), ending).stream()))
        .toList();
  }
}
