package dev.assay.cli;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import java.nio.file.Path;

/** Reads the module that a command line names: a file, or with {@code -} standard input. */
final class ModuleInput {
  private ModuleInput() {}

  /** The module is parsed and verified. */
  static IrModule read(Path file, Streams streams) {
    return file.toString().equals("-")
        ? IrReader.read("<stdin>", streams.in())
        : IrReader.read(file);
  }
}
