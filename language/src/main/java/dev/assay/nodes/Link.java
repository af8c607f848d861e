package dev.assay.nodes;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import dev.assay.ir.CallSite;
import dev.assay.ir.Instruction;
import dev.assay.nodes.fast.Speculation;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Shortcut;
import dev.assay.semantics.contract.CallContract;
import org.jspecify.annotations.Nullable;

/** Joins one call site to one callee, and holds both to their attributes. */
abstract class Link extends Node {
  private final Machine machine;
  private final @Nullable Instruction site;
  private final Allocation callee;
  private final CallContract contract;
  private final Speculation plainArguments = new Speculation();
  private final Speculation plainResult = new Speculation();
  private final Speculation returns = new Speculation();

  /** A {@code musttail} call, which the caller's caller makes so that the stack does not grow. */
  @SuppressWarnings("ArrayRecordComponent")
  private record TailCall(CallTarget target, Object[] arguments) {}

  private Link(Machine machine, @Nullable CallSite site, Allocation callee, CallContract contract) {
    this.machine = machine;
    this.site = site == null ? null : site.instruction();
    this.callee = callee;
    this.contract = contract;
  }

  final Allocation callee() {
    return callee;
  }

  abstract Object invoke(Object[] arguments);

  /** The array becomes the callee's. */
  final Object call(Object[] arguments) {
    return call(arguments, false);
  }

  @ExplodeLoop
  final Object call(Object[] arguments, boolean tail) {
    for (int i = 0; i < contract.argumentCount(); i++) {
      if (!contract.parameter(i).holds(arguments[i])) {
        plainArguments.lose();
        announce();
        arguments[i] = contract.parameter(i).enforce(machine, arguments[i]);
      }
    }
    if (tail && !contract.needsSetUp() && this instanceof ToBody link) {
      return new TailCall(link.call.getCallTarget(), arguments);
    }
    Object result;
    try {
      result = contract.needsSetUp() ? callWithSetUp(arguments) : invoke(arguments);
    } catch (ControlFlowException cause) {
      returns.lose();
      throw contract.abandoned(cause);
    }
    if (contract.resultHolds(result, arguments)) {
      return result;
    }
    plainResult.lose();
    announce();
    return contract.enforceResult(result, arguments);
  }

  final void announce() {
    if (site != null) {
      machine.setCurrent(site);
    }
  }

  @TruffleBoundary
  private Object callWithSetUp(Object[] arguments) {
    announce();
    return contract.callWithSetUp(arguments, this::invoke);
  }

  static final class ToBody extends Link {
    private final boolean mayTailCall;
    @Child private DirectCallNode call;

    ToBody(
        Machine machine,
        @Nullable CallSite site,
        Allocation callee,
        CallContract contract,
        FunctionRoot body) {
      super(machine, site, callee, contract);
      this.mayTailCall = body.mayTailCall();
      this.call = DirectCallNode.create(body.getCallTarget());
    }

    @Override
    Object invoke(Object[] arguments) {
      Object result = call.call(arguments);
      return mayTailCall && result instanceof TailCall first ? finish(first) : result;
    }

    @TruffleBoundary
    private Object finish(TailCall first) {
      Object result = first;
      while (result instanceof TailCall next) {
        result = next.target().call(this, next.arguments());
      }
      return result;
    }
  }

  static final class ToBuiltin extends Link {
    private final Builtin builtin;
    private final Speculation common = new Speculation();

    ToBuiltin(
        Machine machine,
        @Nullable CallSite site,
        Allocation callee,
        CallContract contract,
        Builtin builtin) {
      super(machine, site, callee, contract);
      this.builtin = builtin;
    }

    @Override
    Object invoke(Object[] arguments) {
      if (builtin instanceof Shortcut shortcut) {
        Object result = shortcut.attempt(arguments);
        if (result != null) {
          return result;
        }
        common.lose();
      }
      announce();
      return run(builtin, arguments);
    }

    @TruffleBoundary
    private static Object run(Builtin builtin, Object[] arguments) {
      return builtin.call(arguments);
    }
  }
}
