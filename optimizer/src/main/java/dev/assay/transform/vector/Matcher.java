package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a way to compute different scalars as the lanes of one operation, or of two. */
final class Matcher {
  private static final int MAX_REGROUPED_LEAVES = 8;

  private final Scope scope;
  private final Predicate<Tactic> uses;
  private final LookAhead lookAhead;

  Matcher(Scope scope, Predicate<Tactic> uses) {
    this.scope = scope;
    this.uses = uses;
    lookAhead = new LookAhead(scope);
  }

  /** A pack without its operands, or null if the lanes have to be gathered. */
  @Nullable Pack match(List<Value> lanes) {
    Map<Value, Form> forms = new LinkedHashMap<>();
    Map<Action, Integer> counts = new LinkedHashMap<>();
    BasicBlock block = null;
    boolean chooses = Lists.anyMatch(lanes, Select.class::isInstance);
    for (Value lane : lanes) {
      Form form = chooses ? Form.preferringChoice(lane) : Form.of(lane);
      if (form != null
          && lane instanceof Instruction instruction
          && (block == null || block.equals(instruction.block()))
          && !Idioms.isCombinedLoad(lane, scope.aliasing())) {
        block = instruction.block();
        forms.put(lane, form);
        counts.merge(form.action(), 1, Integer::sum);
      }
    }
    if (block == null) {
      return null;
    }
    List<Action> actions = new ArrayList<>(counts.keySet());
    actions.sort((a, b) -> counts.getOrDefault(b, 0) - counts.getOrDefault(a, 0));
    // A lane that works on another type, as a cast does, can only be passed through.
    Type operands =
        Objects.requireNonNull(
                Lists.find(
                    new ArrayList<>(forms.values()),
                    form -> form.action().equals(actions.getFirst())))
            .operand(0)
            .type();
    forms.values().removeIf(form -> !form.operand(0).type().equals(operands));
    if (forms.size() == lanes.size()) {
      for (Action action : actions) {
        List<Form> uniform = readAs(forms.values(), action, action);
        if (uniform != null) {
          Pack regrouped = actions.size() == 1 ? regrouped(lanes, uniform) : null;
          return regrouped != null ? regrouped : pack(lanes, uniform, lanes, block);
        }
      }
    }
    Pack blended =
        forms.size() == lanes.size() ? blended(lanes, forms.values(), actions, block) : null;
    Pack padded =
        padded(
            lanes,
            forms,
            actions.getFirst() instanceof Action.Negate
                ? new Action.FlipSigns()
                : actions.getFirst(),
            block);
    if ((blended == null && padded == null) || uses.test(Tactic.SPLIT)) {
      return null;
    }
    return blended == null || (padded != null && uses.test(Tactic.PAD)) ? padded : blended;
  }

  private static @Nullable List<Form> readAs(Collection<Form> forms, Action main, Action other) {
    List<Form> read = new ArrayList<>();
    for (Form form : forms) {
      Form alike = form.action().equals(other) ? form : form.as(main);
      alike = alike != null ? alike : form.as(other);
      if (alike == null) {
        return null;
      }
      read.add(alike);
    }
    return read;
  }

  private @Nullable Pack blended(
      List<Value> lanes, Collection<Form> forms, List<Action> actions, BasicBlock block) {
    Action main = actions.getFirst();
    int arity = forms.iterator().next().operands().size();
    for (Action other : actions.subList(1, actions.size())) {
      List<Form> read = readAs(forms, main, other);
      // Both actions run on every lane, so neither may trap.
      if (read != null
          && main.getClass() == other.getClass()
          && !divides(main)
          && !divides(other)
          && Lists.allMatch(read, form -> form.operands().size() == arity)) {
        return pack(lanes, read, lanes, block);
      }
    }
    return null;
  }

  private static boolean divides(Action action) {
    return action instanceof Action.Binary binary && binary.isDivision();
  }

  private @Nullable Pack padded(
      List<Value> lanes, Map<Value, Form> forms, Action action, BasicBlock block) {
    List<Form> read = new ArrayList<>();
    List<Value> computed = new ArrayList<>();
    for (Value lane : lanes) {
      Form own = forms.get(lane);
      Form form = own == null ? null : own.as(action);
      if (form != null) {
        computed.add(lane);
      } else if (!(lane instanceof Instruction copied)
          || scope.dominators().dominates(copied, block.terminator())) {
        form = Form.copying(lane, action);
      }
      if (form == null) {
        return null;
      }
      read.add(form);
    }
    return 2 * computed.size() >= lanes.size() || action instanceof Action.FlipSigns
        ? pack(lanes, read, computed, block)
        : null;
  }

  private @Nullable Pack regrouped(List<Value> lanes, List<Form> forms) {
    if (Lists.anyMatch(forms, form -> form.reduction() == null)) {
      return null;
    }
    List<OperatorTree> trees = new ArrayList<>();
    for (Value lane : lanes) {
      OperatorTree tree = OperatorTree.under((Instruction) lane, MAX_REGROUPED_LEAVES);
      if (tree == null || tree.shortCircuits()) {
        return null;
      }
      trees.add(tree);
    }
    int leaves = trees.getFirst().leaves().size();
    if (leaves == 2
        || Lists.anyMatch(trees, tree -> tree.leaves().size() != leaves)
        || !uses.test(Tactic.REGROUP)) {
      return null;
    }
    List<Form> chains = new ArrayList<>();
    for (OperatorTree tree : trees) {
      List<Value> operands =
          chains.isEmpty()
              ? tree.leaves()
              : lookAhead.match(chains.getLast().operands(), tree.leaves());
      chains.add(new Form(tree.form().action(), operands, tree.form().flags()));
    }
    List<Instruction> members = Lists.map(lanes, Instruction.class::cast);
    return new Pack(lanes, new Pack.Computed(chains, true), members, Pack.last(members));
  }

  private Pack pack(List<Value> lanes, List<Form> forms, List<Value> computed, BasicBlock block) {
    List<Instruction> inBlock =
        Lists.map(
            Lists.filter(
                lanes,
                lane ->
                    lane instanceof Instruction instruction && instruction.block().equals(block)),
            Instruction.class::cast);
    List<Form> ordered = lookAhead.order(forms);
    return new Pack(
        lanes,
        new Pack.Computed(
            ordered.equals(forms) || uses.test(Tactic.WRITTEN_ORDER) ? forms : ordered, false),
        Lists.map(computed, Instruction.class::cast),
        Pack.last(inBlock));
  }
}
