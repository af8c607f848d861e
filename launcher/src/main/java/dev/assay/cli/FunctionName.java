package dev.assay.cli;

import dev.assay.ir.Names;
import picocli.CommandLine;

/** Reads the name of a function, with or without its {@code @}, as the IR holds it. */
final class FunctionName implements CommandLine.ITypeConverter<String> {
  @Override
  public String convert(String text) {
    return Names.encode(text.startsWith("@") ? text.substring(1) : text);
  }
}
