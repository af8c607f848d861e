package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import dev.assay.ir.CallSite;
import dev.assay.ir.Instruction;
import dev.assay.ir.Invoke;
import dev.assay.ir.LandingPad;
import dev.assay.nodes.bytecode.Entrance;
import dev.assay.nodes.fast.Speculation;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Handler;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Shortcut;
import dev.assay.semantics.contract.CallContract;
import dev.assay.specialize.Checkpoint;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins one call site to one callee, and holds both to their attributes. */
abstract class Link extends Node implements Checkpoint.Sequel {
  private static final Object[] NO_ARGUMENTS = {};
  private final Machine machine;
  private final @Nullable Instruction site;
  private final Allocation callee;
  private final CallContract contract;
  private final @Nullable Handler handler;
  private final Speculation plainArguments = new Speculation();
  private final Speculation plainResult = new Speculation();
  private final Speculation returns = new Speculation();

  /** A {@code musttail} call, which the caller's caller makes so that the stack does not grow. */
  @SuppressWarnings("ArrayRecordComponent")
  private record TailCall(ToBody link, Object[] arguments) {}

  private Link(Machine machine, @Nullable CallSite site, Allocation callee, CallContract contract) {
    this.machine = machine;
    this.site = site == null ? null : site.instruction();
    this.callee = callee;
    this.contract = contract;
    this.handler =
        site instanceof Invoke invoke
                && invoke.unwindTarget().firstNonPhi() instanceof LandingPad pad
            ? machine.externals().handler(pad)
            : null;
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
      return new TailCall(link, arguments);
    }
    if (handler != null) {
      handler.enter();
    }
    Object result;
    try {
      result = contract.needsSetUp() ? setUpAndCall(arguments) : invoke(arguments);
    } catch (ControlFlowException cause) {
      returns.lose();
      throw abandon(cause);
    }
    if (contract.returnsArgument()) {
      Checkpoint.commit(this);
    } else {
      Checkpoint.reach(this, result);
    }
    return checked(result, arguments);
  }

  @Override
  public final Object resume(Object result) {
    return checked(result, NO_ARGUMENTS);
  }

  @Override
  public final ControlFlowException abandon(ControlFlowException cause) {
    leaveHandler();
    return contract.abandoned(cause);
  }

  private void leaveHandler() {
    if (handler != null) {
      handler.leave();
    }
  }

  private Object setUpAndCall(Object[] arguments) {
    Checkpoint.commit(this);
    return callWithSetUp(arguments);
  }

  private Object checked(Object result, Object[] arguments) {
    leaveHandler();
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
    private final Memory memory;
    private final @Nullable Entrance entrance;
    private final Speculation unboxed = new Speculation();
    private final Checkpoint.Sequel afterCall = bits -> resume(receive((Long) bits));
    private final FunctionRoot body;
    @Child private @Nullable DirectCallNode call;

    ToBody(
        Machine machine,
        @Nullable CallSite site,
        Allocation callee,
        CallContract contract,
        FunctionRoot body) {
      super(machine, site, callee, contract);
      this.mayTailCall = body.mayTailCall();
      this.memory = machine.memory();
      this.entrance = body.entrance();
      this.call = body.callNode();
      this.body = body;
    }

    @Override
    Object invoke(Object[] arguments) {
      Object result = enter(arguments);
      return mayTailCall && result instanceof TailCall first ? finish(first) : result;
    }

    private Object enter(Object[] arguments) {
      Checkpoint.commit(this);
      body.announce(arguments);
      if (entrance == null
          || !(Checkpoint.inSpecializedCode() || (entrance.isCompiled() && !memory.isWatched()))) {
        return call != null ? call.call(arguments) : interpret(arguments);
      }
      long bits = entrance.call(arguments);
      if (Checkpoint.inSpecializedCode() && !mayTailCall) {
        Checkpoint.reach(afterCall, bits);
      }
      return receive(bits);
    }

    @TruffleBoundary
    private Object interpret(Object[] arguments) {
      return body.execute(body.newFrame(arguments));
    }

    private Object receive(long bits) {
      return Objects.requireNonNull(entrance).receive(bits, unboxed);
    }

    @TruffleBoundary
    private Object finish(TailCall first) {
      Object result = first;
      while (result instanceof TailCall next) {
        result = next.link().enter(next.arguments());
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
      Checkpoint.commit(this);
      announce();
      return run(builtin, arguments);
    }

    @TruffleBoundary
    private static Object run(Builtin builtin, Object[] arguments) {
      return builtin.call(arguments);
    }
  }
}
