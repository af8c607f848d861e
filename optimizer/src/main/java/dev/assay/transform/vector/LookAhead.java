package dev.assay.transform.vector;

import dev.assay.ir.Constant;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Orders the operands of commutative lanes so that each operand's lanes are alike, some levels
 * down.
 */
final class LookAhead {
  static final int NEIGHBOURS = 8;
  private static final int NEARBY = 5;
  private static final int SAME_VALUE = 5;
  private static final int SAME_CONSTANT = 8;
  private static final int CONSTANTS = 4;
  private static final int SAME_ACTION = 3;
  private static final int SAME_KIND = 1;
  private static final int DEPTH = 3;

  private final Scope scope;

  LookAhead(Scope scope) {
    this.scope = scope;
  }

  /**
   * Exchanges operands lane by lane, outwards from one that cannot be exchanged if there is one.
   */
  List<Form> order(List<Form> forms) {
    List<Form> ordered = new ArrayList<>(forms);
    int fixed = Math.max(0, Lists.map(forms, form -> form.action().isCommutative()).indexOf(false));
    for (int lane = fixed + 1; lane < forms.size(); lane++) {
      Form form = forms.get(lane);
      Form previous = ordered.get(lane - 1);
      if (form.action().isCommutative()
          && pairScore(previous, form.swapped()) > pairScore(previous, form)) {
        ordered.set(lane, form.swapped());
      }
    }
    for (int lane = fixed - 1; lane >= 0; lane--) {
      Form form = forms.get(lane);
      Form next = ordered.get(lane + 1);
      if (pairScore(form.swapped(), next) > pairScore(form, next)) {
        ordered.set(lane, form.swapped());
      }
    }
    return ordered;
  }

  /** The candidates, in the order in which they best follow the values of the lane before. */
  List<Value> match(List<Value> previous, List<Value> candidates) {
    record Pairing(int column, int candidate, int score) {}
    List<Pairing> pairings = new ArrayList<>();
    for (int column = 0; column < previous.size(); column++) {
      for (int i = 0; i < candidates.size(); i++) {
        pairings.add(new Pairing(column, i, score(previous.get(column), candidates.get(i))));
      }
    }
    pairings.sort(Comparator.comparingInt(pairing -> -pairing.score()));
    Map<Integer, Value> matched = new TreeMap<>();
    BitSet taken = new BitSet();
    for (Pairing pairing : pairings) {
      if (!taken.get(pairing.candidate())
          && matched.putIfAbsent(pairing.column(), candidates.get(pairing.candidate())) == null) {
        taken.set(pairing.candidate());
      }
    }
    return List.copyOf(matched.values());
  }

  /** How well {@code next} suits the lane after that of {@code value}. */
  int score(Value value, Value next) {
    return score(value, next, DEPTH);
  }

  /**
   * Whether a lane is more like the next than like the one before, so that a group may begin there.
   */
  boolean changesAt(List<Value> lanes, int lane) {
    return score(lanes.get(lane - 1), lanes.get(lane))
        < score(lanes.get(lane), lanes.get(lane + 1));
  }

  private int pairScore(Form lane, Form next) {
    return score(lane.operand(0), next.operand(0)) + score(lane.operand(1), next.operand(1));
  }

  private int score(Value value, Value next, int depth) {
    if (value instanceof Constant && next instanceof Constant) {
      return value.equals(next) ? SAME_CONSTANT : CONSTANTS;
    }
    if (value.equals(next)) {
      return SAME_VALUE;
    }
    if (!(value instanceof Instruction a && next instanceof Instruction b)
        || !a.type().equals(b.type())) {
      return 0;
    }
    if (a instanceof ExtractElement first && b instanceof ExtractElement second) {
      return !first.vector().equals(second.vector())
          ? SAME_KIND
          : Gathers.laneOf(second) == Gathers.laneOf(first) + 1 ? NEIGHBOURS : NEARBY;
    }
    if (!a.block().equals(b.block())) {
      return 0;
    }
    if (a instanceof Load first && b instanceof Load second) {
      OptionalLong distance = scope.distance(first, second);
      return distance.isEmpty()
          ? SAME_KIND
          : distance.getAsLong() == scope.bytes(a.type()) ? NEIGHBOURS : NEARBY;
    }
    Form form = Form.of(a);
    Form other = Form.of(b);
    if (form == null || other == null) {
      return a instanceof Phi && b instanceof Phi ? SAME_ACTION : 0;
    }
    Form alike = other.as(form.action());
    if (alike == null) {
      return form.action().getClass() == other.action().getClass() ? SAME_KIND : 0;
    }
    if (depth == 0) {
      return SAME_ACTION;
    }
    int straight = operandScore(form, alike, depth - 1);
    return SAME_ACTION
        + (form.action().isCommutative()
            ? Math.max(straight, operandScore(form, alike.swapped(), depth - 1))
            : straight);
  }

  private int operandScore(Form lane, Form next, int depth) {
    int sum = 0;
    for (int i = 0; i < lane.operands().size(); i++) {
      sum += score(lane.operand(i), next.operand(i), depth);
    }
    return sum;
  }
}
