package dev.assay.validate;

import java.util.Locale;

/** What running two functions showed. Agreement is evidence, not proof. */
public enum Verdict {
  AGREE,
  DIFFER,
  INCONCLUSIVE;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
