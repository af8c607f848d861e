package dev.assay.exec;

import com.oracle.truffle.api.source.Source;
import dev.assay.builtins.Host;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.nodes.LoadedProgram;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A loaded module with its machine. Under Graal, its methods must be called inside a context. */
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
          program.initialize(new MainCall(machine, program).arguments(List.of()));
          return Values.VOID;
        });
  }

  Outcome runMain(Function main, List<String> words) {
    return outcome(
        () -> {
          new MainCall(machine, program).run(main, words);
          return Values.VOID;
        });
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
