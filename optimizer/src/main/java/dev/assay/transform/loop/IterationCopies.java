package dev.assay.transform.loop;

import dev.assay.analysis.scev.LoopCode;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.transform.edit.Cloner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies of a closed, simplified loop's body, which run one after another. */
final class IterationCopies {
  private final Loop loop;
  private final BasicBlock latch;
  private final List<BasicBlock> exiting;
  private final List<BasicBlock> blocks = new ArrayList<>();
  private final Map<Phi, Value> carried = new LinkedHashMap<>();

  /** The block whose edge to the loop's header is to lead to the next copy. */
  private BasicBlock last;

  /**
   * The first copy follows {@code entry}, which must branch to the header, with these values for
   * its phis.
   */
  IterationCopies(Loop loop, BasicBlock entry, java.util.function.Function<Phi, Value> starts) {
    this.loop = loop;
    latch = Objects.requireNonNull(loop.latch());
    exiting = loop.exitingBlocks();
    last = entry;
    loop.header().phis().forEach(phi -> carried.put(phi, starts.apply(phi)));
  }

  static boolean canCopy(Loop loop) {
    return loop.isSimplified()
        && Lists.noneMatch(loop.blocks(), BasicBlock::isAddressTaken)
        && Lists.allMatch(LoopCode.of(loop), Cloner::canDuplicate);
  }

  /**
   * Adds a copy, whose latch branches to the original header. The phis there are left to the
   * caller.
   */
  Cloner append() {
    Cloner cloner = new Cloner(".u");
    carried.forEach(cloner::map);
    blocks.addAll(cloner.copyBlocks(loop.blocks(), blocks.isEmpty() ? last : blocks.getLast()));
    for (BasicBlock from : exiting) {
      for (BasicBlock exit : from.successors()) {
        if (!loop.contains(exit)) {
          exit.phis()
              .forEach(
                  phi ->
                      phi.addIncoming(cloner.valueFor(phi.valueFrom(from)), cloner.blockFor(from)));
        }
      }
    }
    BasicBlock header = loop.header();
    last.terminator().replaceSuccessor(header, cloner.blockFor(header));
    last = cloner.blockFor(latch);
    last.terminator().replaceSuccessor(cloner.blockFor(header), header);
    last.terminator().setMetadata(Attachments.LOOP, null);
    carried.replaceAll((phi, _) -> cloner.valueFor(phi.valueFrom(latch)));
    return cloner;
  }

  /** The latch of the last copy, or the entry if there is none. */
  BasicBlock last() {
    return last;
  }

  /** What a phi of the header would hold after the last copy. */
  Value carried(Phi phi) {
    return Objects.requireNonNull(carried.get(phi));
  }

  List<BasicBlock> blocks() {
    return blocks;
  }
}
