package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.interop.UnknownIdentifierException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Type;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.semantics.ValueText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a debugger shows as the local variables: the SSA values that are in the frame before a
 * statement, as IR text.
 */
@ExportLibrary(InteropLibrary.class)
final class VisibleValues implements TruffleObject {
  private final Scope scope;
  private final @Nullable Frame frame;
  private final Map<String, LocalValue> values = new LinkedHashMap<>();

  /** {@code frame} is null when only the names are wanted. */
  VisibleValues(Scope scope, Instruction before, @Nullable Frame frame) {
    FunctionPlan plan = scope.plan;
    this.scope = scope;
    this.frame = frame;
    plan.valuesBefore(before)
        .forEach(
            value -> {
              int slot = plan.slotOf(value);
              // A variable has no pointer; its slot holds what the pointer would point to.
              if (frame == null || frame.isLong(slot) || frame.isObject(slot)) {
                values.put(
                    (plan.variables().contains(value) ? "*" : "") + value.reference(), value);
              }
            });
  }

  @ExportMessage
  boolean isScope() {
    return true;
  }

  @ExportMessage
  boolean hasLanguage() {
    return true;
  }

  @ExportMessage
  @SuppressWarnings("unchecked")
  Class<? extends TruffleLanguage<?>> getLanguage() {
    return (Class<? extends TruffleLanguage<?>>) scope.program.language().getClass();
  }

  @ExportMessage
  @TruffleBoundary
  Object toDisplayString(boolean allowSideEffects) {
    return scope.plan.function().name();
  }

  @ExportMessage
  boolean hasMembers() {
    return true;
  }

  @ExportMessage
  @TruffleBoundary
  Object getMembers(boolean includeInternal) {
    return new InteropList(List.copyOf(values.keySet()));
  }

  @ExportMessage
  @TruffleBoundary
  boolean isMemberReadable(String name) {
    return values.containsKey(name);
  }

  @ExportMessage
  @TruffleBoundary
  Object readMember(String name) throws UnknownIdentifierException {
    LocalValue value = values.get(name);
    if (value == null) {
      throw UnknownIdentifierException.create(name);
    }
    Type type = scope.plan.typeOf(value);
    return frame == null ? type.toString() : ValueText.of(type, scope.slot(value).read(frame));
  }
}
