package dev.assay.cli;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.Extractor;
import dev.assay.pass.PassFailure;
import dev.assay.pipeline.PassList;
import dev.assay.source.OutputFile;
import dev.assay.text.IrPrinter;
import dev.assay.tool.Shell;
import dev.assay.validate.Counterexample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the modules that show a fault again. Each is named after its content. */
final class Reproducers {
  private static final int LONGEST_NAME = 60;

  private Reproducers() {}

  static Path ofCounterexample(Counterexample counterexample, Path directory) {
    String name = counterexample.entry().name().replaceAll("[^A-Za-z0-9_]", "_");
    return write(
        name.substring(0, Math.min(name.length(), LONGEST_NAME)),
        counterexample.reproducer(),
        directory);
  }

  /** The input on which a pass failed, with the command that fails again as its first line. */
  static Path ofCrash(PassFailure failure, List<String> options, Path directory) {
    Function function = failure.function();
    IrModule module =
        new Extractor(function.module())
            .add(function)
            .withoutCalleeBodies()
            .withDebugInfo()
            .extract();
    List<String> words =
        new ArrayList<>(List.of("--no-validate", "--passes=" + PassList.spell(failure.replay())));
    words.addAll(options);
    String text = "; RUN: assay opt %s " + Shell.line(words) + "\n" + IrPrinter.print(module);
    return write("crash", text, directory);
  }

  private static Path write(String name, String text, Path directory) {
    Path file = directory.resolve("assay-%s-%08x.ll".formatted(name, text.hashCode()));
    OutputFile.createDirectories(directory);
    OutputFile.replace(file, text);
    return file;
  }
}
