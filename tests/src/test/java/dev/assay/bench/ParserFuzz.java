package dev.assay.bench;

import dev.assay.testing.Project;
import dev.assay.text.ReaderProperty;
import dev.assay.text.TextMutator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code ParserFuzz COUNT SEED OUT PATH...} reads mutations of the small {@code .ll} files below
 * the paths. Failures are saved in the directory OUT.
 */
public final class ParserFuzz {
  private static final int LARGEST_SEED = 3000;

  private ParserFuzz() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> files =
        Stream.of(arguments)
            .skip(3)
            .flatMap(path -> Project.files(Path.of(path), ".ll").stream())
            .toList();
    List<String> seeds =
        ReaderProperty.seeds(files).stream().filter(seed -> seed.length() <= LARGEST_SEED).toList();
    System.out.println(seeds.size() + " files to mutate");
    TextMutator mutator = new TextMutator(seeds, Long.parseLong(arguments[1]));
    DamageRun.run(
        Integer.parseInt(arguments[0]),
        mutator::next,
        ReaderProperty::check,
        Path.of(arguments[2]),
        ".ll");
  }
}
