package dev.assay.ir;

import java.util.StringJoiner;

/**
 * What {@code captures(...)} lets escape from a pointer: by the return value, and in any other way.
 * Each is a union of the masks here.
 */
public record Captures(int other, int returned) {
  public static final int ADDRESS_IS_NULL = 1;
  public static final int ADDRESS = 3;
  public static final int READ_PROVENANCE = 4;
  public static final int PROVENANCE = 12;
  public static final Captures NONE = new Captures(0, 0);
  public static final Captures ALL = new Captures(ADDRESS | PROVENANCE, ADDRESS | PROVENANCE);

  /** Whether memory may be accessed through the pointer after the call. */
  public boolean capturesProvenance() {
    return ((other | returned) & PROVENANCE) != 0;
  }

  private static String components(int mask) {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("none");
    if ((mask & ADDRESS) != 0) {
      text.add((mask & ADDRESS) == ADDRESS ? "address" : "address_is_null");
    }
    if ((mask & PROVENANCE) != 0) {
      text.add((mask & PROVENANCE) == PROVENANCE ? "provenance" : "read_provenance");
    }
    return text.toString();
  }

  /** {@code captures(...)}. */
  @Override
  public String toString() {
    if (other == returned) {
      return "captures(" + components(other) + ")";
    }
    return "captures("
        + (other == 0 ? "" : components(other) + ", ")
        + "ret: "
        + components(returned)
        + ")";
  }
}
