package dev.assay.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import dev.assay.testing.Project;
import dev.assay.text.TextMutator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Damages real target files, and checks that each result is used safely or refused at a place. */
public final class TargetMutator {
  private final TextMutator mutator;
  private final IrModule sample = IrReader.read(Project.resource("cost/every-kind.ll"));

  public TargetMutator(long seed) {
    List<String> seeds =
        Stream.of("examples", "optimizer/src/main/resources")
            .flatMap(
                directory -> Project.files(Project.root().resolve(directory), ".target").stream())
            .map(TargetMutator::someLinesOf)
            .toList();
    mutator = new TextMutator(seeds, seed);
  }

  /** The head of a file has every kind of directive but {@code context}, which comes last. */
  private static String someLinesOf(Path file) {
    try {
      List<String> all =
          Files.readAllLines(file).stream()
              .filter(line -> !line.isBlank() && !line.startsWith("#"))
              .map(line -> line.startsWith("extends") ? "extends generic" : line)
              .toList();
      return IntStream.range(0, all.size())
          .filter(i -> i < 24 || i % 40 == 0)
          .mapToObj(all::get)
          .collect(Collectors.joining("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public byte[] next() {
    return mutator.next();
  }

  /** Whether the text was accepted, in which case it has also priced every kind of instruction. */
  public boolean check(byte[] text) {
    Target target;
    try {
      target = Targets.read(new SourceFile("mutant.target", text));
    } catch (InputException e) {
      assertThat(e.position()).as(e.getMessage()).isNotNull();
      return false;
    }
    CostModel model = CostModel.of(target, sample.layout());
    for (Function function : sample.definitions()) {
      assertThat(model.function(function, CostKind.THROUGHPUT).total().isNegative()).isFalse();
    }
    return true;
  }
}
