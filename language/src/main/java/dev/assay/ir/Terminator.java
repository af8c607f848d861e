package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;

/** The last instruction of a block. Changing a successor never updates phis: the caller does. */
public abstract sealed class Terminator extends Instruction
    permits Return,
        Jump,
        Branch,
        Switch,
        IndirectBranch,
        Invoke,
        CallBranch,
        Resume,
        Unreachable,
        CatchSwitch,
        FuncletReturn {
  final List<Edge> edges;

  Terminator(Opcode opcode, Type type, List<BasicBlock> successors, Value... values) {
    super(opcode, type, values);
    edges = new ArrayList<>(successors.size());
    for (BasicBlock successor : successors) {
      edges.add(new Edge(this, successor));
    }
  }

  public final int successorCount() {
    return edges.size();
  }

  public final BasicBlock successor(int index) {
    return edges.get(index).target;
  }

  /** A snapshot, with one entry for each edge: a block can be in it twice. */
  public final List<BasicBlock> successors() {
    List<BasicBlock> successors = new ArrayList<>(edges.size());
    for (Edge edge : edges) {
      successors.add(edge.target);
    }
    return successors;
  }

  public final void setSuccessor(int index, BasicBlock target) {
    retarget(edges.get(index), target);
  }

  /** Redirects every edge to {@code from}. */
  public final void replaceSuccessor(BasicBlock from, BasicBlock to) {
    for (Edge edge : edges) {
      if (edge.target == from) {
        retarget(edge, to);
      }
    }
  }

  final void retarget(Edge edge, BasicBlock target) {
    if (isAttached()) {
      edge.unlink();
    }
    edge.target = target;
    if (isAttached()) {
      edge.link();
    }
  }

  final void addSuccessor(BasicBlock target) {
    Edge edge = new Edge(this, target);
    edges.add(edge);
    if (isAttached()) {
      edge.link();
    }
  }
}
