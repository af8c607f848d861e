package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Variable;
import dev.assay.runtime.Pointer;
import java.util.List;

/** The virtual table of a library class: an offset of zero, the type, and then the functions. */
final class VirtualTable {
  private VirtualTable() {}

  /** {@code members} are mangled, without their class. */
  static Variable of(Guest guest, String owner, List<String> members) {
    return new Variable(
        guest.platform().wordBytes() * (2 + members.size()),
        table -> {
          guest.storePointer(
              guest.word(table, 1), guest.variable("_ZTI".concat(Member.typeName(owner))));
          for (int i = 0; i < members.size(); i++) {
            guest.storePointer(
                guest.word(table, 2L + i),
                guest.function("_ZN".concat(owner).concat(members.get(i))));
          }
        });
  }

  /** What objects point to, for a table that modules never name. */
  static Pointer create(Guest guest, String owner, List<String> members) {
    Variable table = of(guest, owner, members);
    return guest.word(
        guest.object("_ZTV".concat(Member.typeName(owner)), table.size(), table.fill()), 2);
  }
}
