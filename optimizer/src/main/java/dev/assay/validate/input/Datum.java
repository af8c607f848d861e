package dev.assay.validate.input;

import dev.assay.arith.WideInt;

/** One scalar of an input. */
public sealed interface Datum {
  Datum POISON = new Poisoned();
  Datum UNDEF = new Undefined();
  Datum NULL = new Address(0);

  /** An integer, or the bits of a float. */
  record Bits(WideInt bits) implements Datum {}

  record Poisoned() implements Datum {}

  record Undefined() implements Datum {}

  /** A pointer into the input object with this key, counted from its anchor. */
  record Into(long object, long offset) implements Datum {}

  /** The same address as {@link Into}, but with no right to access the object. */
  record Beside(long object, long offset) implements Datum {}

  /** A pointer into a global variable, or to a function. */
  record Symbol(String name, long offset) implements Datum {}

  /** A pointer into the nth object that the source let unknown code know of. */
  record Escaped(int ordinal, long offset) implements Datum {}

  /** A pointer to no object. */
  record Address(long address) implements Datum {}

  static Datum of(int width, long value) {
    return new Bits(WideInt.of(width, value));
  }
}
