package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;

/** A {@code std::ios}: the format, the error state and the buffer of a stream. */
record StreamState(Guest guest, Pointer address) {
  static final int SIZE = 264;

  // The fields.
  static final int PRECISION = 8;
  static final int WIDTH = 16;
  static final int FLAGS = 24;
  static final int EXCEPTIONS = 28;
  static final int ERRORS = 32;
  private static final int WORD_COUNT = 192;
  private static final int WORDS = 200;
  static final int LOCALE = 208;
  static final int TIE = 216;
  static final int FILL = 224;
  static final int BUFFER = 232;
  static final int CTYPE = 240;

  // The format flags.
  static final int BOOLALPHA = 1;
  static final int DECIMAL = 1 << 1;
  static final int FIXED = 1 << 2;
  static final int HEX = 1 << 3;
  static final int INTERNAL = 1 << 4;
  static final int LEFT = 1 << 5;
  static final int OCTAL = 1 << 6;
  static final int SCIENTIFIC = 1 << 8;
  static final int SHOW_BASE = 1 << 9;
  static final int SHOW_POINT = 1 << 10;
  static final int SHOW_PLUS = 1 << 11;
  static final int SKIP_SPACE = 1 << 12;
  static final int UNBUFFERED = 1 << 13;
  static final int UPPERCASE = 1 << 14;
  static final int BASES = DECIMAL | HEX | OCTAL;

  // The errors.
  static final int BAD = 1;
  static final int ENDED = 2;
  static final int FAILED = 4;

  /** An {@code iword} and a {@code pword}. */
  private static final int WORD_BYTES = 16;

  /** The state of an input or output stream, of which it is a virtual base. */
  static StreamState of(Guest guest, Pointer stream) {
    return new StreamState(
        guest, stream.plus(guest.loadSignedWord(guest.word(guest.loadPointer(stream), -3))));
  }

  void initialize(Pointer buffer) {
    guest.clear(address.plus(PRECISION), SIZE - PRECISION);
    guest.storeWord(address.plus(PRECISION), 6);
    guest.storeInt(address.plus(FLAGS), DECIMAL | SKIP_SPACE);
    guest.write(address.plus(FILL), " \1");
    guest.storePointer(address.plus(BUFFER), buffer);
    guest.storePointer(address.plus(CTYPE), Facet.CHARACTERS.object(guest));
    Facet.installClassic(guest, address.plus(LOCALE));
    setErrors(0);
  }

  /** Everything but the errors and the buffer. */
  void copyFormat(StreamState source) {
    guest
        .memory()
        .copy(address.plus(PRECISION), source.address.plus(PRECISION), ERRORS - PRECISION, true);
    guest.memory().copy(address.plus(TIE), source.address.plus(TIE), BUFFER - TIE, true);
    setWords(source, guest.loadInt(source.address.plus(WORD_COUNT)));
  }

  /** Everything but the buffer. It throws nothing. */
  void copyAll(StreamState source) {
    copyFormat(source);
    guest.storeInt(address.plus(ERRORS), source.errors());
  }

  /** Exchanges the fields that lie before {@code end}. */
  void swap(StreamState other, int end) {
    int size = end - PRECISION;
    Pointer spare = Guest.scratch(size, "used to swap streams");
    guest.memory().copy(spare, address.plus(PRECISION), size, false);
    guest.memory().copy(address.plus(PRECISION), other.address.plus(PRECISION), size, false);
    guest.memory().copy(other.address.plus(PRECISION), spare, size, false);
  }

  /** Makes room for the program's word of this index, and gives its place. */
  Pointer growWords(int index) {
    if (index < 0 || index > Short.MAX_VALUE) {
      throw Fault.unsupported("a stream's word " + index);
    }
    setWords(this, index + 1);
    return guest.loadPointer(address.plus(WORDS)).plus((long) WORD_BYTES * index);
  }

  private void setWords(StreamState source, int count) {
    if (count > 0) {
      Pointer words =
          guest.machine().heap().allocateForLibrary(WORD_BYTES * count, "holding a stream's words");
      guest
          .memory()
          .copy(
              words,
              guest.loadPointer(source.address.plus(WORDS)),
              (long) WORD_BYTES * guest.loadInt(source.address.plus(WORD_COUNT)),
              false);
      guest.storePointer(address.plus(WORDS), words);
    }
    guest.storeInt(address.plus(WORD_COUNT), count);
  }

  /** The {@code std::streampos} for reading or for writing. */
  Object[] position(int mode) {
    return new Object[] {(errors() & ~ENDED) == 0 ? buffer().seek(0, 1, mode) : -1, 0L};
  }

  /** The parameters are a position, or an offset and a direction. */
  void seek(Arguments arguments, Member member, int mode) {
    setErrors(errors() & ~ENDED);
    int whence = member.parameters().startsWith("l") ? arguments.integer(2) : 0;
    if (errors() == 0 && buffer().seek(arguments.signed(1), whence, mode) < 0) {
      addErrors(FAILED);
    }
  }

  boolean has(int flag) {
    return (guest.loadInt(address.plus(FLAGS)) & flag) != 0;
  }

  void set(int flag) {
    guest.storeInt(address.plus(FLAGS), guest.loadInt(address.plus(FLAGS)) | flag);
  }

  int radix() {
    return has(HEX) ? 16 : has(OCTAL) ? 8 : 10;
  }

  /** The width, which holds for one value only. */
  long takeWidth() {
    long width = guest.loadWord(address.plus(WIDTH));
    guest.storeWord(address.plus(WIDTH), 0);
    return width;
  }

  StreamBuffer buffer() {
    return new StreamBuffer(guest, guest.loadPointer(address.plus(BUFFER)));
  }

  /**
   * Uses the buffer. An exception from it makes the stream bad, and goes no further unless the
   * program asked for that.
   */
  <T> T attempt(java.util.function.Function<StreamBuffer, T> use, T otherwise) {
    try {
      return guest.catching(() -> use.apply(buffer()));
    } catch (Unwind unwind) {
      guest.storeInt(address.plus(ERRORS), errors() | BAD);
      if ((guest.loadInt(address.plus(EXCEPTIONS)) & BAD) != 0) {
        throw unwind;
      }
      guest.call(guest.function("__cxa_begin_catch"), Type.PTR, (Pointer) unwind.exception());
      guest.call(guest.function("__cxa_end_catch"), Type.VOID);
      return otherwise;
    }
  }

  int errors() {
    return guest.loadInt(address.plus(ERRORS));
  }

  void setErrors(int errors) {
    guest.storeInt(address.plus(ERRORS), errors | (buffer().address().isNull() ? BAD : 0));
    if ((errors() & guest.loadInt(address.plus(EXCEPTIONS))) != 0) {
      guest.call(
          guest.function("_ZSt19__throw_ios_failurePKc"),
          Type.VOID,
          guest.literal("basic_ios::clear"));
    }
  }

  void addErrors(int errors) {
    setErrors(errors() | errors);
  }

  /** Flushes the stream that this one is tied to, and says whether an operation may go ahead. */
  boolean begin() {
    Pointer tied = guest.loadPointer(address.plus(TIE));
    if (errors() == 0 && !tied.isNull()) {
      of(guest, tied).flush();
    }
    return errors() == 0;
  }

  void flush() {
    if (errors() == 0 && attempt(buffer -> buffer.sync() == -1, false)) {
      addErrors(BAD);
    }
  }
}
