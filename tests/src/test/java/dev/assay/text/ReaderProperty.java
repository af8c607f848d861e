package dev.assay.text;

import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What must hold for any bytes: they get a located error, or a module whose print reads back alike.
 */
public final class ReaderProperty {
  private ReaderProperty() {}

  /** The files without their comment lines, where damage would show nothing. */
  public static List<String> seeds(List<Path> files) throws IOException {
    List<String> seeds = new ArrayList<>();
    for (Path file : files) {
      seeds.add(
          Files.readString(file, StandardCharsets.ISO_8859_1).replaceAll("(?m)^\\s*;.*\\n", ""));
    }
    return seeds;
  }

  /** Says whether the input was accepted, and throws if the property does not hold. */
  public static boolean check(byte[] input) {
    IrModule module;
    try {
      module = IrReader.read(new SourceFile("m.ll", input));
    } catch (InputException e) {
      if (!e.getMessage().startsWith("m.ll:")) {
        throw new AssertionError("the error has no place", e);
      }
      return false;
    }
    String printed = IrPrinter.print(module);
    if (!IrPrinter.print(IrReader.read("m.ll", printed)).equals(printed)) {
      throw new AssertionError("printing is not stable");
    }
    return true;
  }
}
