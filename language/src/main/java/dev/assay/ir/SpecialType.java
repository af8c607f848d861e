package dev.assay.ir;

import java.util.Locale;

/** The types that are just a keyword and hold no ordinary data. */
public enum SpecialType implements Type {
  VOID,
  LABEL,
  METADATA,
  TOKEN,
  X86_AMX;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
