package dev.assay.exec;

import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Return;
import dev.assay.ir.Type;
import dev.assay.nodes.LoadedProgram;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import dev.assay.source.InputException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What a C runtime does round {@code main}: it makes the arguments, and takes the exit status. */
record MainCall(Machine machine, LoadedProgram program) {
  /** The module's {@code main}, if it is one that a C runtime could call. */
  static Function find(IrModule module) {
    Function main = module.function("main");
    if (main == null || main.isDeclaration()) {
      throw new InputException(
          module.name() + " does not define @main; name a function with --entry");
    }
    List<Type> parameters = main.functionType().parameters();
    boolean fits =
        parameters.size() <= 3
            && (main.returnType().isVoid() || isSmallInteger(main.returnType()))
            && (parameters.isEmpty() || isSmallInteger(parameters.getFirst()))
            && parameters.stream().skip(1).allMatch(Type.PTR::equals);
    if (!fits) {
      throw new InputException(
          main.position(),
          "@main has type " + main.functionType() + ", not that of a C program's main");
    }
    return main;
  }

  private static boolean isSmallInteger(Type type) {
    return type instanceof IntType && Values.isNarrow(type);
  }

  /**
   * Runs the constructors, {@code main} and what {@code exit} does. It ends by throwing {@link
   * Exit}.
   */
  void run(Function main, List<String> words) {
    machine.externals().beginProcess();
    try {
      Object[] arguments = arguments(words);
      program.initialize(arguments);
      // A constructor may have changed the environment.
      arguments[2] = environment();
      Object result = program.call(main, Arrays.copyOf(arguments, main.arguments().size()));
      machine.externals().exit(main.returnType().isVoid() ? 0 : status(main, result));
    } catch (Unwind unwind) {
      machine.externals().uncaught(unwind);
    }
  }

  /** {@code argc}, {@code argv} and {@code envp}, which constructors get too. */
  Object[] arguments(List<String> words) {
    List<String> all = Stream.concat(Stream.of(program.module().name()), words.stream()).toList();
    return new Object[] {(long) all.size(), strings(all, "argv"), environment()};
  }

  private Pointer environment() {
    return Objects.requireNonNullElseGet(
        machine.externals().environment(), () -> strings(List.of(), "envp"));
  }

  private int status(Function main, Object result) {
    try {
      return (int)
          Values.bits(machine.choices().require(result, "the result of @main"), Long.SIZE).low();
    } catch (Fault fault) {
      List<Instruction> returns =
          main.instructions().stream().filter(Return.class::isInstance).toList();
      // Which of several it was is no longer known.
      throw returns.size() == 1 ? fault.at(returns.getFirst()) : fault;
    }
  }

  private Pointer strings(List<String> texts, String name) {
    int word = (int) machine.geometry().allocSize(Type.PTR);
    Pointer table = machine.heap().allocateForLibrary(word * (texts.size() + 1), name);
    for (int i = 0; i < texts.size(); i++) {
      machine
          .memory()
          .store(
              table.plus((long) i * word),
              Type.PTR,
              string(machine, texts.get(i), name + "[" + i + "]"),
              1);
    }
    return table;
  }

  /** A C string that is never freed. */
  static Pointer string(Machine machine, String text, String name) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Pointer copy = machine.heap().allocateForLibrary(bytes.length + 1, name);
    machine.memory().writeBytes(copy, bytes);
    return copy;
  }
}
