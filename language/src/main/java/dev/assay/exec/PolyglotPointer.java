package dev.assay.exec;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.interop.UnsupportedTypeException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import dev.assay.ir.Type;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.ValueText;

/**
 * A pointer. It is an array of the bytes from there to the end of its object, and each access is
 * checked.
 */
@ExportLibrary(InteropLibrary.class)
final class PolyglotPointer extends PolyglotObject {
  private final PolyglotModule module;
  private final Pointer pointer;

  PolyglotPointer(PolyglotModule module, Pointer pointer) {
    this.module = module;
    this.pointer = pointer;
  }

  Pointer in(PolyglotModule other) throws UnsupportedTypeException {
    if (!other.equals(module)) {
      throw UnsupportedTypeException.create(new Object[] {this}, "it belongs to another module");
    }
    return pointer;
  }

  @ExportMessage
  boolean isNull() {
    return pointer.isNull();
  }

  @ExportMessage
  boolean hasArrayElements() {
    return !pointer.isNull();
  }

  @ExportMessage
  long getArraySize() throws UnsupportedMessageException {
    if (!hasArrayElements()) {
      throw UnsupportedMessageException.create();
    }
    return length();
  }

  @ExportMessage(name = "isArrayElementReadable")
  @ExportMessage(name = "isArrayElementModifiable")
  boolean contains(long index) {
    return index >= 0 && index < length();
  }

  @ExportMessage
  boolean isArrayElementInsertable(long index) {
    return false;
  }

  @ExportMessage
  @TruffleBoundary
  Object readArrayElement(long index) throws InvalidArrayIndexException {
    Pointer place = at(index);
    return module.result(
        () -> Instance.outcome(() -> (byte) module.instance.machine().memory().readByte(place, 0)));
  }

  @ExportMessage
  @TruffleBoundary
  void writeArrayElement(long index, Object value)
      throws InvalidArrayIndexException, UnsupportedTypeException {
    Pointer place = at(index);
    Object bits = PolyglotValues.toGuest(module, Type.I8, value);
    var _ =
        module.result(
            () ->
                Instance.outcome(
                    () -> {
                      module.instance.machine().memory().store(place, Type.I8, bits, 1);
                      return Values.VOID;
                    }));
  }

  private long length() {
    return pointer.isInBounds() ? pointer.object().size() - pointer.offset() : 0;
  }

  private Pointer at(long index) throws InvalidArrayIndexException {
    if (!contains(index)) {
      throw InvalidArrayIndexException.create(index);
    }
    return pointer.plus(index);
  }

  @Override
  public String toString() {
    return ValueText.of(Type.PTR, pointer);
  }
}
