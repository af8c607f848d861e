package dev.assay.validate.run;

import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.Fence;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import java.util.function.Predicate;

/** The function attributes that say what a function never does, and that no result would show. */
enum Restraint {
  NOFREE(AttributeKind.NOFREE, "free memory"),
  NOSYNC(AttributeKind.NOSYNC, "synchronize with another thread"),
  NORECURSE(AttributeKind.NORECURSE, "call back");

  private final AttributeKind attribute;
  private final String deed;

  Restraint(AttributeKind attribute, String deed) {
    this.attribute = attribute;
    this.deed = deed;
  }

  AttributeKind attribute() {
    return attribute;
  }

  /** What it forbids, in words. */
  String deed() {
    return deed;
  }

  /** Whether code with these attributes is sure to keep it. */
  boolean followsFrom(Predicate<AttributeKind> has, MemoryEffects effects) {
    return has.test(attribute)
        || (this == NORECURSE ? has.test(AttributeKind.NOCALLBACK) : !effects.mayWrite());
  }

  boolean isKeptBy(Function function) {
    return followsFrom(function::has, function.attributes().function().memory());
  }

  /** Whether a callee about which no more is known may be taken to break it. */
  boolean isOpenTo(CalleePromises callee, MemoryEffects effects) {
    return effects.at(Location.OTHER).writes() && !followsFrom(callee::has, effects);
  }

  /** Whether the body may break it, if the attributes of its callees are trusted. */
  boolean isInDoubtIn(Function function) {
    return function.instructions().stream().anyMatch(each -> mayBeBrokenBy(each, function));
  }

  private boolean mayBeBrokenBy(Instruction instruction, Function function) {
    if (this == NOSYNC && synchronizes(instruction)) {
      return true;
    }
    return instruction instanceof CallSite call
        && call.intrinsic() == null
        && (call.callee().equals(function.original())
            ? this == NORECURSE
            : !followsFrom(call::has, call.memoryEffects()));
  }

  static boolean synchronizes(Instruction instruction) {
    return switch (instruction) {
      case Fence fence -> orders(fence.ordering(), fence.syncScope());
      case MemoryAccess access ->
          access.isVolatile()
              || orders(access.ordering(), access.access().syncScope())
              || (access instanceof CompareExchange exchange
                  && orders(exchange.failureOrdering(), access.access().syncScope()));
      case Call call -> call.isVolatile();
      default -> false;
    };
  }

  private static boolean orders(AtomicOrdering ordering, String scope) {
    return ordering.compareTo(AtomicOrdering.MONOTONIC) > 0 && !scope.equals("singlethread");
  }
}
