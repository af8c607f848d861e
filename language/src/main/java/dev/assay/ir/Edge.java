package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/**
 * One successor slot of a terminator. It is on its target's list while the terminator is in a
 * block.
 */
final class Edge {
  final Terminator source;
  BasicBlock target;
  @Nullable Edge previous;
  @Nullable Edge next;

  Edge(Terminator source, BasicBlock target) {
    this.source = source;
    this.target = target;
  }

  void link() {
    previous = target.lastEdge;
    next = null;
    if (previous == null) {
      target.firstEdge = this;
    } else {
      previous.next = this;
    }
    target.lastEdge = this;
    target.edgeCount++;
    target.function().cfgChanged();
  }

  void unlink() {
    if (previous == null) {
      target.firstEdge = next;
    } else {
      previous.next = next;
    }
    if (next == null) {
      target.lastEdge = previous;
    } else {
      next.previous = previous;
    }
    target.edgeCount--;
    target.function().cfgChanged();
  }
}
