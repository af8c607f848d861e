package dev.assay.cli;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.link.Linker;
import dev.assay.source.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the module that a command line names: a file, or with {@code -} standard input. */
final class ModuleInput {
  private ModuleInput() {}

  /** The module is parsed and verified. */
  static IrModule read(Path file, Streams streams) {
    return Streams.isStandard(file) ? IrReader.read("<stdin>", streams.in()) : IrReader.read(file);
  }

  /** Reads the modules and links them into one. */
  static IrModule link(List<Path> files, Streams streams) {
    return Linker.link(files.stream().map(file -> read(file, streams)).toList());
  }

  /** The paths, with each directory replaced by the {@code .ll} files below it. */
  static List<Path> expand(List<Path> paths) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path path : paths) {
      if (!Files.isDirectory(path)) {
        found.add(path);
        continue;
      }
      try (Stream<Path> all = Files.walk(path.resolve("."))) {
        all.filter(file -> file.toString().endsWith(".ll") && Files.isRegularFile(file))
            .map(Path::normalize)
            .sorted()
            .forEach(found::add);
      }
    }
    if (found.isEmpty() && !paths.isEmpty()) {
      throw new InputException("there is no .ll file under " + paths.getFirst());
    }
    return found;
  }
}
