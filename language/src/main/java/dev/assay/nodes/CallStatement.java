package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.Value;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.fast.Speculation;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import dev.assay.specialize.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call or the call of an {@code invoke}. It keeps a link to each of the first callees that it
 * sees.
 */
final class CallStatement extends Statement {
  private static final int MAX_INLINE_LINKS = 6;

  private final Links linker;
  private final Memory memory;
  private final CallSite site;
  private final @Nullable Operand callee;

  @CompilationFinal(dimensions = 1)
  private final Operand[] arguments;

  private final @Nullable Slot output;
  private final Speculation few = new Speculation();
  @Children private final @Nullable Link[] links;
  private final Map<Allocation, Link> others = new HashMap<>(0);

  /** The last callee that lasts for one run only, such as a virtual function of the C++ library. */
  private @Nullable Link passing;

  private @Nullable Supplier<Object> primed;

  CallStatement(Scope scope, CallSite site) {
    Instruction instruction = site.instruction();
    boolean direct = site.callee() instanceof InlineAsm || site.callee() instanceof Function;
    boolean intrinsic = site.callee() instanceof Function function && function.isIntrinsic();
    List<Value> inputs = new ArrayList<>(site.arguments());
    if (intrinsic) {
      site.bundles().forEach(bundle -> inputs.addAll(bundle.inputs()));
    }
    this.linker = scope.program.links();
    this.memory = scope.machine.memory();
    this.site = site;
    this.callee = direct ? null : scope.operand(site.callee());
    this.arguments = scope.operands(inputs);
    this.output = scope.output(instruction);
    this.links = new Link[direct ? 1 : MAX_INLINE_LINKS];
  }

  @Override
  void execute(VirtualFrame frame) {
    Object result = call(frame, false);
    Checkpoint.reach(Checkpoint.Sequel.DONE, result);
    if (Checkpoint.inSpecializedCode() && memory.isLeftWatched()) {
      CompilerDirectives.transferToInterpreter();
    }
    if (output != null) {
      output.write(frame, result);
    }
  }

  @Override
  void prime(Supplier<Object> outcome) {
    primed = outcome;
  }

  /** With {@code tail}, the result may be a call that is still to be made. */
  @ExplodeLoop(kind = ExplodeLoop.LoopExplosionKind.FULL_EXPLODE_UNTIL_RETURN)
  Object call(VirtualFrame frame, boolean tail) {
    if (CompilerDirectives.inInterpreter() && primed != null) {
      Supplier<Object> outcome = primed;
      primed = null;
      return outcome.get();
    }
    if (callee == null) {
      return direct().call(Operand.readAll(arguments, frame), tail);
    }
    Object target = callee.read(frame);
    if (target instanceof Pointer pointer && pointer.offset() == 0) {
      for (int i = 0; i < links.length; i++) {
        Link link = links[i];
        if (link == null) {
          CompilerDirectives.transferToInterpreterAndInvalidate();
          if (!Links.isLasting(pointer.object())) {
            break;
          }
          link = insert(linker.to(pointer.object(), site));
          links[i] = link;
        }
        if (link.callee() == pointer.object()) {
          return link.call(Operand.readAll(arguments, frame), tail);
        }
      }
    }
    few.lose();
    return callAny(target, Operand.readAll(arguments, frame), tail);
  }

  private Link direct() {
    Link link = links[0];
    if (link == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      link = insert(linker.direct(site));
      links[0] = link;
    }
    return link;
  }

  @TruffleBoundary
  private Object callAny(Object target, Object[] values, boolean tail) {
    Allocation code = linker.codeAt(target);
    Link link = passing != null && passing.callee() == code ? passing : others.get(code);
    if (link == null) {
      link = insert(linker.to(code, site));
      if (Links.isLasting(code)) {
        others.put(code, link);
      } else {
        passing = link;
      }
    }
    return link.call(values, tail);
  }
}
