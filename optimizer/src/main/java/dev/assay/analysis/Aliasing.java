package dev.assay.analysis;

import dev.assay.ir.AtomicOrdering;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallSite;
import dev.assay.ir.DataLayout;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Whether two accesses can touch the same byte, by their objects, offsets and types.
 *
 * <p>A value that both pointers are computed from is taken to be the same in both. So do not
 * compare accesses of different iterations, unless one pointer is invariant in the loop.
 *
 * <p>An instance stays right while a pass moves, adds and removes instructions, provided that it
 * makes no pointer escape.
 */
public final class Aliasing {
  public static final Analysis<Aliasing> ANALYSIS =
      Analysis.ofCode("aa", analyses -> new Aliasing(analyses.layout()));

  /** {@code MUST} means the same bytes exactly. */
  public enum Result {
    NO,
    MAY,
    MUST
  }

  private final DataLayout layout;
  private final Origins origins = new Origins();
  private Map<Value, Address> addresses = new HashMap<>();

  public Aliasing(DataLayout layout) {
    this.layout = layout;
  }

  public Origins origins() {
    return origins;
  }

  public Address addressOf(Value pointer) {
    return addresses.computeIfAbsent(pointer, value -> Address.of(value, layout));
  }

  /** For a pass that drops a wrap flag, on which an address may have been taken apart. */
  public void forgetAddresses() {
    addresses = new HashMap<>();
  }

  public Result alias(MemoryLocation a, MemoryLocation b) {
    Address first = addressOf(a.pointer());
    Address second = addressOf(b.pointer());
    if (!first.base().equals(second.base())) {
      if (inDistinctObjects(first.base(), second.base())) {
        return Result.NO;
      }
    } else if (a.hasSize() && b.hasSize()) {
      OptionalLong distance = first.distanceTo(second);
      if (distance.isPresent()) {
        return atDistance(distance.getAsLong(), a.size(), b.size());
      }
      long stride = first.commonStride(second);
      long remainder = (second.offset() - first.offset()) & (stride - 1);
      if (stride > 0 && remainder >= a.size() && stride - remainder >= b.size()) {
        return Result.NO;
      }
    }
    return TypeTags.mayOverlap(a.tag(), b.tag()) ? Result.MAY : Result.NO;
  }

  public boolean mayAlias(MemoryLocation a, MemoryLocation b) {
    return alias(a, b) != Result.NO;
  }

  /** Whether an instruction may change the bytes, or begin or end their life. */
  public boolean mayWrite(Instruction instruction, MemoryLocation location) {
    return Effects.of(instruction).writes()
        && !isConstant(location)
        && mayAccess(instruction, location, true);
  }

  public boolean mayRead(Instruction instruction, MemoryLocation location) {
    return Effects.of(instruction).reads() && mayAccess(instruction, location, false);
  }

  /** Whether the order of two instructions can matter to memory. */
  public boolean mayConflict(Instruction a, Instruction b) {
    Effects first = Effects.of(a);
    Effects second = Effects.of(b);
    if (!(first.writes() && second.touchesMemory())
        && !(second.writes() && first.touchesMemory())) {
      return false;
    }
    if (b instanceof MemoryAccess access && !second.ordered()) {
      MemoryLocation location = MemoryLocation.of(access);
      return mayWrite(a, location) || (second.writes() && mayRead(a, location));
    }
    return !(a instanceof MemoryAccess) || first.ordered() || mayConflict(b, a);
  }

  /** Whether the bytes are those of a {@code constant} global. */
  public boolean isConstant(MemoryLocation location) {
    for (Value object : objectsOf(location.pointer())) {
      if (!(object instanceof GlobalVariable variable && variable.isConstant())) {
        return false;
      }
    }
    return true;
  }

  private List<Value> objectsOf(Value pointer) {
    return origins.objectsOf(addressOf(pointer).base());
  }

  private static Result atDistance(long distance, long firstSize, long secondSize) {
    if (distance == 0 && firstSize == secondSize) {
      return Result.MUST;
    }
    return distance >= firstSize || distance <= -secondSize ? Result.NO : Result.MAY;
  }

  private boolean inDistinctObjects(Value a, Value b) {
    for (Value first : origins.objectsOf(a)) {
      for (Value second : origins.objectsOf(b)) {
        if (!origins.areDistinct(first, second)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean mayAccess(Instruction instruction, MemoryLocation location, boolean writing) {
    if (instruction instanceof MemoryAccess access) {
      boolean synchronizes = access.isAtomic() && access.ordering() != AtomicOrdering.UNORDERED;
      return (synchronizes && !isPrivate(location))
          || mayAlias(MemoryLocation.of(access), location);
    }
    MemoryIntrinsic transfer = MemoryIntrinsic.of(instruction);
    if (transfer != null && (writing || !transfer.isFill())) {
      Value pointer = writing ? transfer.destination() : transfer.source();
      return mayAlias(new MemoryLocation(pointer, transfer.size(), null), location);
    }
    return !(instruction instanceof CallSite call) || callMayAccess(call, location, writing);
  }

  private boolean callMayAccess(CallSite call, MemoryLocation location, boolean writing) {
    MemoryEffects effects = call.memoryEffects();
    if (call.callee() instanceof InlineAsm
        || call.intrinsic() == Intrinsic.STACKRESTORE
        || call.has(AttributeKind.RETURNS_TWICE)
        || objectsOf(location.pointer()).contains(call.instruction())) {
      return true;
    }
    boolean elsewhere =
        allows(effects.at(MemoryEffects.Location.OTHER), writing)
            || allows(effects.at(MemoryEffects.Location.ERRNOMEM), writing);
    if (elsewhere && !isPrivate(location)) {
      return true;
    }
    for (int i = 0; i < call.instruction().operandCount() - 1; i++) {
      Value pointer = call.instruction().operand(i);
      if (!pointer.type().isPointerOrPointerVector()) {
        continue;
      }
      boolean allowed =
          i >= call.argumentCount()
              || (!writing && call.argumentAttributes(i).has(AttributeKind.BYVAL))
              || (allows(effects.at(MemoryEffects.Location.ARGMEM), writing)
                  && allows(call.argumentAttributes(i).pointeeAccess(), writing));
      if (allowed && mayAlias(MemoryLocation.around(pointer), location)) {
        return true;
      }
    }
    return false;
  }

  /** Whether only this function, and callees that it passes a pointer, can reach the bytes. */
  private boolean isPrivate(MemoryLocation location) {
    for (Value object : objectsOf(location.pointer())) {
      if (!origins.isPrivate(object)) {
        return false;
      }
    }
    return true;
  }

  private static boolean allows(MemoryEffects.Mode mode, boolean writing) {
    return writing ? mode.writes() : mode.reads();
  }
}
