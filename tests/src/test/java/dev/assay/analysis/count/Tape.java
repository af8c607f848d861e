package dev.assay.analysis.count;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Arithmetic that remembers its steps, so that one pass backwards gives all derivatives of a
 * result.
 */
final class Tape {
  /** A number, and the derivative of the result with respect to it. */
  static final class Node {
    final double value;
    double slope;

    private Node(double value) {
      this.value = value;
    }
  }

  private record Link(Node from, Node to, double derivative) {}

  private final List<Link> links = new ArrayList<>();

  static Node constant(double value) {
    return new Node(value);
  }

  /** A function of one node, by its value and derivative there. */
  Node apply(Node operand, double value, double derivative) {
    Node result = new Node(value);
    links.add(new Link(operand, result, derivative));
    return result;
  }

  Node sum(Collection<Node> terms) {
    double total = 0;
    for (Node term : terms) {
      total += term.value;
    }
    Node result = new Node(total);
    terms.forEach(term -> links.add(new Link(term, result, 1)));
    return result;
  }

  Node times(Node a, Node b) {
    Node result = apply(a, a.value * b.value, b.value);
    links.add(new Link(b, result, a.value));
    return result;
  }

  Node over(Node a, Node b) {
    return times(a, apply(b, 1 / b.value, -1 / (b.value * b.value)));
  }

  Node exp(Node a) {
    return apply(a, Math.exp(a.value), Math.exp(a.value));
  }

  /** Adds its share to the slope of each node, from those that the results have been given. */
  void propagate() {
    for (Link link : links.reversed()) {
      link.from.slope += link.to.slope * link.derivative;
    }
  }
}
