package dev.assay.cost;

import dev.assay.arith.IntOp;
import dev.assay.ir.Alloca;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Gep;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Opcode;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.target.AddressMode;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Selects {@code getelementptr}: free where every access can form the address, else arithmetic. */
final class AddressSelector {
  /** A {@code getelementptr} as its constant offset and its scaled indices. */
  private record Sum(long offset, List<Gep.Scaled> indices) {}

  /** The addresses in a loop that one stepping pointer can serve. */
  private record Stream(Value base, Value counter, long stride) {}

  private static final int MAX_CHAIN = 4;

  private final Selection selection;
  private final OperationPrices prices;
  private final Machine machine;
  private final Set<Stream> streams = new HashSet<>();

  AddressSelector(Selection selection) {
    this.selection = selection;
    this.prices = selection.prices;
    this.machine = selection.machine;
  }

  void select(GetElementPtr gep) {
    Sum sum = sumOf(gep);
    if (sum.indices().isEmpty()) {
      constantOffset(gep, sum.offset());
      return;
    }
    Gep.Scaled last = sum.indices().getLast();
    boolean global = gep.base() instanceof Constant;
    boolean folds = foldsIntoAccesses(gep, AddressMode.indexed(last.stride(), sum.offset()), 0);
    if (!(global
        && folds
        && machine
            .addressing(Type.I8)
            .allows(new AddressMode(true, false, last.stride(), 0), last.stride()))) {
      selection.bill.needsRegister(
          folds
                  && gep.base() instanceof Alloca
                  && foldsIntoAccesses(gep, AddressMode.indexed(last.stride(), Long.BYTES), 0)
              ? last.index()
              : gep.base());
    }
    for (Gep.Scaled index : sum.indices().subList(0, sum.indices().size() - 1)) {
      addIndex(index);
    }
    Value counter = selection.inductions.counterOf(gep);
    if (counter != null) {
      induction(gep, new Stream(gep.base(), counter, last.stride()), folds);
    } else if (folds) {
      boolean local = Lists.allMatch(gep.users(), user -> Selection.inSameBlock(gep, user));
      selection.charge(
          local ? ContextRule.ADDRESS_INDEXED : ContextRule.ADDRESS_INDEXED_ELSEWHERE,
          prices.onWord(Operation.ADD));
      selection.bill.foldsIntoUsers();
    } else {
      addIndex(last);
      if (sum.offset() != 0) {
        selection.charge(ContextRule.ADDRESS_OFFSET_WITH_INDEX, prices.onWord(Operation.ADD));
      }
    }
  }

  /** Strength reduction gives each stream of addresses a pointer, unless an index serves. */
  private void induction(GetElementPtr gep, Stream stream, boolean indexable) {
    boolean first = streams.add(stream);
    ContextRule rule =
        indexable
            ? ContextRule.ADDRESS_INDUCTION_INDEXED
            : first ? ContextRule.ADDRESS_INDUCTION : ContextRule.ADDRESS_INDUCTION_SHARED;
    selection.charge(rule, prices.onWord(Operation.ADD));
    if (first && !indexable) {
      selection.bill.add(
          selection.inductions.entryOf(gep.block()),
          ContextRule.ADDRESS_INDUCTION_START,
          prices.onWord(Operation.ADD));
    }
    selection.bill.foldsIntoUsers();
  }

  private void addIndex(Gep.Scaled index) {
    selection.charge(ContextRule.ADDRESS_ADD_INDEX, prices.onWord(Operation.ADD));
    selection.charge(
        Long.bitCount(index.stride()) == 1
            ? ContextRule.ADDRESS_SHIFT
            : ContextRule.ADDRESS_MULTIPLY,
        prices.scale(index.stride()));
  }

  private void constantOffset(GetElementPtr gep, long offset) {
    List<Charge> add = prices.onWord(Operation.ADD);
    if (selection.inductions.isRewrittenStep(gep)) {
      selection.charge(
          isPostIncrement(gep, offset)
              ? ContextRule.ADDRESS_POST_INCREMENT
              : ContextRule.ADDRESS_STEP,
          add);
    } else if (offset == 0
        || isFrameAddress(gep)
        || foldsIntoAccesses(gep, AddressMode.baseAndOffset(offset), 0)) {
      selection.charge(ContextRule.ADDRESS_OFFSET, add);
      selection.bill.foldsIntoUsers();
    } else if (machine.isLegalImmediate(Opcode.ADD, offset, Long.SIZE)) {
      selection.charge(
          isPostIncrement(gep, offset)
              ? ContextRule.ADDRESS_POST_INCREMENT
              : ContextRule.ADDRESS_ADD_OFFSET,
          add);
    } else {
      selection.charge(ContextRule.ADDRESS_FAR_OFFSET, Charge.both(prices.integer(offset), add));
    }
    if (gep.base() instanceof Constant) {
      selection.bill.needsRegister(gep.base());
    }
  }

  /** Whether a value is a constant offset into the stack frame, which each user forms anew. */
  static boolean isFrameAddress(Value value) {
    Value base = value;
    for (int depth = 0;
        depth < MAX_CHAIN
            && base instanceof GetElementPtr gep
            && Lists.allMatch(gep.indices(), IntConstant.class::isInstance);
        depth++) {
      base = gep.base();
    }
    return base instanceof Alloca alloca && alloca.isAttached() && alloca.isStatic();
  }

  private boolean isPostIncrement(GetElementPtr step, long offset) {
    if (!(step.base() instanceof LocalValue base) || base.useCount() > 2) {
      return false;
    }
    return Lists.anyMatch(
        base.users(),
        user ->
            user instanceof MemoryAccess access
                && access.pointer() == base
                && machine.hasPostIncrement(access.accessType(), offset));
  }

  /**
   * Whether a shift is only the scale of addresses. Each access then has its own, in whichever
   * block.
   */
  boolean isScale(IntBinary shift) {
    if (shift.op() != IntOp.SHL
        || !(shift.right() instanceof IntConstant count)
        || count.value().limited(Integer.SIZE) == Integer.SIZE
        || !shift.hasUses()
        || ((IntType) shift.type()).bits() != machine.registerBits()) {
      return false;
    }
    for (Instruction user : shift.users()) {
      if (!(user instanceof GetElementPtr gep) || gep.type() instanceof VectorType) {
        return false;
      }
      Sum sum = sumOf(gep);
      if (sum.indices().size() != 1
          || !foldsIntoAccesses(
              gep,
              AddressMode.indexed(
                  sum.indices().getFirst().stride() << count.value().low(), sum.offset()),
              0)) {
        return false;
      }
    }
    return true;
  }

  /** Whether every user is an access that can form {@code mode}, perhaps plus an offset. */
  private boolean foldsIntoAccesses(GetElementPtr gep, AddressMode mode, int depth) {
    for (Instruction user : gep.users()) {
      boolean folds =
          switch (user) {
            case Load load -> machine.isLegalAddress(mode, load.type());
            case Store store ->
                store.value() != gep && machine.isLegalAddress(mode, store.accessType());
            case GetElementPtr next when depth < MAX_CHAIN -> foldsThrough(next, mode, depth);
            case Call call ->
                MemorySelector.isInlineCopy(call, machine) && machine.isLegalAddress(mode, Type.I8);
            default -> false;
          };
      if (!folds) {
        return false;
      }
    }
    return gep.hasUses();
  }

  private boolean foldsThrough(GetElementPtr next, AddressMode mode, int depth) {
    Sum sum = sumOf(next);
    if (sum.indices().size() + (mode.scale() == 0 ? 0 : 1) > 1) {
      return false;
    }
    long scale = sum.indices().isEmpty() ? mode.scale() : sum.indices().getFirst().stride();
    return foldsIntoAccesses(
        next, AddressMode.indexed(scale, mode.offset() + sum.offset()), depth + 1);
  }

  private Sum sumOf(GetElementPtr gep) {
    long offset = 0;
    List<Gep.Scaled> indices = new ArrayList<>();
    for (Gep.Step step : gep.steps(machine.layout())) {
      switch (step) {
        case Gep.Field field -> offset += field.offset();
        case Gep.Scaled scaled when scaled.index() instanceof IntConstant index ->
            offset += index.value().extend(Long.SIZE, true).low() * scaled.stride();
        case Gep.Scaled scaled -> indices.add(scaled);
      }
    }
    return new Sum(offset, indices);
  }
}
