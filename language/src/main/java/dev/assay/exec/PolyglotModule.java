package dev.assay.exec;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.ArityException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.interop.UnsupportedTypeException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.nodes.InteropList;
import dev.assay.runtime.Machine;
import dev.assay.source.InputException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A loaded module. Its members are its functions, and executing it runs {@code main} as a process
 * would.
 */
@ExportLibrary(InteropLibrary.class)
final class PolyglotModule extends PolyglotObject {
  final PolyglotScope scope;
  final Instance instance;
  private final IrModule module;

  PolyglotModule(PolyglotScope scope, Instance instance) {
    this.scope = scope;
    this.instance = instance;
    this.module = instance.program().module();
    var _ = result(instance::initialize);
  }

  Stream<String> names() {
    return module.functions().stream().map(Function::name).filter(this::isMemberReadable);
  }

  /** Runs guest code with fresh fuel, and gives the value that it returns. */
  synchronized Object result(Supplier<Outcome> run) {
    Machine machine = instance.machine();
    machine.setFuel(machine.settings().limits().fuel());
    Outcome outcome = run.get();
    instance.flush();
    if (outcome instanceof Outcome.Returned(Object value)) {
      return value;
    }
    throw PolyglotFailure.of(outcome);
  }

  @ExportMessage
  boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object getMembers(boolean includeInternal) {
    return new InteropList(names().toList());
  }

  @ExportMessage
  @TruffleBoundary
  boolean isMemberReadable(String name) {
    Function function = module.function(name);
    return function != null && !function.isIntrinsic();
  }

  @ExportMessage
  boolean isMemberInvocable(String name) {
    return isMemberReadable(name);
  }

  @ExportMessage
  @TruffleBoundary
  PolyglotFunction readMember(String name) throws UnknownIdentifierException {
    if (!isMemberReadable(name)) {
      throw UnknownIdentifierException.create(name);
    }
    return new PolyglotFunction(this, requireNonNull(module.function(name)));
  }

  @ExportMessage
  Object invokeMember(String name, Object[] arguments)
      throws UnknownIdentifierException, ArityException, UnsupportedTypeException {
    return readMember(name).execute(arguments);
  }

  @ExportMessage
  @TruffleBoundary
  boolean isExecutable() {
    return module.function("main") != null;
  }

  /** Gives the exit status. Each run starts afresh. */
  @ExportMessage
  @TruffleBoundary
  Object execute(Object[] arguments) throws UnsupportedMessageException {
    if (!isExecutable()) {
      throw UnsupportedMessageException.create();
    }
    List<String> words =
        Stream.of(arguments)
            .map(word -> InteropLibrary.getUncached().toDisplayString(word).toString())
            .toList();
    try {
      Function main = MainCall.find(module);
      return result(
          () -> {
            instance.reset();
            Outcome outcome = instance.runMain(main, words);
            return outcome instanceof Outcome.Exited(int status)
                ? new Outcome.Returned(status)
                : outcome;
          });
    } catch (InputException e) {
      throw PolyglotFailure.ofInput(e, null);
    }
  }

  @Override
  public String toString() {
    return module.name();
  }
}
