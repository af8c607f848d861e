package dev.assay.cli;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.link.Linker;
import java.nio.file.Path;
import java.util.List;

/** Reads the module that a command line names: a file, or with {@code -} standard input. */
final class ModuleInput {
  private ModuleInput() {}

  /** The module is parsed and verified. */
  static IrModule read(Path file, Streams streams) {
    return file.toString().equals("-")
        ? IrReader.read("<stdin>", streams.in())
        : IrReader.read(file);
  }

  /** Reads the modules and links them into one. */
  static IrModule link(List<Path> files, Streams streams) {
    return Linker.link(files.stream().map(file -> read(file, streams)).toList());
  }
}
