package dev.assay.ir;

import dev.assay.arith.Flags;
import java.util.List;

/** The keywords of instruction flags. */
public final class FlagSpelling {
  /** In the order in which LLVM prints them. */
  private static final List<String> KEYWORDS =
      List.of(
          "fast",
          "reassoc",
          "nnan",
          "ninf",
          "nsz",
          "arcp",
          "contract",
          "afn",
          "inbounds",
          "nusw",
          "nuw",
          "nsw",
          "exact",
          "disjoint",
          "nneg",
          "samesign");

  private FlagSpelling() {}

  /** The flags that a keyword sets, or 0. {@code inbounds} implies {@code nusw}, and sets both. */
  public static int maskOf(String keyword) {
    return switch (keyword) {
      case "fast" -> Flags.FAST;
      case "reassoc" -> Flags.REASSOC;
      case "nnan" -> Flags.NNAN;
      case "ninf" -> Flags.NINF;
      case "nsz" -> Flags.NSZ;
      case "arcp" -> Flags.ARCP;
      case "contract" -> Flags.CONTRACT;
      case "afn" -> Flags.AFN;
      case "inbounds" -> Flags.INBOUNDS | Flags.NUSW;
      case "nusw" -> Flags.NUSW;
      case "nuw" -> Flags.NUW;
      case "nsw" -> Flags.NSW;
      case "exact" -> Flags.EXACT;
      case "disjoint" -> Flags.DISJOINT;
      case "nneg" -> Flags.NNEG;
      case "samesign" -> Flags.SAMESIGN;
      default -> 0;
    };
  }

  /** The keywords for a set of flags, each after a space. */
  public static String spell(int flags) {
    if (flags == 0) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    int left = Flags.has(flags, Flags.INBOUNDS) ? flags | Flags.NUSW : flags;
    for (String keyword : KEYWORDS) {
      if (Flags.has(left, maskOf(keyword))) {
        text.append(' ').append(keyword);
        left &= ~maskOf(keyword);
      }
    }
    return text.toString();
  }
}
