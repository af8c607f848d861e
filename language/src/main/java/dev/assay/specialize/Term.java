package dev.assay.specialize;

/** A value during specialization. Booleans, bytes, shorts and chars are ints, as in the JVM. */
public sealed interface Term permits Known, Virtual, Bits, Variable, Operation {
  Class<?> type();

  /** The same value with its parts apart, if it is a constant that can be taken apart. */
  default Term opened() {
    return this;
  }

  /** The type in which the JVM computes with values of a declared type. */
  static Class<?> computed(Class<?> declared) {
    return declared == boolean.class
            || declared == byte.class
            || declared == short.class
            || declared == char.class
        ? int.class
        : declared;
  }
}
