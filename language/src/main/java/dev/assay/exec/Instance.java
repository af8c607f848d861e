package dev.assay.exec;

import com.oracle.truffle.api.source.Source;
import dev.assay.builtins.Host;
import dev.assay.ir.Function;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.nodes.LoadedProgram;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import dev.assay.source.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loaded module with its machine. Its methods must be called inside a Truffle context. */
final class Instance {
  private final Machine machine;
  private final LoadedProgram program;
  private final Host host;

  Instance(
      @Nullable AssayLanguage language,
      IrModule module,
      ExecutionOptions options,
      @Nullable Source source) {
    this.machine = new Machine(module.layout(), options.settings());
    this.program = new LoadedProgram(language, module, machine, options.hooks(source));
    this.host = options.host();
    machine.connect(program, options::externals);
  }

  Machine machine() {
    return machine;
  }

  LoadedProgram program() {
    return program;
  }

  Outcome call(Function function, Object[] arguments) {
    int fixed = function.arguments().size();
    if (function.functionType().variadic() ? arguments.length < fixed : arguments.length != fixed) {
      throw new IllegalArgumentException(
          function.reference()
              + " takes "
              + function.arguments().size()
              + " arguments, not "
              + arguments.length);
    }
    return outcome(() -> program.call(function, arguments));
  }

  /** Runs the constructors. */
  Outcome initialize() {
    return outcome(
        () -> {
          program.initialize(mainArguments(List.of()));
          return Values.VOID;
        });
  }

  Outcome runMain(Function main, List<String> words) {
    Outcome outcome =
        outcome(
            () -> {
              Object[] arguments = mainArguments(words);
              program.initialize(arguments);
              Object result = program.call(main, Arrays.copyOf(arguments, main.arguments().size()));
              int status = 0;
              if (!main.returnType().isVoid()) {
                try {
                  status =
                      (int)
                          Values.bits(
                                  machine.choices().require(result, "the result of @main"),
                                  Long.SIZE)
                              .low();
                } catch (Fault fault) {
                  throw fault.at(main.blocks().getLast().last());
                }
              }
              machine.externals().exit(status);
              return Values.VOID;
            });
    return outcome instanceof Outcome.Unwound(Object exception)
        ? outcome(
            () -> {
              machine.externals().uncaught(new Unwind(exception));
              return Values.VOID;
            })
        : outcome;
  }

  /** The module's {@code main}, if it is one that a C runtime could call. */
  static Function findMain(IrModule module) {
    Function main = module.function("main");
    if (main == null || main.isDeclaration()) {
      throw new InputException(
          module.name() + " does not define @main; name a function with --entry");
    }
    List<Type> parameters = main.functionType().parameters();
    boolean fits =
        parameters.size() <= 3
            && (main.returnType().isVoid()
                || (main.returnType() instanceof IntType && Values.isNarrow(main.returnType())))
            && (parameters.isEmpty()
                || (parameters.getFirst() instanceof IntType
                    && Values.isNarrow(parameters.getFirst())))
            && parameters.stream().skip(1).allMatch(Type.PTR::equals);
    if (!fits) {
      throw new InputException(
          main.position(),
          "@main has type " + main.functionType() + ", not that of a C program's main");
    }
    return main;
  }

  private Object[] mainArguments(List<String> words) {
    List<String> all = Stream.concat(Stream.of(program.module().name()), words.stream()).toList();
    List<String> environment =
        host.environment().entrySet().stream()
            .map(entry -> entry.getKey() + "=" + entry.getValue())
            .sorted()
            .toList();
    return new Object[] {(long) all.size(), strings(all, "argv"), strings(environment, "envp")};
  }

  private Pointer strings(List<String> texts, String name) {
    int word = (int) machine.geometry().allocSize(Type.PTR);
    Pointer table = machine.heap().allocateForLibrary(word * (texts.size() + 1), name);
    for (int i = 0; i < texts.size(); i++) {
      machine
          .memory()
          .store(
              table.plus((long) i * word), Type.PTR, string(texts.get(i), name + "[" + i + "]"), 1);
    }
    return table;
  }

  /** A C string that is never freed. */
  Pointer string(String text, String name) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Pointer copy = machine.heap().allocateForLibrary(bytes.length + 1, name);
    machine.memory().writeBytes(copy, bytes);
    return copy;
  }

  static Outcome outcome(Supplier<Object> run) {
    try {
      return new Outcome.Returned(run.get());
    } catch (Fault fault) {
      return new Outcome.Faulted(fault);
    } catch (Exit exit) {
      return new Outcome.Exited(exit.status());
    } catch (Unwind unwind) {
      return new Outcome.Unwound(unwind.exception());
    } catch (StackOverflowError _) {
      return new Outcome.Faulted(Fault.limit("calls are nested too deeply for the Java stack"));
    } catch (OutOfMemoryError _) {
      return new Outcome.Faulted(Fault.limit("the Java heap is full"));
    }
  }

  void reset() {
    machine.reset();
    program.reset();
  }

  void flush() {
    try {
      host.out().flush();
      host.err().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
