package dev.assay.nodes;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.Node;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.IndirectBranch;
import dev.assay.ir.Instruction;
import dev.assay.ir.Invoke;
import dev.assay.ir.LandingPad;
import dev.assay.ir.Resume;
import dev.assay.ir.Switch;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.ComparisonListener;
import dev.assay.nodes.fast.Speculation;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.runtime.Choices;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a block ends. */
abstract class Ending extends Node {
  /** The index of the successor to go to. Not called where there is none. */
  int choose(VirtualFrame frame) {
    return 0;
  }

  /** The function's result. Called only where there is no successor. */
  Object finish(VirtualFrame frame) {
    throw CompilerDirectives.shouldNotReachHere();
  }

  /** As {@link Statement#prime}. */
  void prime(Supplier<Object> outcome) {
    var _ = outcome.get();
  }

  /** Successor 0 is for false, and 1 for true. */
  static final class OfBranch extends Ending {
    @Child private Computation condition;

    OfBranch(Scope scope, Branch branch) {
      this.condition = new Computation(scope, branch);
    }

    @Override
    int choose(VirtualFrame frame) {
      return condition.steer(frame) != 0 ? 1 : 0;
    }
  }

  static final class OfJump extends Ending {}

  static final class OfSwitch extends Ending {
    private final Switch choice;
    private final @Nullable ComparisonListener listener;
    private final @Nullable CaseTable table;
    private final Map<Object, Integer> wideCases = new HashMap<>();
    @Child private Computation condition;

    /** The default is the first of {@code successors}. */
    OfSwitch(Scope scope, Switch choice, Map<BasicBlock, Integer> successors) {
      SortedMap<Long, Integer> cases = new TreeMap<>();
      boolean narrow = Values.isNarrow(choice.condition().type());
      for (int i = 0; i < choice.caseCount(); i++) {
        Integer successor = requireNonNull(successors.get(choice.caseTarget(i)));
        if (narrow) {
          cases.put(choice.caseValue(i).unsignedLong(), successor);
        } else {
          wideCases.put(choice.caseValue(i).value(), successor);
        }
      }
      this.choice = choice;
      this.listener = scope.hooks.comparisons();
      this.table = narrow ? new CaseTable(cases, 0) : null;
      this.condition = new Computation(scope, choice);
    }

    @Override
    int choose(VirtualFrame frame) {
      if (table == null) {
        return findWide(condition.inFull(frame));
      }
      long key = condition.steer(frame);
      if (listener != null) {
        report(listener, key);
      }
      return table.find(key);
    }

    @TruffleBoundary
    private int findWide(Object key) {
      return wideCases.getOrDefault(key, 0);
    }

    @TruffleBoundary
    private void report(ComparisonListener to, long key) {
      to.compared(choice, key, key);
    }
  }

  static final class OfIndirectBranch extends Ending {
    private final Choices choices;
    private final Operand address;
    private final CaseTable table;
    private final Speculation plain = new Speculation();

    OfIndirectBranch(Scope scope, IndirectBranch branch, Map<BasicBlock, Integer> successors) {
      SortedMap<Long, Integer> cases = new TreeMap<>();
      successors.forEach(
          (block, index) -> {
            if (block.isAddressTaken()) {
              cases.put(((Pointer) scope.program.valueOf(block.address())).address(), index);
            }
          });
      this.choices = scope.machine.choices();
      this.address = scope.operand(branch.address());
      this.table = new CaseTable(cases, -1);
    }

    @Override
    int choose(VirtualFrame frame) {
      Object target = address.read(frame);
      if (!(target instanceof Pointer)) {
        plain.lose();
        target = choices.require(target, "the address of indirectbr");
      }
      int successor = table.find(((Pointer) target).address());
      if (successor < 0) {
        CompilerDirectives.transferToInterpreter();
        throw Fault.undefined(
            Violation.UNREACHABLE, "indirectbr to an address that is none of its destinations");
      }
      return successor;
    }
  }

  /** Successor 0 is for a return, and 1 for an exception. */
  static final class OfInvoke extends Ending {
    private final Machine machine;
    private final Instruction pad;
    private final int exceptionSlot;
    private final Speculation returns = new Speculation();
    @Child private CallStatement call;

    OfInvoke(Scope scope, Invoke invoke) {
      this.machine = scope.machine;
      this.pad = invoke.unwindTarget().firstNonPhi();
      this.exceptionSlot = scope.plan.slotOf(FunctionPlan.Extra.EXCEPTION);
      this.call = new CallStatement(scope, invoke);
    }

    CallStatement call() {
      return call;
    }

    @Override
    void prime(Supplier<Object> outcome) {
      call.prime(outcome);
    }

    @Override
    int choose(VirtualFrame frame) {
      try {
        call.execute(frame);
        return 0;
      } catch (Unwind unwind) {
        returns.lose();
        frame.setObject(exceptionSlot, land(unwind));
        return 1;
      }
    }

    @TruffleBoundary
    private Object land(Unwind unwind) {
      if (!(pad instanceof LandingPad landing)) {
        throw Fault.unsupported("the " + pad.opcode().keyword() + " instruction");
      }
      machine.setCurrent(landing);
      Object received =
          machine
              .externals()
              .land(
                  unwind,
                  landing,
                  landing.operands().stream()
                      .map(clause -> machine.program().valueOf((Constant) clause))
                      .toList());
      if (received == null) {
        throw unwind;
      }
      return received;
    }
  }

  static final class OfReturn extends Ending {
    private final @Nullable Operand value;

    OfReturn(Scope scope, @Nullable Value value) {
      this.value = value == null ? null : scope.operand(value);
    }

    @Override
    Object finish(VirtualFrame frame) {
      return value == null ? Values.VOID : value.read(frame);
    }
  }

  /** A {@code musttail} call and the return after it. */
  static final class OfTailCall extends Ending {
    @Child private CallStatement call;

    OfTailCall(Scope scope, Call call) {
      this.call = new CallStatement(scope, call);
    }

    @Override
    void prime(Supplier<Object> outcome) {
      call.prime(outcome);
    }

    @Override
    Object finish(VirtualFrame frame) {
      return call.call(frame, true);
    }
  }

  static final class OfResume extends Ending {
    private final Operand value;

    OfResume(Scope scope, Resume resume) {
      this.value = scope.operand(resume.value());
    }

    @Override
    Object finish(VirtualFrame frame) {
      Object received = value.read(frame);
      throw new Unwind(
          received instanceof Object[] fields && fields.length > 0 ? fields[0] : received);
    }
  }

  /** A terminator that cannot be carried out. */
  static final class OfFault extends Ending {
    private final Supplier<Fault> fault;

    OfFault(Supplier<Fault> fault) {
      this.fault = fault;
    }

    @Override
    Object finish(VirtualFrame frame) {
      CompilerDirectives.transferToInterpreter();
      throw fault.get();
    }
  }
}
