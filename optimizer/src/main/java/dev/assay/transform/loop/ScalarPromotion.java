package dev.assay.transform.loop;

import dev.assay.analysis.Aliasing;
import dev.assay.analysis.Effects;
import dev.assay.analysis.MemoryLocation;
import dev.assay.analysis.Origins;
import dev.assay.analysis.Speculation;
import dev.assay.analysis.scev.LoopCode;
import dev.assay.ir.Access;
import dev.assay.ir.Alloca;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.edit.DeadCode;
import dev.assay.transform.edit.SsaUpdater;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Keeps a location in a register throughout a loop: one load before it, and a store at each exit.
 */
final class ScalarPromotion {
  private static final int MAX_LOCATIONS = 64;

  private final Loop loop;
  private final LoopMemory memory;
  private final CertainCode certain;
  private final Speculation speculation;

  private ScalarPromotion(Loop loop, LoopMemory memory, Speculation speculation) {
    this.loop = loop;
    this.memory = memory;
    certain = new CertainCode(loop);
    this.speculation = speculation;
  }

  /** Returns whether any location was promoted. */
  static boolean run(Loop loop, LoopMemory memory, Speculation speculation) {
    List<Store> stores =
        Lists.filter(
            Lists.only(Store.class, memory.accesses()), store -> !loop.defines(store.pointer()));
    if (stores.isEmpty()
        || !loop.hasDedicatedExits()
        || loop.exitBlocks().isEmpty()
        || Lists.anyMatch(loop.exitBlocks(), BasicBlock::isExceptionPad)
        || !Lists.allMatch(
            LoopCode.of(loop), instruction -> Effects.of(instruction).alwaysContinues())) {
      return false;
    }
    return new ScalarPromotion(loop, memory, speculation)
        .promoteEach(stores.subList(0, Math.min(MAX_LOCATIONS, stores.size())));
  }

  private boolean promoteEach(List<Store> stores) {
    boolean changed = false;
    for (Store store : stores) {
      List<MemoryAccess> group = store.isAttached() ? group(store) : List.of();
      if (!group.isEmpty() && mayAccessOutside(store, group)) {
        promote(store, group);
        changed = true;
      }
    }
    return changed;
  }

  /** All accesses to what a store writes, in order; none if anything else may touch those bytes. */
  private List<MemoryAccess> group(Store store) {
    MemoryLocation location = MemoryLocation.of(store);
    Aliasing aliasing = memory.aliasing();
    List<MemoryAccess> group = new ArrayList<>();
    List<Instruction> others = new ArrayList<>();
    for (Instruction instruction : memory.accesses()) {
      if (!loop.defines(instruction)) {
        continue;
      }
      if ((instruction instanceof Load || instruction instanceof Store)
          && instruction instanceof MemoryAccess access
          && access.access().equals(Access.plain(access.alignment()))
          && access.accessType().equals(store.accessType())
          && !loop.defines(access.pointer())
          && aliasing.addressOf(access.pointer()).equals(aliasing.addressOf(store.pointer()))
          && Objects.equals(access.metadata().typeTag(), location.tag())) {
        group.add(access);
      } else {
        others.add(instruction);
      }
    }
    boolean alone =
        group.contains(store)
            && !store.accessType().isAggregate()
            && memory.none(
                others,
                other -> aliasing.mayRead(other, location) || aliasing.mayWrite(other, location));
    return alone ? group : List.of();
  }

  /** A store where there was none could fault or race, unless nothing else can see the object. */
  private boolean mayAccessOutside(Store store, List<MemoryAccess> group) {
    Origins origins = memory.aliasing().origins();
    return certain.runs(store)
        || (Lists.noneMatch(group, access -> access instanceof Store && certain.runs(access))
            && Lists.allMatch(
                origins.objectsOf(store.pointer()),
                object -> object instanceof Alloca && origins.isPrivate(object))
            && speculation.canLoad(store.pointer(), store.accessType(), store.alignment()));
  }

  private void promote(Store model, List<MemoryAccess> group) {
    BasicBlock preheader = Objects.requireNonNull(loop.preheader());
    Value pointer = model.pointer();
    long alignment = model.alignment();
    MetadataNode tag = model.metadata(Attachments.TBAA);
    Load initial =
        Builder.atEnd(preheader).named("promoted").load(model.accessType(), pointer, alignment);
    initial.setMetadata(Attachments.TBAA, tag);
    SsaUpdater updater = new SsaUpdater(model.accessType(), "promoted");
    updater.define(preheader, initial);
    // A stored value may be a load of the group, so each store is stood for by a copy until the
    // loads are gone.
    List<Instruction> copies = new ArrayList<>();
    Map<Load, Value> forwarded = new HashMap<>();
    Map<BasicBlock, Value> latest = new LinkedHashMap<>();
    for (MemoryAccess access : group) {
      if (access instanceof Store store) {
        copies.add(Builder.before(store).freeze(store.value()));
        latest.put(store.block(), copies.getLast());
      } else if (latest.containsKey(access.block())) {
        forwarded.put((Load) access, latest.get(access.block()));
      }
    }
    latest.forEach(updater::define);
    for (BasicBlock exit : loop.exitBlocks()) {
      Value last = updater.valueAtStart(exit);
      Builder.afterPhis(exit)
          .from(model)
          .store(last, pointer, alignment)
          .setMetadata(Attachments.TBAA, tag);
    }
    for (MemoryAccess access : group) {
      if (access instanceof Load load) {
        Value stored = forwarded.get(load);
        load.replaceAllUsesWith(stored != null ? stored : updater.valueAtStart(load.block()));
      }
    }
    group.forEach(Instruction::erase);
    copies.forEach(copy -> copy.replaceAndErase(copy.operand(0)));
    DeadCode.sweep(
        Stream.<Instruction>concat(Stream.of(initial), updater.insertedPhis().stream())
            .filter(Instruction::isAttached)
            .toList());
  }
}
