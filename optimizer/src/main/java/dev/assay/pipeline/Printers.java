package dev.assay.pipeline;

import dev.assay.analysis.Aliasing;
import dev.assay.analysis.BitFacts;
import dev.assay.analysis.MemoryLocation;
import dev.assay.analysis.count.StaticCounts;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.arith.KnownBits;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrWriter;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** The passes that print an analysis and change nothing: {@code print<loops>} and its kin. */
final class Printers {
  private interface Lines {
    void write(Function function, PassContext context, IrWriter out);
  }

  private record Printer(String analysis, Lines lines) implements Pass {
    @Override
    public String name() {
      return "print<" + analysis + ">";
    }

    @Override
    public void run(Function function, PassContext context) {
      var text = new StringBuilder(analysis + " of " + function.reference() + ":\n");
      lines.write(function, context, new IrWriter(text));
      context.print(text.toString());
    }
  }

  /** Past this depth a tree is no longer indented, so that its text stays linear in size. */
  private static final int MAX_INDENT = 40;

  /** How many earlier accesses each access is compared with. */
  private static final int ALIAS_WINDOW = 16;

  private Printers() {}

  static List<Pass> all() {
    return List.of(
        new Printer("domtree", Printers::dominators),
        new Printer("loops", Printers::loops),
        new Printer("scalar-evolution", Printers::evolution),
        new Printer("block-freq", Printers::counts),
        new Printer("aliasing", Printers::aliasing),
        new Printer("known-bits", Printers::knownBits),
        new Printer("cost-model", Printers::costs));
  }

  private static IrWriter indent(IrWriter out, int depth) {
    return out.text("  ".repeat(Math.min(depth, MAX_INDENT)));
  }

  private static void dominators(Function function, PassContext context, IrWriter out) {
    DominatorTree tree = context.dominators();
    for (BasicBlock block : tree.preOrder()) {
      indent(out, tree.depth(block) + 1)
          .text("[" + tree.depth(block) + "] ")
          .block(block)
          .text("\n");
    }
  }

  private static void loops(Function function, PassContext context, IrWriter out) {
    for (Loop loop : context.analyses().loops().loops()) {
      indent(out, loop.depth()).text("loop at depth " + loop.depth() + ":");
      Set<BasicBlock> latches = new HashSet<>(loop.latches());
      for (BasicBlock block : loop.blocks()) {
        out.text(" ")
            .block(block)
            .text(block == loop.header() ? "<header>" : "")
            .text(latches.contains(block) ? "<latch>" : "")
            .text(loop.isExiting(block) ? "<exiting>" : "");
      }
      out.text("\n");
    }
  }

  private static void evolution(Function function, PassContext context, IrWriter out) {
    LoopForest loops = context.analyses().loops();
    ScalarEvolution evolution = new ScalarEvolution(function, loops);
    for (BasicBlock block : context.dominators().reversePostOrder()) {
      Loop loop = loops.loopOf(block);
      for (Instruction instruction : block) {
        Scev scev = evolution.isAnalyzable(instruction.type()) ? evolution.of(instruction) : null;
        if (scev != null
            && !(scev instanceof Scev.Unknown unknown && unknown.value() == instruction)) {
          Scev last = loop == null ? scev : evolution.atScope(scev, loop.parent());
          indent(out, 1)
              .value(instruction)
              .text(" = " + scev + (last.equals(scev) ? "" : "  exits: " + last) + "\n");
        }
      }
    }
    for (Loop loop : loops.loops()) {
      TripCount count = evolution.tripCount(loop);
      indent(out, 1)
          .text("loop ")
          .block(loop.header())
          .text(": back edges " + Objects.toString(count.backedges(), "unknown"))
          .text(", at most " + Objects.toString(count.maxBackedges(), "unknown") + "\n");
    }
  }

  private static void counts(Function function, PassContext context, IrWriter out) {
    StaticCounts counts = StaticCounts.of(function);
    for (BasicBlock block : function.blocks()) {
      indent(out, 1)
          .block(block)
          .text(": " + counts.formula(block) + (counts.isExact(block) ? "" : " (guess)") + "\n");
    }
  }

  /** Only neighbours in a block are compared, since all pairs would be too many to read. */
  private static void aliasing(Function function, PassContext context, IrWriter out) {
    Aliasing aliasing = context.get(Aliasing.ANALYSIS);
    for (BasicBlock block : function.blocks()) {
      Deque<MemoryAccess> recent = new ArrayDeque<>();
      for (Instruction instruction : block) {
        if (instruction instanceof MemoryAccess access) {
          for (MemoryAccess earlier : recent) {
            if (!(earlier instanceof Load && access instanceof Load)) {
              Aliasing.Result result =
                  aliasing.alias(MemoryLocation.of(earlier), MemoryLocation.of(access));
              indent(out, 1)
                  .text(result.name().toLowerCase(Locale.ROOT) + " alias: ")
                  .instruction(earlier)
                  .text("  <->  ")
                  .instruction(access)
                  .text("\n");
            }
          }
          recent.addLast(access);
          if (recent.size() > ALIAS_WINDOW) {
            recent.removeFirst();
          }
        }
      }
    }
  }

  private static void knownBits(Function function, PassContext context, IrWriter out) {
    for (Instruction instruction : function.instructions()) {
      if (instruction.type().isIntOrIntVector()) {
        KnownBits bits = BitFacts.of(instruction);
        BigInteger zero = bits.zero().unsignedValue();
        BigInteger one = bits.one().unsignedValue();
        indent(out, 1).value(instruction).text(": ");
        for (int bit = bits.width() - 1; bit >= 0; bit--) {
          out.text(zero.testBit(bit) ? "0" : one.testBit(bit) ? "1" : "?");
        }
        out.text("\n");
      }
    }
  }

  private static void costs(Function function, PassContext context, IrWriter out) {
    CostModel model = context.costModel();
    if (model == null) {
      return;
    }
    for (Instruction instruction : function.instructions()) {
      for (CostKind kind : CostKind.values()) {
        out.text("  " + kind.keyword() + " " + model.instruction(instruction, kind));
      }
      out.text(" for ").instruction(instruction).text("\n");
    }
  }
}
