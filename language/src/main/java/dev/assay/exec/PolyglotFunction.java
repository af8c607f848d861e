package dev.assay.exec;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.ArityException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedTypeException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.assay.ir.Function;
import dev.assay.ir.Type;
import java.util.List;

/** A function of a loaded module. */
@ExportLibrary(InteropLibrary.class)
final class PolyglotFunction extends PolyglotObject {
  private final PolyglotModule module;
  private final Function function;

  PolyglotFunction(PolyglotModule module, Function function) {
    this.module = module;
    this.function = function;
  }

  Object addressIn(PolyglotModule other) throws UnsupportedTypeException {
    if (!other.equals(module)) {
      throw UnsupportedTypeException.create(new Object[] {this}, "it belongs to another module");
    }
    return module.instance.program().valueOf(function);
  }

  @ExportMessage
  boolean isExecutable() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object execute(Object[] arguments) throws ArityException, UnsupportedTypeException {
    List<Type> types = function.functionType().parameters();
    if (arguments.length != types.size()) {
      throw ArityException.create(types.size(), types.size(), arguments.length);
    }
    Object[] values = new Object[arguments.length];
    synchronized (module) {
      for (int i = 0; i < values.length; i++) {
        values[i] = PolyglotValues.toGuest(module, types.get(i), arguments[i]);
      }
      return PolyglotValues.fromGuest(
          module,
          function.returnType(),
          module.result(() -> module.instance.call(function, values)));
    }
  }

  @Override
  public String toString() {
    return function.reference();
  }
}
