package dev.assay.transform.vector;

import dev.assay.arith.Flags;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Opcode;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A tree of one action in one block, whose inner results nothing else uses.
 *
 * @param form that of the root, with the flags that every member has
 * @param leaves from left to right
 * @param shortCircuits whether a member is a {@code select} that hides poison in its second operand
 */
record OperatorTree(
    Form form, List<Instruction> members, List<Value> leaves, boolean shortCircuits) {
  /** The tree under a root, cut off at {@code maxLeaves}; null unless the root has two operands. */
  static @Nullable OperatorTree under(Instruction root, int maxLeaves) {
    Form top = read(root);
    if (top == null || top.operands().size() != 2) {
      return null;
    }
    Map<Instruction, Form> members = new LinkedHashMap<>(Map.of(root, top));
    Deque<Instruction> work = new ArrayDeque<>(List.of(root));
    int flags = top.flags();
    while (!work.isEmpty()) {
      Instruction parent = work.removeFirst();
      Form above = Objects.requireNonNull(members.get(parent));
      for (Value operand : above.operands()) {
        if (members.size() + 1 < maxLeaves
            && operand instanceof Instruction inner
            && inner.block().equals(root.block())
            && !above.operand(0).equals(above.operand(1))
            && isOnlyFor(inner, parent)) {
          Form form = read(inner);
          if (form != null
              && form.action().equals(top.action())
              && form.reduction() == top.reduction()) {
            members.put(inner, form);
            work.add(inner);
            flags &= form.flags();
          }
        }
      }
    }
    List<Value> leaves = new ArrayList<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Value next = pending.pop();
      Form form = next instanceof Instruction inner ? members.get(inner) : null;
      if (form != null) {
        form.operands().reversed().forEach(pending::push);
      } else {
        leaves.add(next);
      }
    }
    // Partial results of another grouping may overflow. Those of an extremum are among its
    // operands.
    int kept = top.action() instanceof Action.Apply ? flags : flags & ~Flags.POISON_GENERATING;
    return new OperatorTree(
        new Form(top.action(), top.operands(), kept),
        List.copyOf(members.keySet()),
        leaves,
        top.action() instanceof Action.Binary
            && members.keySet().stream().anyMatch(Select.class::isInstance));
  }

  private static @Nullable Form read(Instruction instruction) {
    if (instruction instanceof Select select && select.type().equals(Type.I1)) {
      if (select.ifFalse().equals(Constants.FALSE)) {
        return new Form(
            new Action.Binary(Opcode.AND),
            List.of(select.condition(), select.ifTrue()),
            Flags.NONE);
      }
      if (select.ifTrue().equals(Constants.TRUE)) {
        return new Form(
            new Action.Binary(Opcode.OR),
            List.of(select.condition(), select.ifFalse()),
            Flags.NONE);
      }
    }
    return Form.of(instruction);
  }

  /** An extremum that is spelled as a compare and a select uses each operand twice. */
  private static boolean isOnlyFor(Instruction inner, Instruction parent) {
    return inner.hasOneUse()
        || (inner.useCount() == 2
            && parent instanceof Select select
            && select.condition() instanceof Instruction test
            && test.hasOneUse()
            && test.operands().contains(inner));
  }
}
