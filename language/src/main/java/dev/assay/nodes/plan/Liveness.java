package dev.assay.nodes.plan;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.BlockOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values and variables that are live where each block begins, its own phis aside. */
final class Liveness {
  private final List<List<LocalValue>> liveIn = new ArrayList<>();

  Liveness(Function function, List<BasicBlock> blocks, BlockOrder order, Statements statements) {
    int limit = function.valueIdLimit();
    List<LocalValue> exposed = new ArrayList<>();
    BlockLists uses = new BlockLists(limit);
    BlockLists definitions = new BlockLists(limit);
    for (BasicBlock block : blocks) {
      Consumer<Value> use =
          value -> {
            if (value instanceof LocalValue local
                && statements.hasSlot(local)
                && definitions.latest(local) != block
                && uses.latest(local) != block) {
              if (uses.latest(local) == null) {
                exposed.add(local);
              }
              uses.add(local, block);
            }
          };
      for (Instruction instruction : block) {
        if (!(instruction instanceof Phi)) {
          statements.inputs(instruction).forEach(use);
        }
        LocalValue output = statements.output(instruction);
        if (output != null && definitions.latest(output) != block) {
          definitions.add(output, block);
        }
      }
      forEachPhiInput(block, use);
    }
    for (int i = 0; i < function.blockIdLimit(); i++) {
      liveIn.add(new ArrayList<>());
    }
    LocalValue[] defines = new LocalValue[function.blockIdLimit()];
    for (LocalValue value : exposed) {
      definitions.of(value).forEach(block -> defines[block.id()] = value);
      propagate(value, uses.of(value), defines, order);
    }
  }

  List<LocalValue> at(BasicBlock block) {
    return liveIn.get(block.id());
  }

  /** Visits what the phis of the block's successors take from it. */
  static void forEachPhiInput(BasicBlock block, Consumer<Value> action) {
    for (BasicBlock successor : distinctSuccessors(block)) {
      for (Phi phi : successor.phis()) {
        action.accept(phi.valueFrom(block));
      }
    }
  }

  static Collection<BasicBlock> distinctSuccessors(BasicBlock block) {
    List<BasicBlock> successors = block.successors();
    return successors.size() > 2 ? new LinkedHashSet<>(successors) : successors;
  }

  private void propagate(
      LocalValue value, List<BasicBlock> pending, LocalValue[] defines, BlockOrder order) {
    while (!pending.isEmpty()) {
      BasicBlock block = pending.removeLast();
      List<LocalValue> live = at(block);
      if (live.isEmpty() || live.getLast() != value) {
        live.add(value);
        for (BasicBlock predecessor : block.predecessors()) {
          if (defines[predecessor.id()] != value && order.isReachable(predecessor)) {
            pending.add(predecessor);
          }
        }
      }
    }
  }

  /** A list of blocks for each value. */
  private static final class BlockLists {
    private record Link(BasicBlock block, @Nullable Link earlier) {}

    private final @Nullable Link[] heads;

    BlockLists(int valueLimit) {
      heads = new Link[valueLimit];
    }

    void add(LocalValue value, BasicBlock block) {
      heads[value.id()] = new Link(block, heads[value.id()]);
    }

    @Nullable BasicBlock latest(LocalValue value) {
      Link head = heads[value.id()];
      return head == null ? null : head.block();
    }

    List<BasicBlock> of(LocalValue value) {
      List<BasicBlock> blocks = new ArrayList<>();
      for (Link link = heads[value.id()]; link != null; link = link.earlier()) {
        blocks.add(link.block());
      }
      return blocks;
    }
  }
}
