package dev.assay.ir;

import java.util.Locale;

/** How a global combines with others of its name when modules are linked. */
public enum Linkage {
  EXTERNAL,
  PRIVATE,
  INTERNAL,
  AVAILABLE_EXTERNALLY,
  LINKONCE,
  LINKONCE_ODR,
  WEAK,
  WEAK_ODR,
  COMMON,
  APPENDING,
  EXTERN_WEAK;

  /** Whether other modules cannot see the global. */
  public boolean isLocal() {
    return this == PRIVATE || this == INTERNAL;
  }

  /** Whether linking may put a definition that behaves differently in place of this one. */
  public boolean isInterposable() {
    return this == LINKONCE || this == WEAK || this == COMMON || this == EXTERN_WEAK;
  }

  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }
}
