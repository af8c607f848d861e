package dev.assay.cli;

import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.link.Extractor;
import dev.assay.pass.PassFailure;
import dev.assay.pipeline.PassList;
import dev.assay.source.OutputFile;
import dev.assay.text.IrPrinter;
import dev.assay.tool.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the input on which a pass failed, with the command that fails again as its first line. */
final class CrashReproducer {
  private CrashReproducer() {}

  static Path write(PassFailure failure, List<String> options, Path directory) {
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
    Path file = directory.resolve("assay-crash-%08x.ll".formatted(text.hashCode()));
    OutputFile.replace(file, text);
    return file;
  }
}
