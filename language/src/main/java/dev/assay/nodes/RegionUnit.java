package dev.assay.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.LocalValue;
import dev.assay.nodes.bytecode.CompiledCode;
import dev.assay.nodes.bytecode.Resumption;
import dev.assay.nodes.bytecode.Spill;
import dev.assay.nodes.fast.Slot;
import dev.assay.nodes.plan.FunctionPlan;
import dev.assay.nodes.plan.Shape;
import dev.assay.runtime.Memory;
import dev.assay.specialize.Block;
import dev.assay.specialize.Known;
import dev.assay.specialize.Specializer;
import dev.assay.specialize.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code from a loop's header on, or from where another method ends. It takes the slots that it
 * uses from the interpreter's frame, and puts back those that it sets.
 */
final class RegionUnit extends Unit {
  private static final int REFUSED = -1;

  /** The way in. */
  static final class Entry extends HotCode {
    private final RegionUnit unit;
    private final Memory memory;
    private final boolean compilable;
    private RegionUnit last;

    Entry(BlockNode block, int first) {
      this.unit = new RegionUnit(block, first);
      this.compilable = !block.needsFrame();
      this.last = unit;
      this.memory = block.scope.machine.memory();
    }

    @Override
    public void credit(long instructions) {
      unit.credit(instructions);
    }

    @Override
    boolean isReady(VirtualFrame frame) {
      if (compilable && unit.isHot()) {
        unit.observe(frame);
        unit.reconsider();
      }
      return unit.method != null && !memory.isWatched();
    }

    @Override
    @Nullable Resumption tryCompiled(VirtualFrame frame) {
      for (RegionUnit current = unit; ; ) {
        Method method = Objects.requireNonNull(current.method);
        int exit = (int) method.code().call2(frame, 0, null, 0);
        if (exit == REFUSED) {
          current.observe(frame);
          last = current;
          return current.equals(unit)
              ? null
              : new Resumption(current.block.index, current.first, false, null);
        }
        RegionUnit next = method.successors()[exit];
        if (next == null) {
          Resumption resumption = method.spill().resumption(exit);
          method.successors()[exit] = current.compiledAt(resumption);
          last = current;
          return resumption;
        }
        current = next;
      }
    }

    @Override
    Heat last() {
      return last;
    }
  }

  /**
   * @param successors by exit, the region that goes on from there, once that has a method
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Method(CompiledCode code, Spill spill, @Nullable RegionUnit[] successors) {}

  private final BlockNode block;
  private final int first;
  private final Map<LocalValue, Slot> live = new LinkedHashMap<>();
  private BitSet written = new BitSet();
  private @Nullable Method method;

  private RegionUnit(BlockNode block, int first) {
    super(block.scope, block.body(), block.index, first, 1);
    this.block = block;
    this.first = first;
  }

  /** A slot that holds undef now is likely to again, and copying it makes that known. */
  private void observe(VirtualFrame frame) {
    if (live.isEmpty()) {
      block
          .outline()
          .liveValues(Math.max(first, 0))
          .forEach(value -> live.put(value, scope.slot(value)));
    }
    live.values()
        .forEach(
            slot -> {
              if (frame.isLong(slot.index()) || frame.isObject(slot.index())) {
                slot.copy(frame, slot.index(), frame);
              }
            });
  }

  @Override
  void install(CompiledCode code, Spill spill) {
    method = new Method(code, spill, new RegionUnit[spill.exitCount()]);
  }

  private @Nullable RegionUnit compiledAt(Resumption place) {
    BlockNode there = place.planned() ? body.builtBlock(place.block()) : null;
    return there != null
            && there.outline().regionAt(place.statement()) instanceof Entry entry
            && entry.unit.method != null
        ? entry.unit
        : null;
  }

  @Override
  boolean changes(int slot) {
    return written.get(slot);
  }

  @Override
  void enter(Translator translator, Region region) {
    FunctionPlan plan = scope.plan;
    Traffic traffic = Traffic.of(region, body, plan);
    written = traffic.written();
    List<Slot> inputs = new ArrayList<>(scope.slots(Stream.of(), FunctionPlan.Extra.VARIADIC_AREA));
    if (plan.lazyObjects().count() > 0) {
      inputs.addAll(
          scope.slots(Stream.of(), FunctionPlan.Extra.STACK_MARK, FunctionPlan.Extra.LAZY_OBJECTS));
    }
    live.forEach(
        (value, slot) -> {
          if (traffic.needs(value, slot.index())) {
            inputs.add(
                keepsVectorsWhole && slot.shape() == Shape.LANES
                    ? new Slot(slot.index(), Shape.OTHER, 0)
                    : slot);
          }
        });
    for (Slot slot : inputs) {
      translator.perform(
          slot,
          slot,
          "copy",
          translator.flow.parameters().getFirst(),
          Known.ofInt(slot.index()),
          Specializer.FRAME);
    }
  }

  @Override
  void refuse(Translator translator, Block block) {
    block.finish(Known.ofInt(REFUSED));
  }

  @Override
  void finish(Translator translator, Block block, Ending ending) {
    translator.handOver(block);
  }

  @Override
  void leave(Translator translator) {
    Variable frame = translator.flow.parameters().getFirst();
    translator
        .exits
        .generate(translator.specializer, frame, _ -> frame)
        .finish(translator.exits.number);
  }
}
