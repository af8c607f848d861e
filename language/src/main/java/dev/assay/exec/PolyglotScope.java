package dev.assay.exec;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.source.Source;
import dev.assay.ir.IrModule;
import dev.assay.nodes.InteropList;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One polyglot context's modules. Its members are their functions, the latest module first. */
@ExportLibrary(InteropLibrary.class)
final class PolyglotScope extends PolyglotObject {
  private final ExecutionOptions options;
  private final List<PolyglotModule> modules = new CopyOnWriteArrayList<>();

  private final TruffleLanguage.Env environment;

  PolyglotScope(TruffleLanguage.Env environment, ExecutionOptions options) {
    this.environment = environment;
    this.options = options;
  }

  /** Truffle treats a host's {@link BigInteger} as a number. */
  Object hostNumber(BigInteger number) {
    return environment.asGuestValue(number);
  }

  @TruffleBoundary
  PolyglotModule load(IrModule module, Source source) {
    PolyglotModule loaded =
        new PolyglotModule(this, new Instance(AssayLanguage.current(), module, options, source));
    modules.addFirst(loaded);
    return loaded;
  }

  @ExportMessage
  boolean isScope() {
    return true;
  }

  @ExportMessage
  boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object getMembers(boolean includeInternal) {
    return new InteropList(modules.stream().flatMap(PolyglotModule::names).distinct().toList());
  }

  @ExportMessage
  @TruffleBoundary
  boolean isMemberReadable(String name) {
    return modules.stream().anyMatch(module -> module.isMemberReadable(name));
  }

  @ExportMessage
  @TruffleBoundary
  Object readMember(String name) throws UnknownIdentifierException {
    for (PolyglotModule module : modules) {
      if (module.isMemberReadable(name)) {
        return module.readMember(name);
      }
    }
    throw UnknownIdentifierException.create(name);
  }

  @Override
  public String toString() {
    return "functions";
  }
}
