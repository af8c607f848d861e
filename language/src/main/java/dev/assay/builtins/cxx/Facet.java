package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.libc.CharacterRoutines;
import dev.assay.runtime.Pointer;
import java.util.List;

/** The facets of the classic locale, each built when it is first wanted. */
enum Facet {
  CHARACTERS(
      "St5ctypeIcE",
      "10do_toupperEc 10do_toupperEPcPKc 10do_tolowerEc 10do_tolowerEPcPKc 8do_widenEc"
          + " 8do_widenEPKcS2_Pc 9do_narrowEcc 9do_narrowEPKcS2_cPc"),
  COLLATION(
      "St7__cxx117collateIcE", "10do_compareEPKcS3_S3_S3_ 12do_transformEPKcS3_ 7do_hashEPKcS3_"),
  PUNCTUATION(
      "St7__cxx118numpunctIcE",
      "16do_decimal_pointEv 16do_thousands_sepEv 11do_groupingEv 11do_truenameEv 12do_falsenameEv"),
  TIME_OUTPUT("St8time_putIcSt19ostreambuf_iteratorIcSt11char_traitsIcEEE", "");

  // The fields of std::ctype<char>, the largest.
  private static final int CLASS_TABLE = 48;
  private static final int CAN_WIDEN = 56;
  private static final int SIZE = 576;

  /** A locale points to a count, then to its facets and their number. */
  private static final int LOCALE_WORDS = 5;

  final String mangled;

  /** What follows the two destructors in the virtual table. */
  private final String virtuals;

  Facet(String mangled, String virtuals) {
    this.mangled = mangled;
    this.virtuals = virtuals;
  }

  String typeName() {
    return Member.typeName(mangled);
  }

  String idSymbol() {
    return "_ZN" + mangled + "2idE";
  }

  static void installClassic(Guest guest, Pointer locale) {
    guest.storePointer(
        locale,
        guest.object(
            "of the classic locale",
            8 * LOCALE_WORDS,
            shared -> {
              guest.storePointer(guest.word(shared, 1), table(guest));
              guest.storeWord(guest.word(shared, 2), values().length);
            }));
  }

  /** Puts the facet in the locale's table, where inlined code looks for it, and gives its index. */
  @SuppressWarnings("EnumOrdinal")
  int install(Guest guest) {
    guest.storePointer(guest.word(table(guest), ordinal()), object(guest));
    return ordinal();
  }

  Pointer object(Guest guest) {
    return guest.object(
        "of type ".concat(mangled),
        SIZE,
        facet -> {
          guest.storePointer(
              facet,
              VirtualTable.create(
                  guest, mangled, List.of(("D1Ev D0Ev " + virtuals).trim().split(" ", -1))));
          if (this == CHARACTERS) {
            guest.storePointer(
                facet.plus(CLASS_TABLE),
                guest.loadPointer(new CharacterRoutines(guest).classTable()));
            byte[] widened = new byte[257];
            widened[0] = 1;
            for (int c = 0; c < 256; c++) {
              widened[c + 1] = (byte) c;
            }
            guest.memory().writeBytes(facet.plus(CAN_WIDEN), widened);
          }
        });
  }

  private static Pointer table(Guest guest) {
    return guest.object("holding the locale's facets", 8 * values().length);
  }
}
