package dev.assay.builtins.cxx;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** The ring under {@code std::list}. A node starts with its successor and its predecessor. */
final class ListRoutines implements Routines {
  private final Guest guest;

  ListRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (Member.of(name, "St8__detail15_List_node_base").name()) {
      case "_M_hook" -> action(a -> insert(a.pointer(0), a.pointer(0), a.pointer(1)));
      case "_M_unhook" -> action(a -> join(previous(a.pointer(0)), next(a.pointer(0))));
      case "_M_transfer" -> action(a -> transfer(a.pointer(0), a.pointer(1), a.pointer(2)));
      case "_M_reverse" -> action(a -> reverse(a.pointer(0)));
      case "swap" -> action(a -> swap(a.pointer(0), a.pointer(1)));
      default -> null;
    };
  }

  private void insert(Pointer first, Pointer last, Pointer position) {
    join(previous(position), first);
    join(last, position);
  }

  private void transfer(Pointer position, Pointer first, Pointer end) {
    if (position.address() != end.address() && first.address() != end.address()) {
      Pointer last = previous(end);
      join(previous(first), end);
      insert(first, last, position);
    }
  }

  private void reverse(Pointer header) {
    Pointer node = header;
    do {
      Pointer next = next(node);
      guest.storePointer(node, previous(node));
      guest.storePointer(guest.word(node, 1), next);
      node = next;
    } while (node.address() != header.address());
  }

  private void swap(Pointer a, Pointer b) {
    Pointer first = next(a);
    Pointer last = previous(a);
    adopt(a, next(b), previous(b), b);
    adopt(b, first, last, a);
  }

  private void adopt(Pointer header, Pointer first, Pointer last, Pointer oldHeader) {
    join(header, header);
    if (first.address() != oldHeader.address()) {
      insert(first, last, header);
    }
  }

  private void join(Pointer before, Pointer after) {
    guest.storePointer(before, after);
    guest.storePointer(guest.word(after, 1), before);
  }

  private Pointer next(Pointer node) {
    return guest.loadPointer(node);
  }

  private Pointer previous(Pointer node) {
    return guest.loadPointer(guest.word(node, 1));
  }
}
