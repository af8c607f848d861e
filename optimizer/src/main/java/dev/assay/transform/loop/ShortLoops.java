package dev.assay.transform.loop;

import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Cast;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Recognizes loops that are meant to be short: one that finishes what an earlier one left, which
 * took longer strides, one that shifts by its counter, and one that only copies bytes.
 *
 * <pre>
 * for (; n &gt;= 8; n -= 8) ..
 * for (; n &gt; 0; n--) ..       at most 7 times
 *
 * for (; bits &lt; need; bits += 8) hold |= *p++ &lt;&lt; bits;
 *
 * do *to++ = *from++; while (--n);
 * </pre>
 */
final class ShortLoops {
  private static final int MAX_VALUES = 16;
  private static final int BYTES_BY_HAND = 15;

  private ShortLoops() {}

  /** The most iterations that such a loop is meant for; infinite for any other. It is no proof. */
  static double iterations(Loop loop, ScalarEvolution evolution) {
    double most = copiesBytes(loop) ? BYTES_BY_HAND : Double.POSITIVE_INFINITY;
    for (HeaderPhi counter : CounterMerging.of(loop, evolution)) {
      most = Math.min(most, shiftedBits(counter.phi(), loop) / stride(counter, loop, evolution));
      double stride = testedStride(counter, loop, evolution);
      double earlier = stride == 0 ? 0 : earlierStride(counter.start(), loop, evolution);
      if (earlier > stride) {
        most = Math.min(most, Math.ceil(earlier / stride) - 1);
      }
    }
    return Math.max(1, most);
  }

  /**
   * Whether all that a loop does is {@code *to++ = *from++} on bytes. Longer runs are left to
   * {@code memcpy}.
   */
  private static boolean copiesBytes(Loop loop) {
    BasicBlock body = loop.header();
    if (loop.blocks().size() > 1 || body.size() > MAX_VALUES) {
      return false;
    }
    List<Instruction> accesses = Lists.filter(body.instructions(), MemoryAccess.class::isInstance);
    return accesses.size() == 2
        && accesses.getFirst() instanceof Load load
        && accesses.getLast() instanceof Store store
        && load.type().equals(Type.I8)
        && load.onlyUser() == store
        && load.pointer() instanceof Phi
        && store.pointer() instanceof Phi;
  }

  /** The width of what the loop shifts by a counter; infinite if nothing. */
  private static double shiftedBits(Phi counter, Loop loop) {
    for (Instruction user : counter.users()) {
      Instruction shift = user instanceof Cast ? user.onlyUser() : user;
      if (shift instanceof IntBinary binary
          && binary.op().isShift()
          && loop.defines(binary)
          && binary.right() == (shift == user ? counter : user)
          && binary.type() instanceof IntType(int bits)) {
        return bits;
      }
    }
    return Double.POSITIVE_INFINITY;
  }

  /** The size of a counter's step, or 0 if that is not a constant. */
  private static double stride(HeaderPhi counter, Loop loop, ScalarEvolution evolution) {
    Scev.AddRec recurrence = evolution.affine(counter.phi(), loop);
    return recurrence != null && recurrence.step() instanceof Scev.Const step
        ? step.value().signedValue().abs().doubleValue()
        : 0;
  }

  /** Likewise, but 0 also if no exit of the loop tests the counter. */
  private static double testedStride(HeaderPhi counter, Loop loop, ScalarEvolution evolution) {
    for (BasicBlock block : loop.exitingBlocks()) {
      if (block.terminator() instanceof Branch branch
          && branch.condition() instanceof IntCompare test
          && (test.operands().contains(counter.phi())
              || test.operands().contains(counter.next()))) {
        return stride(counter, loop, evolution);
      }
    }
    return 0;
  }

  /**
   * The longest stride of the tested counters that loops before this one end with in {@code start},
   * or 0.
   */
  private static double earlierStride(Value start, Loop loop, ScalarEvolution evolution) {
    double longest = 0;
    Set<Value> seen = new HashSet<>();
    Deque<Value> work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty() && seen.size() < MAX_VALUES) {
      if (!(work.remove() instanceof Instruction value) || !seen.add(value)) {
        continue;
      }
      Loop home = evolution.loops().loopHeadedBy(value.block());
      if (value instanceof Phi phi && home != null) {
        HeaderPhi counter = home.contains(loop) ? null : HeaderPhi.of(phi, home);
        if (counter != null) {
          longest = Math.max(longest, testedStride(counter, home, evolution));
        }
      } else if (value instanceof Phi && value.operandCount() <= MAX_VALUES) {
        work.addAll(value.operands());
      } else if (value instanceof Cast
          || ((value.opcode() == Opcode.ADD
                  || value.opcode() == Opcode.SUB
                  || value instanceof GetElementPtr)
              && value.operands().getLast() instanceof IntConstant)) {
        work.add(value.operand(0));
      }
    }
    return longest;
  }
}
