package dev.assay.builtins.cxx;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * The red-black tree under {@code std::map} and {@code std::set}. A node is a colour, then its
 * parent and two children. The header node is red, and links to the root and to the two extremes.
 */
final class TreeRoutines implements Routines {
  private static final String NODE = "St18_Rb_tree_node_base";
  private static final int PARENT = 1;
  private static final int LEFT = 2;
  private static final int RIGHT = 3;

  private final Guest guest;

  TreeRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "_ZSt18_Rb_tree_incrementP" + NODE, "_ZSt18_Rb_tree_incrementPK" + NODE ->
          a -> neighbour(a.pointer(0), RIGHT);
      case "_ZSt18_Rb_tree_decrementP" + NODE, "_ZSt18_Rb_tree_decrementPK" + NODE ->
          a -> isHeader(a.pointer(0)) ? link(a.pointer(0), RIGHT) : neighbour(a.pointer(0), LEFT);
      case "_ZSt29_Rb_tree_insert_and_rebalancebP" + NODE + "S0_RS_" ->
          Routine.action(
              a ->
                  insert(
                      a.unsigned(0) != 0 ? LEFT : RIGHT, a.pointer(1), a.pointer(2), a.pointer(3)));
      case "_ZSt28_Rb_tree_rebalance_for_eraseP" + NODE + "RS_" ->
          Routine.returningFirst(a -> erase(a.pointer(0), a.pointer(1)));
      default -> null;
    };
  }

  /** The root is the only other node that is its own grandparent, and it is black. */
  private boolean isHeader(Pointer node) {
    return isRed(node) && same(link(link(node, PARENT), PARENT), node);
  }

  private Pointer neighbour(Pointer start, int side) {
    if (!link(start, side).isNull()) {
      return extreme(link(start, side), opposite(side));
    }
    Pointer node = start;
    Pointer parent = link(node, PARENT);
    while (same(node, link(parent, side)) && !isHeader(parent)) {
      node = parent;
      parent = link(node, PARENT);
    }
    return parent;
  }

  private Pointer extreme(Pointer start, int side) {
    Pointer node = start;
    while (!link(node, side).isNull()) {
      node = link(node, side);
    }
    return node;
  }

  private void insert(int side, Pointer added, Pointer parent, Pointer header) {
    setLink(added, LEFT, Pointer.NULL);
    setLink(added, RIGHT, Pointer.NULL);
    setRed(added, true);
    attach(parent, same(parent, header) ? PARENT : side, added);
    for (int end = LEFT; end <= RIGHT; end++) {
      if (same(parent, header) || (end == side && same(parent, link(header, end)))) {
        setLink(header, end, added);
      }
    }
    Pointer node = added;
    while (!same(node, link(header, PARENT)) && isRed(link(node, PARENT))) {
      Pointer above = link(node, PARENT);
      Pointer top = link(above, PARENT);
      int outer = sideOf(above, top);
      Pointer uncle = link(top, opposite(outer));
      setRed(top, true);
      if (!isRed(uncle)) {
        setRed(sideOf(node, above) == outer ? above : raise(node, header), false);
        raise(link(top, outer), header);
        break;
      }
      setRed(above, false);
      setRed(uncle, false);
      node = top;
    }
    setRed(link(header, PARENT), false);
  }

  private void erase(Pointer removed, Pointer header) {
    for (int end = LEFT; end <= RIGHT; end++) {
      if (same(removed, link(header, end))) {
        setLink(header, end, neighbour(removed, opposite(end)));
      }
    }
    // A node with two children gives its place and colour to its successor, which leaves the gap.
    boolean full = !link(removed, LEFT).isNull() && !link(removed, RIGHT).isNull();
    Pointer spliced = full ? neighbour(removed, RIGHT) : removed;
    Pointer child = link(spliced, link(spliced, LEFT).isNull() ? RIGHT : LEFT);
    Pointer parent = link(spliced, PARENT);
    boolean lostBlack = !isRed(spliced);
    replace(spliced, child, header);
    if (full) {
      replace(removed, spliced, header);
      attach(spliced, LEFT, link(removed, LEFT));
      attach(spliced, RIGHT, link(removed, RIGHT));
      setRed(spliced, isRed(removed));
    }
    if (lostBlack) {
      restoreBlackHeight(child, same(parent, removed) ? spliced : parent, header);
    }
  }

  private void restoreBlackHeight(Pointer start, Pointer startParent, Pointer header) {
    Pointer node = start;
    Pointer parent = startParent;
    while (!same(parent, header) && !isRed(node)) {
      int far = opposite(sideOf(node, parent));
      if (isRed(link(parent, far))) {
        setRed(parent, true);
        setRed(raise(link(parent, far), header), false);
      }
      Pointer sibling = link(parent, far);
      if (isRed(link(sibling, LEFT)) || isRed(link(sibling, RIGHT))) {
        Pointer top =
            isRed(link(sibling, far)) ? sibling : raise(link(sibling, opposite(far)), header);
        setRed(top, isRed(parent));
        setRed(parent, false);
        setRed(link(raise(top, header), far), false);
        return;
      }
      setRed(sibling, true);
      node = parent;
      parent = link(node, PARENT);
    }
    if (!node.isNull()) {
      setRed(node, false);
    }
  }

  /** Rotates a node above its parent. */
  private Pointer raise(Pointer node, Pointer header) {
    Pointer parent = link(node, PARENT);
    int side = sideOf(node, parent);
    replace(parent, node, header);
    attach(parent, side, link(node, opposite(side)));
    attach(node, opposite(side), parent);
    return node;
  }

  private void replace(Pointer old, Pointer fresh, Pointer header) {
    Pointer parent = link(old, PARENT);
    attach(parent, same(parent, header) ? PARENT : sideOf(old, parent), fresh);
  }

  private void attach(Pointer parent, int field, Pointer child) {
    setLink(parent, field, child);
    if (!child.isNull()) {
      setLink(child, PARENT, parent);
    }
  }

  private int sideOf(Pointer child, Pointer parent) {
    return same(child, link(parent, LEFT)) ? LEFT : RIGHT;
  }

  private static int opposite(int side) {
    return LEFT + RIGHT - side;
  }

  private static boolean same(Pointer a, Pointer b) {
    return a.address() == b.address();
  }

  private Pointer link(Pointer node, int field) {
    return guest.loadPointer(guest.word(node, field));
  }

  private void setLink(Pointer node, int field, Pointer target) {
    guest.storePointer(guest.word(node, field), target);
  }

  private boolean isRed(Pointer node) {
    return !node.isNull() && guest.loadInt(node) == 0;
  }

  private void setRed(Pointer node, boolean red) {
    guest.storeInt(node, red ? 0 : 1);
  }
}
