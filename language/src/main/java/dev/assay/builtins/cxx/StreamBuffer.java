package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.ir.ArrayType;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Type;
import dev.assay.runtime.CallStack;
import dev.assay.runtime.Pointer;
import java.util.List;

/**
 * A {@code std::streambuf} of any class, the program's own included. After the virtual table come
 * the start, the position and the end of the get area, and then those of the put area.
 */
record StreamBuffer(Guest guest, Pointer address) {
  static final String CLASS = "St15basic_streambufIcSt11char_traitsIcEE";
  static final int END = -1;

  static final int GET_START = 1;
  static final int GET = 2;
  static final int GET_END = 3;
  static final int PUT_START = 4;
  static final int PUT = 5;
  static final int PUT_END = 6;
  static final int LOCALE = 7;

  /** The virtual functions, in the order of the table. */
  static final List<String> VIRTUALS =
      List.of(
          "D1Ev",
          "D0Ev",
          "5imbueERKSt6locale",
          "6setbufEPcl",
          "7seekoffElSt12_Ios_SeekdirSt13_Ios_Openmode",
          "7seekposESt4fposI11__mbstate_tESt13_Ios_Openmode",
          "4syncEv",
          "9showmanycEv",
          "6xsgetnEPcl",
          "9underflowEv",
          "5uflowEv",
          "9pbackfailEi",
          "6xsputnEPKcl",
          "8overflowEi");

  private static final int SETBUF = 3;
  private static final int SEEKOFF = 4;
  private static final int SYNC = 6;
  private static final int SHOWMANYC = 7;
  private static final int UNDERFLOW = 9;
  private static final int UFLOW = 10;
  private static final int PBACKFAIL = 11;
  private static final int XSPUTN = 12;
  private static final int OVERFLOW = 13;

  Pointer field(int index) {
    return guest.loadPointer(guest.word(address, index));
  }

  void setField(int index, Pointer value) {
    guest.storePointer(guest.word(address, index), value);
  }

  void setArea(int startField, Pointer start, Pointer position, Pointer end) {
    setField(startField, start);
    setField(startField + 1, position);
    setField(startField + 2, end);
  }

  long distance(int from, int to) {
    return field(to).address() - field(from).address();
  }

  int peek() {
    return distance(GET, GET_END) > 0
        ? guest.memory().readByte(field(GET), 0)
        : callForInt(UNDERFLOW);
  }

  int take() {
    if (distance(GET, GET_END) <= 0) {
      return callForInt(UFLOW);
    }
    setField(GET, field(GET).plus(1));
    return guest.memory().readByte(field(GET), -1);
  }

  /** Steps back over the last character, which must be {@code expected} unless that is the end. */
  int putBack(int expected) {
    if (distance(GET_START, GET) <= 0
        || (expected != END && guest.memory().readByte(field(GET), -1) != expected)) {
      return callForInt(PBACKFAIL, expected);
    }
    setField(GET, field(GET).plus(-1));
    return peek();
  }

  int put(char c) {
    if (distance(PUT, PUT_END) <= 0) {
      return callForInt(OVERFLOW, c);
    }
    guest.store(field(PUT), 8, c);
    setField(PUT, field(PUT).plus(1));
    return c;
  }

  long write(Pointer start, long count) {
    return (Long)
        guest.call(
            virtual(XSPUTN),
            FunctionType.of(Type.I64, Type.PTR, Type.PTR, Type.I64),
            address,
            start,
            count);
  }

  boolean write(String text) {
    // Where a virtual call needs text in guest memory, it lasts only for that call.
    CallStack stack = guest.machine().stack();
    long mark = stack.mark();
    try {
      Pointer copy = stack.allocateListed(text.length(), 1, "formatted text").start();
      guest.write(copy, text);
      return text.isEmpty() || write(copy, text.length()) == text.length();
    } finally {
      stack.restore(mark, guest.machine().current());
    }
  }

  /** How many characters are sure to be there, or -1 if none ever will be. */
  long available() {
    return distance(GET, GET_END) > 0
        ? distance(GET, GET_END)
        : (Long) guest.call(virtual(SHOWMANYC), Type.I64, address);
  }

  Object offerStorage(Pointer start, long size) {
    return guest.call(
        virtual(SETBUF),
        FunctionType.of(Type.PTR, Type.PTR, Type.PTR, Type.I64),
        address,
        start,
        size);
  }

  int sync() {
    return callForInt(SYNC);
  }

  /** The new position, or -1. */
  long seek(long offset, int whence, int mode) {
    Pointer function = virtual(SEEKOFF);
    Type position =
        function.object().origin() instanceof Function declared
            ? declared.functionType().result()
            : new ArrayType(Type.I64, 2);
    FunctionType type = FunctionType.of(position, Type.PTR, Type.I64, Type.I32, Type.I32);
    return guest.call(function, type, address, offset, (long) whence, (long) mode)
                instanceof Object[] fields
            && fields[0] instanceof Long found
        ? found
        : -1;
  }

  private int callForInt(int slot) {
    return ((Long) guest.call(virtual(slot), Type.I32, address)).intValue();
  }

  private int callForInt(int slot, int argument) {
    return ((Long)
            guest.call(
                virtual(slot),
                FunctionType.of(Type.I32, Type.PTR, Type.I32),
                address,
                Integer.toUnsignedLong(argument)))
        .intValue();
  }

  private Pointer virtual(int slot) {
    return guest.loadPointer(guest.word(guest.loadPointer(address), slot));
  }
}
