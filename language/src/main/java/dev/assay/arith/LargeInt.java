package dev.assay.arith;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;

/** The {@link WideInt} operations that go through {@code BigInteger}, kept out of compiled code. */
final class LargeInt {
  private LargeInt() {}

  @TruffleBoundary
  static WideInt add(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().add(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt subtract(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().subtract(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt multiply(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().multiply(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt divide(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().divide(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt and(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().and(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt or(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().or(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt xor(WideInt a, WideInt b) {
    return WideInt.of(a.width(), a.unsignedValue().xor(b.unsignedValue()));
  }

  @TruffleBoundary
  static WideInt shiftLeft(WideInt a, int count) {
    return WideInt.of(a.width(), a.unsignedValue().shiftLeft(count));
  }

  @TruffleBoundary
  static int compare(WideInt a, WideInt b) {
    return a.unsignedValue().compareTo(b.unsignedValue());
  }
}
