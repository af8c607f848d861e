package dev.assay.runtime;

import java.util.Locale;

/** The kinds of undefined behaviour. */
public enum Violation {
  OUT_OF_BOUNDS,
  LIFETIME,
  NULL_POINTER,
  PROVENANCE,
  ALIGNMENT,
  BAD_FREE,
  CONSTANT,
  OVERLAP,
  DIVISION,
  POISON,
  UNDEF,
  UNREACHABLE,
  BAD_CALL,
  /** A promise made by an attribute, by metadata or by {@code llvm.assume} was broken. */
  BROKEN_PROMISE,
  NOALIAS,
  /** A rule of the C or C++ library was broken. */
  LIBRARY;

  /** The name in reports, such as {@code out-of-bounds}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
