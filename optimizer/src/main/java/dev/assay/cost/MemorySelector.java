package dev.assay.cost;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Opcode;
import dev.assay.ir.PointerType;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.target.AddressMode;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import dev.assay.target.Setting;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Selects loads, stores and the short copies that become them. */
final class MemorySelector {
  private record Place(Value base, long offset) {}

  private final Selection selection;
  private final OperationPrices prices;
  private final Machine machine;

  MemorySelector(Selection selection) {
    this.selection = selection;
    this.prices = selection.prices;
    this.machine = selection.machine;
  }

  void load(Load load) {
    Type type = load.type();
    Instruction user = Selection.localUser(load);
    boolean floating = type.isFloatOrFloatVector() || type instanceof VectorType;
    ContextRule rule;
    if (prices.misalignedPieces(type, load.alignment()) > 1) {
      rule = ContextRule.MEMORY_MISALIGNED;
    } else if (machine.legalize(type).parts() > 1) {
      rule = type instanceof VectorType ? ContextRule.VECTOR_MEMORY : ContextRule.LOAD_WIDE;
    } else if (user != null
        && Selection.localUser(user) instanceof Store store
        && isUpdate(store)) {
      rule = ContextRule.LOAD_INTO_UPDATE;
    } else if (pairedWith(load) != null) {
      rule =
          isPieceOfWord(load)
              ? ContextRule.LOAD_COMBINED
              : floating ? ContextRule.LOAD_PAIRED_FLOAT : ContextRule.LOAD_PAIRED;
    } else if (user != null && canBeOperandOf(load, user)) {
      rule =
          floating
              ? ContextRule.LOAD_INTO_FLOAT
              : user instanceof IntCompare
                  ? ContextRule.LOAD_INTO_COMPARE
                  : ContextRule.LOAD_INTO_ARITHMETIC;
    } else {
      rule = floating ? ContextRule.LOAD_FLOAT : ContextRule.LOAD_PLAIN;
    }
    selection.charge(rule, prices.memory(Opcode.LOAD, type, load.alignment()));
    address(load);
  }

  /** Whether a load is only extended, perhaps shifted, and joined to others. */
  static boolean isPieceOfWord(Value value) {
    Instruction user =
        value instanceof Load load
                && Selection.localUser(load) instanceof Cast cast
                && cast.op() == CastOp.ZEXT
            ? Selection.localUser(cast)
            : null;
    if (user != null && user.opcode() == Opcode.SHL) {
      user = Selection.localUser(user);
    }
    return user != null && user.opcode() == Opcode.OR && user.hasFlag(Flags.DISJOINT);
  }

  /** An instruction reads at most one operand from memory, and not across a write. */
  private static boolean canBeOperandOf(Load load, Instruction user) {
    boolean takesMemory =
        user instanceof IntCompare
            || user instanceof FloatCompare
            || user instanceof FloatBinary
            || (user instanceof IntBinary && !(user.operand(1) instanceof Constant))
            || (user instanceof Call call
                && (call.intrinsic() == Intrinsic.FMULADD || call.callee() == load));
    if (!takesMemory
        || (user.operand(0) == load
            && user.operandCount() > 1
            && Selection.feeds(user.operand(1), Opcode.LOAD, user))) {
      return false;
    }
    Instruction between = load.next();
    for (int i = 0;
        between != null && between != user && i < Selection.WINDOW;
        i++, between = between.next()) {
      if (between instanceof Store || CallSelector.isRealCall(between)) {
        return false;
      }
    }
    return true;
  }

  void store(Store store) {
    Type type = store.accessType();
    MemoryAccess partner = pairedWith(store);
    boolean floating = type.isFloatOrFloatVector() || type instanceof VectorType;
    ContextRule rule;
    if (prices.misalignedPieces(type, store.alignment()) > 1) {
      rule = ContextRule.MEMORY_MISALIGNED;
    } else if (machine.legalize(type).parts() > 1) {
      rule = type instanceof VectorType ? ContextRule.VECTOR_MEMORY : ContextRule.STORE_WIDE;
    } else if (isUpdate(store)) {
      rule = ContextRule.STORE_OF_UPDATE;
    } else if (selection.sharesTail(store, store.pointer())) {
      rule = ContextRule.STORE_SHARED_TAIL;
    } else if (partner instanceof Store other
        && other.value() instanceof Constant
        && store.value() instanceof Constant) {
      rule = ContextRule.STORE_MERGED;
    } else if (partner != null) {
      rule = floating ? ContextRule.STORE_PAIRED_FLOAT : ContextRule.STORE_PAIRED;
    } else {
      rule = floating ? ContextRule.STORE_FLOAT : ContextRule.STORE_PLAIN;
    }
    selection.charge(rule, prices.memory(Opcode.STORE, type, store.alignment()));
    selection.operand(
        Opcode.STORE,
        store.value() instanceof FloatConstant number
            ? Constants.integer(number.bits())
            : store.value());
    address(store);
  }

  private void address(MemoryAccess access) {
    if (access.pointer() instanceof Constant
        && !machine.isLegalAddress(new AddressMode(true, false, 0, 0), access.accessType())) {
      selection.bill.needsRegister(placeOf(access).base());
    }
  }

  /** Whether a store writes back a simple change to what was loaded from the same address. */
  private static boolean isUpdate(Store store) {
    if (store.value() instanceof GetElementPtr step) {
      return Selection.localUser(step) == store
          && step.operandCount() == 2
          && step.operand(1) instanceof Constant
          && Selection.feeds(step.base(), Opcode.LOAD, step)
          && ((Load) step.base()).pointer().equals(store.pointer());
    }
    return store.value() instanceof IntBinary change
        && change.type() instanceof IntType
        && Selection.localUser(change) == store
        && !change.op().isDivision()
        && change.op() != IntOp.MUL
        && Lists.anyMatch(
            change.operands(),
            operand ->
                Selection.feeds(operand, Opcode.LOAD, change)
                    && ((Load) operand).pointer().equals(store.pointer()));
  }

  /**
   * An earlier access to the neighbouring address that one instruction could do along with this.
   */
  private @Nullable MemoryAccess pairedWith(MemoryAccess access) {
    Type type = access.accessType();
    if (type.isScalable() || !access.isSimple()) {
      return null;
    }
    long size = machine.layout().storeSize(type);
    if (size < Integer.BYTES
        && !(access instanceof Store store
            ? store.value() instanceof Constant
            : isPieceOfWord(access))) {
      return null;
    }
    Place place = placeOf(access);
    Instruction earlier = access.previous();
    for (int i = 0;
        earlier != null && i < 2 * Selection.WINDOW && !CallSelector.isRealCall(earlier);
        i++, earlier = earlier.previous()) {
      if (earlier instanceof MemoryAccess other
          && other.opcode() == access.opcode()
          && machine.typeOf(other.accessType()).equals(machine.typeOf(type))) {
        Place neighbour = placeOf(other);
        if (neighbour.base().equals(place.base())
            && Math.abs(neighbour.offset() - place.offset()) == size) {
          return other;
        }
      }
    }
    return null;
  }

  private Place placeOf(MemoryAccess access) {
    Value base = access.pointer();
    long offset = 0;
    for (int depth = 0; depth < 4 && base instanceof Gep gep; depth++) {
      OptionalLong step = gep.constantOffset(machine.layout());
      if (step.isEmpty()) {
        break;
      }
      offset += step.getAsLong();
      base = gep.base();
    }
    return new Place(base, offset);
  }

  static boolean isInlineCopy(CallSite call, Machine machine) {
    return call.isCopyOrFill()
        && pieces(call, machine) <= machine.target().get(Setting.INLINE_COPY_PARTS);
  }

  private static long pieces(CallSite call, Machine machine) {
    if (!(call.argument(2) instanceof IntConstant length)) {
      return Long.MAX_VALUE;
    }
    long bytes = length.value().limited(Integer.MAX_VALUE);
    long widest = Math.max(machine.legalVectorBits(), machine.registerBits()) / Byte.SIZE;
    if (machine.target().get(Setting.MISALIGNED_ACCESS) == 1) {
      // The last piece may overlap the one before it.
      return bytes == 0 ? 0 : Math.ceilDiv(bytes, Math.min(widest, Long.highestOneBit(bytes)));
    }
    for (int i = 0; i < 2; i++) {
      if (call.argument(i).type() instanceof PointerType) {
        widest = Math.clamp(call.argumentAttributes(i).alignment(), 1, widest);
      }
    }
    return bytes / widest + Long.bitCount(bytes % widest);
  }

  void inlineCopy(CallSite call) {
    double pieces = (double) pieces(call, machine);
    List<Charge> stores = Charge.times(prices.onWord(Operation.STORE), pieces, "expanded");
    if (call.argument(1).type() instanceof PointerType) {
      selection.charge(
          ContextRule.MEMORY_INLINE_COPY,
          Charge.both(Charge.times(prices.onWord(Operation.LOAD), pieces, "expanded"), stores));
    } else {
      selection.charge(ContextRule.MEMORY_INLINE_FILL, stores);
    }
    selection.bill.needsRegister(call.argument(1));
  }
}
