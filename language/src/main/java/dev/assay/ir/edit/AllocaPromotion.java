package dev.assay.ir.edit;

import dev.assay.ir.Alloca;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Call;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns allocas that are only loaded and stored whole into SSA values, without changing an edge.
 * Phis go on the iterated dominance frontier of the stores, where the slot is live.
 */
public final class AllocaPromotion {
  private final Function function;
  private final DominatorTree dominators;
  private final List<Slot> slots = new ArrayList<>();
  private final @Nullable Slot[] slotsById;

  // By block id: the last slot that was found to be written there, and to need a value on entry.
  private final @Nullable Slot[] written;
  private final @Nullable Slot[] live;
  private final Map<BasicBlock, List<Merge>> merges = new LinkedHashMap<>();
  private final Deque<Overwritten> history = new ArrayDeque<>();

  private static final class Slot {
    final Alloca alloca;
    final List<DebugRecord> declarations;
    final List<BasicBlock> writers = new ArrayList<>();

    /** The blocks that load the slot before they store to it. */
    final List<BasicBlock> exposedReaders = new ArrayList<>();

    /** The block of the latest access. */
    @Nullable BasicBlock seenIn;

    Value current;

    Slot(Alloca alloca) {
      this.alloca = alloca;
      declarations = Lists.filter(alloca.debugUsers(), AllocaPromotion::declaresContents);
      current = Constants.undef(alloca.allocatedType());
    }
  }

  private record Merge(Slot slot, Phi phi) {}

  private record Overwritten(BasicBlock by, Slot slot, Value value) {}

  private AllocaPromotion(Function function, DominatorTree dominators) {
    this.function = function;
    this.dominators = dominators;
    slotsById = new Slot[function.valueIdLimit()];
    written = new Slot[function.blockIdLimit()];
    live = new Slot[written.length];
  }

  /** Whether an alloca is one value in the entry block, whose address is never used for more. */
  public static boolean isPromotable(Alloca alloca) {
    if (!alloca.isStatic() || !((IntConstant) alloca.count()).isOne() || alloca.isSwiftError()) {
      return false;
    }
    return !alloca.hasUse(
        use -> !isWholeAccess(use.user(), alloca) && !isLifetimeMarker(use.user()));
  }

  private static boolean isWholeAccess(Instruction user, Alloca alloca) {
    return user instanceof MemoryAccess access
        && !access.isVolatile()
        && access.accessType().equals(alloca.allocatedType())
        && (user instanceof Load || (user instanceof Store store && store.value() != alloca));
  }

  /**
   * Promotes every alloca that {@linkplain #isPromotable can be}, and says whether there was one.
   */
  public static boolean promoteAll(Function function, DominatorTree dominators) {
    List<Alloca> allocas =
        Lists.filter(
            Lists.only(Alloca.class, function.entry().instructions()),
            AllocaPromotion::isPromotable);
    if (!allocas.isEmpty()) {
      new AllocaPromotion(function, dominators).run(allocas);
    }
    return !allocas.isEmpty();
  }

  /** Whether the instruction is {@code llvm.lifetime.start} or {@code llvm.lifetime.end}. */
  public static boolean isLifetimeMarker(Instruction instruction) {
    return instruction instanceof Call call
        && (call.intrinsic() == Intrinsic.LIFETIME_START
            || call.intrinsic() == Intrinsic.LIFETIME_END);
  }

  /**
   * Whether a record says that a variable, or a fragment of one, is stored right at its address.
   */
  public static boolean declaresContents(DebugRecord record) {
    return record.kind() == DebugRecord.Kind.DECLARE
        && record.arguments().get(2) instanceof MetadataNode expression
        && (expression.operands().isEmpty()
            || expression
                .operands()
                .getFirst()
                .equals(new Metadata.Literal("DW_OP_LLVM_fragment")));
  }

  private void run(List<Alloca> allocas) {
    for (Alloca alloca : allocas) {
      slots.add(new Slot(alloca));
      slotsById[alloca.id()] = slots.getLast();
    }
    for (BasicBlock block : dominators.preOrder()) {
      for (Instruction instruction : block) {
        note(instruction);
      }
    }
    DominanceFrontiers frontiers = new DominanceFrontiers(function, dominators);
    slots.forEach(slot -> placePhis(slot, frontiers));
    dominators.preOrder().forEach(this::rename);
    for (BasicBlock block : function.blocks()) {
      if (!dominators.isReachable(block)) {
        slots.forEach(slot -> slot.current = Constants.poison(slot.alloca.allocatedType()));
        rewrite(block);
      }
    }
    for (Slot slot : slots) {
      slot.declarations.forEach(DebugRecord::erase);
      slot.alloca.erase();
    }
    removeTrivialPhis();
  }

  private @Nullable Slot slotOf(Instruction instruction) {
    Value pointer =
        instruction instanceof MemoryAccess access
            ? access.pointer()
            : isLifetimeMarker(instruction) ? ((Call) instruction).arguments().getLast() : null;
    return pointer instanceof Alloca alloca ? slotsById[alloca.id()] : null;
  }

  private void note(Instruction instruction) {
    Slot slot = slotOf(instruction);
    if (slot == null) {
      return;
    }
    BasicBlock block = instruction.block();
    if (instruction instanceof Load) {
      if (slot.seenIn != block) {
        slot.exposedReaders.add(block);
      }
    } else if (slot.writers.isEmpty() || slot.writers.getLast() != block) {
      slot.writers.add(block);
    }
    slot.seenIn = block;
  }

  private void placePhis(Slot slot, DominanceFrontiers frontiers) {
    slot.writers.forEach(block -> written[block.id()] = slot);
    slot.exposedReaders.forEach(block -> live[block.id()] = slot);
    int open = slot.exposedReaders.size();
    Deque<BasicBlock> work = new ArrayDeque<>(slot.exposedReaders);
    while (!work.isEmpty()) {
      for (BasicBlock predecessor : work.pop().predecessors()) {
        if (written[predecessor.id()] != slot && live[predecessor.id()] != slot) {
          live[predecessor.id()] = slot;
          open++;
          work.push(predecessor);
        }
      }
    }
    work.addAll(slot.writers);
    while (!work.isEmpty() && open > 0) {
      for (BasicBlock join : frontiers.of(work.pop())) {
        if (live[join.id()] == slot) {
          live[join.id()] = null;
          open--;
          Phi phi = join.prepend(new Phi(slot.alloca.allocatedType()));
          phi.setName(slot.alloca.name().isEmpty() ? "" : slot.alloca.name() + ".0");
          merges.computeIfAbsent(join, _ -> new ArrayList<>()).add(new Merge(slot, phi));
          work.push(join);
        }
      }
    }
  }

  private void rename(BasicBlock block) {
    while (!history.isEmpty() && !dominators.dominates(history.element().by(), block)) {
      Overwritten undone = history.pop();
      undone.slot().current = undone.value();
    }
    for (Merge merge : merges.getOrDefault(block, List.of())) {
      assign(block, merge.slot(), merge.phi());
      Instruction first = block.firstNonPhi();
      Instruction place = first.isExceptionPad() ? first.next() : first;
      if (place != null) {
        describe(merge.slot(), place);
      }
    }
    rewrite(block);
  }

  private void rewrite(BasicBlock block) {
    for (Instruction instruction : block) {
      Slot slot = slotOf(instruction);
      if (slot == null) {
        continue;
      }
      if (instruction instanceof Load) {
        instruction.replaceAllUsesWith(
            slot.current == instruction ? Constants.poison(instruction.type()) : slot.current);
      } else if (instruction instanceof Store store && dominators.isReachable(block)) {
        assign(block, slot, store.value());
        describe(slot, store);
      } else if (dominators.isReachable(block)) {
        assign(block, slot, Constants.undef(slot.alloca.allocatedType()));
      }
      instruction.erase();
    }
    for (BasicBlock successor : block.successors()) {
      for (Merge merge : merges.getOrDefault(successor, List.of())) {
        merge.phi().addIncoming(merge.slot().current, block);
      }
    }
  }

  private void assign(BasicBlock block, Slot slot, Value value) {
    history.push(new Overwritten(block, slot, slot.current));
    slot.current = value;
  }

  private static void describe(Slot slot, Instruction place) {
    slot.declarations.forEach(
        declaration -> place.addDebugRecord(declaration.describing(slot.current)));
  }

  private void removeTrivialPhis() {
    Set<Phi> placed = new LinkedHashSet<>();
    merges.values().forEach(list -> list.forEach(merge -> placed.add(merge.phi())));
    Deque<Instruction> work = new ArrayDeque<>(placed);
    while (!work.isEmpty()) {
      if (work.pop() instanceof Phi phi && phi.isAttached() && placed.contains(phi)) {
        Value common = phi.commonValue();
        if (common != null && dominators.dominates(common, phi)) {
          work.addAll(phi.users());
          phi.replaceAllUsesWith(common);
          phi.erase();
        }
      }
    }
  }
}
