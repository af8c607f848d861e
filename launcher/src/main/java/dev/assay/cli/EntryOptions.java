package dev.assay.cli;

import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Names;
import dev.assay.ir.Type;
import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import dev.assay.source.Suggestion;
import dev.assay.text.IrParser;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name one function to call, and its arguments. */
final class EntryOptions {
  @Option(
      names = "--entry",
      converter = FunctionName.class,
      paramLabel = "F",
      description = "Call this function instead of main.")
  @Nullable String name;

  @Option(
      names = "--arg",
      paramLabel = "V",
      description =
          "An argument as an IR constant, with or without its type: 42, 'i8 -1', 1.5, @g, poison,"
              + " '<i32 1, i32 2>'.")
  List<String> texts = new ArrayList<>();

  /** Null if {@code main} is to run. */
  @Nullable Function function(IrModule module) {
    if (name == null) {
      if (!texts.isEmpty()) {
        throw new InputException("--arg needs --entry; arguments for main go after --");
      }
      return null;
    }
    Function function = module.function(name);
    if (function == null || function.isDeclaration()) {
      throw new InputException(
          module.name()
              + " does not define @"
              + Names.decode(name)
              + Suggestion.didYouMean(
                  name, module.definitions().stream().map(Function::name).toList()));
    }
    return function;
  }

  List<Constant> arguments(IrModule module, @Nullable Function function) {
    List<Type> types = function == null ? List.of() : function.functionType().parameters();
    if (function != null && types.size() != texts.size()) {
      throw new InputException(
          function.reference()
              + " has type "
              + function.functionType()
              + ", so it needs "
              + types.size()
              + " --arg, not "
              + texts.size());
    }
    return IntStream.range(0, types.size())
        .mapToObj(
            i -> IrParser.parseConstant(SourceFile.of("--arg", texts.get(i)), types.get(i), module))
        .toList();
  }
}
