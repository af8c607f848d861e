package dev.assay.transform.vector;

import dev.assay.arith.Flags;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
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
    Map<Instruction, Form> members = new HashMap<>();
    members.put(root, top);
    List<Instruction> found = new ArrayList<>();
    found.add(root);
    int flags = top.flags();
    for (int next = 0; next < found.size(); next++) {
      Instruction parent = found.get(next);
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
            found.add(inner);
            flags &= form.flags();
          }
        }
      }
    }
    List<Value> leaves = new ArrayList<>();
    Deque<Value> pending = new ArrayDeque<>();
    pending.push(root);
    while (!pending.isEmpty()) {
      Value next = pending.pop();
      Form form = next instanceof Instruction inner ? members.get(inner) : null;
      if (form != null) {
        for (int i = form.operands().size() - 1; i >= 0; i--) {
          pending.push(form.operand(i));
        }
      } else {
        leaves.add(next);
      }
    }
    // Partial results of another grouping may overflow. Those of an extremum are among its
    // operands.
    int kept = top.action() instanceof Action.Apply ? flags : flags & ~Flags.POISON_GENERATING;
    return new OperatorTree(
        new Form(top.action(), top.operands(), kept),
        found,
        leaves,
        top.action() instanceof Action.Binary && Lists.anyMatch(found, Select.class::isInstance));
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
