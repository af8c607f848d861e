package dev.assay.builtins.intrinsic;

import dev.assay.ir.CallSite;
import dev.assay.ir.PointerType;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.runtime.Violation;
import java.util.Arrays;
import java.util.List;

/** {@code llvm.assume}: its condition and the facts in its operand bundles must all hold. */
final class Assumption implements Builtin {
  private final Machine machine;
  private final List<CallSite.OperandBundle> bundles;

  Assumption(Machine machine, CallSite call) {
    this.machine = machine;
    this.bundles = call.bundles();
  }

  @Override
  public Object call(Object[] operands) {
    if (Site.count(machine, operands[0], "the assumed condition") == 0) {
      throw Fault.undefined(Violation.BROKEN_PROMISE, "the assumed condition is false");
    }
    int next = 1;
    for (CallSite.OperandBundle bundle : bundles) {
      Object[] inputs = Arrays.copyOfRange(operands, next, next + bundle.inputs().size());
      next += inputs.length;
      if (inputs.length > 0 && !holds(bundle, inputs)) {
        throw Fault.undefined(
            Violation.BROKEN_PROMISE, "the assumed \"" + bundle.tag() + "\" does not hold");
      }
    }
    return Values.VOID;
  }

  private boolean holds(CallSite.OperandBundle bundle, Object[] inputs) {
    boolean onPointer = bundle.inputs().getFirst().type() instanceof PointerType;
    boolean hasSecond = onPointer && inputs.length > 1;
    return switch (bundle.tag()) {
      case "noundef" -> {
        machine.choices().requireDefined(inputs[0], "the value assumed to be noundef");
        yield true;
      }
      case "nonnull" -> !onPointer || !pointer(inputs[0]).isNull();
      case "align" ->
          !hasSecond
              || isAligned(
                  pointer(inputs[0]).address() - (inputs.length > 2 ? number(inputs[2]) : 0),
                  number(inputs[1]));
      case "dereferenceable" ->
          !hasSecond || machine.memory().isDereferenceable(pointer(inputs[0]), number(inputs[1]));
      case "dereferenceable_or_null" ->
          !hasSecond
              || pointer(inputs[0]).isNull()
              || machine.memory().isDereferenceable(pointer(inputs[0]), number(inputs[1]));
      case "separate_storage" ->
          !hasSecond
              || objectOf(inputs[0]).size() == 0
              || objectOf(inputs[0]) != objectOf(inputs[1]);
      default -> true;
    };
  }

  private static boolean isAligned(long address, long alignment) {
    return Long.bitCount(alignment) == 1 ? (address & (alignment - 1)) == 0 : address == 0;
  }

  private Allocation objectOf(Object value) {
    return machine.addresses().resolve(pointer(value)).object();
  }

  private Pointer pointer(Object value) {
    return Site.address(machine, value, "the pointer of an assumption");
  }

  private long number(Object value) {
    return Site.count(machine, value, "the number in an assumption");
  }
}
