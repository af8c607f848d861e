package dev.assay.cost;

import dev.assay.target.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A cost that remembers what it is made of. Immutable, and adding takes constant time, so a pass
 * can sum a plan with {@link #plus} and pay for the item list only when someone reads it.
 */
public final class Estimate {
  public static final Estimate FREE = new Estimate(Cost.ZERO, "", 1, List.of(), null);

  /**
   * One part of an estimate.
   *
   * @param label what the part is for, as given to {@link #labelled}; may be empty
   * @param rule why the model charges it
   * @param entries the lines of target files that gave the number
   */
  public record Item(String label, String rule, List<Entry> entries, Cost cost) {
    @Override
    public String toString() {
      String sources = entries.stream().map(Entry::describe).collect(Collectors.joining(" x "));
      return cost
          + "  "
          + (label.isEmpty() ? "" : label + ": ")
          + rule
          + (sources.isEmpty() ? "" : ", " + sources);
    }
  }

  private record Pending(Estimate estimate, String label, double factor) {}

  private final Cost total;
  private final String label;
  private final double factor;
  private final List<Estimate> parts;
  private final @Nullable Item leaf;

  private Estimate(
      Cost total, String label, double factor, List<Estimate> parts, @Nullable Item leaf) {
    this.total = total;
    this.label = label;
    this.factor = factor;
    this.parts = parts;
    this.leaf = leaf;
  }

  /** A single item, such as a charge that a pass makes by a rule of its own. */
  public static Estimate of(String rule, Cost cost, Entry... entries) {
    return new Estimate(cost, "", 1, List.of(), new Item("", rule, List.of(entries), cost));
  }

  public static Estimate invalid(String reason) {
    return of(reason, Cost.INVALID);
  }

  public static Estimate sum(List<Estimate> parts) {
    Cost total = Cost.ZERO;
    for (Estimate part : parts) {
      total = total.plus(part.total);
    }
    return new Estimate(total, "", 1, List.copyOf(parts), null);
  }

  public Cost total() {
    return total;
  }

  public Estimate plus(Estimate other) {
    if (parts.isEmpty() && leaf == null) {
      return other;
    }
    return new Estimate(total.plus(other.total), "", 1, List.of(this, other), null);
  }

  /** This, with {@code credit} taken off. */
  public Estimate minus(Estimate credit) {
    return plus(credit.times(-1));
  }

  public Estimate times(double count) {
    return count == 1 ? this : new Estimate(total.times(count), "", count, List.of(this), null);
  }

  /** This, with its items marked as being for {@code purpose}, such as {@code select for %x}. */
  public Estimate labelled(String purpose) {
    return new Estimate(total, purpose, 1, List.of(this), null);
  }

  /** The parts, in the order in which they were added. */
  public List<Item> items() {
    List<Item> items = new ArrayList<>();
    Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(this, "", 1)));
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      Estimate node = next.estimate();
      String path =
          next.label().isEmpty() || node.label.isEmpty()
              ? next.label() + node.label
              : next.label() + ", " + node.label;
      if (node.leaf != null) {
        items.add(
            new Item(path, node.leaf.rule(), node.leaf.entries(), node.total.times(next.factor())));
      }
      for (Estimate part : node.parts.reversed()) {
        pending.push(new Pending(part, path, next.factor() * node.factor));
      }
    }
    return items;
  }

  @Override
  public String toString() {
    return total.toString();
  }
}
