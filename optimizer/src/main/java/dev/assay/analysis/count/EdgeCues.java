package dev.assay.analysis.count;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.LocalValue;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.Return;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.ir.flow.DominatorTree;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Describes an edge by what it tests and where it leads, in words that {@link Weights} has numbers
 * for.
 */
final class EdgeCues {
  private static final Pattern FAILS =
      Pattern.compile("(?i)err|fail|throw|panic|abort|fatal|overflow|warn");
  private static final Pattern ALLOCATES =
      Pattern.compile("(?i)alloc|grow|resize|reserve|new|creat|^_Zn[wa]");
  private static final Pattern FREES = Pattern.compile("(?i)free|delete|destr|^_Zd[la]");

  private final LoopForest loops;
  private final DominatorTree dominators;

  /** By place in the dominator tree's preorder, how many instructions and loops come before it. */
  private final int[] sizeBefore;

  private final int[] loopsBefore;
  private final int[] vectorLoopsBefore;

  private final Map<BasicBlock, Set<String>> contents = new HashMap<>();

  EdgeCues(LoopForest loops) {
    this.loops = loops;
    dominators = loops.dominators();
    List<BasicBlock> blocks = dominators.preOrder();
    sizeBefore = new int[blocks.size() + 1];
    loopsBefore = new int[blocks.size() + 1];
    vectorLoopsBefore = new int[blocks.size() + 1];
    for (int i = 0; i < blocks.size(); i++) {
      sizeBefore[i + 1] = sizeBefore[i] + blocks.get(i).size();
      loopsBefore[i + 1] = loopsBefore[i] + (loops.loopHeadedBy(blocks.get(i)) == null ? 0 : 1);
      vectorLoopsBefore[i + 1] =
          vectorLoopsBefore[i]
              + (loopsBefore[i + 1] > loopsBefore[i]
                      && contentsOf(blocks.get(i)).contains("vectors")
                  ? 1
                  : 0);
    }
  }

  Set<String> of(BasicBlock from, BasicBlock to) {
    Set<String> cues = new LinkedHashSet<>();
    String where = loops.loopOf(from) == null ? "" : ".in-loop";
    if (from.terminator() instanceof Branch branch) {
      cues.addAll(ConditionCues.of(branch.condition(), branch.ifTrue() == to));
    } else if (from.terminator() instanceof Switch choice) {
      where = ".by-switch";
      if (choice.defaultTarget() == to) {
        cues.add(
            ConditionCues.source(choice.condition()).equals("byte")
                ? "to.default.of-byte"
                : "to.default");
      }
    }
    Loop loop = loops.loopOf(from);
    BasicBlock next = to.singleSuccessor() == null ? to : to.singleSuccessor();
    if (from.next() == to) {
      cues.add("to.next-block" + where);
    }
    if (loop != null && !loop.contains(to)) {
      cues.add("to.exit");
    } else if (loop != null && (to == loop.header() || next == loop.header())) {
      cues.add("to.next-iteration");
    }
    for (BasicBlock block : List.of(to, next)) {
      Loop entered = loops.loopHeadedBy(block);
      if (entered != null && !entered.contains(from)) {
        cues.add(contentsOf(block).contains("vectors") ? "to.vector-loop" : "to.loop");
      }
    }
    addReturn(cues, from, to, next);
    if (dominators.immediateDominator(to) != from
        || (to.uniquePredecessor() == null && loops.loopHeadedBy(to) == null)) {
      cues.add("to.join" + where);
      cues.add(to.predecessorCount() > 3 ? "to.busy-join" : "to.quiet-join");
    } else {
      int first = dominators.preOrderIndex(to);
      int end = first + dominators.subtree(to).size();
      cues.add("to.size." + magnitude(sizeBefore[end] - sizeBefore[first]) + where);
      if (loopsBefore[end] > loopsBefore[first]) {
        boolean onlyVectors =
            vectorLoopsBefore[end] - vectorLoopsBefore[first]
                == loopsBefore[end] - loopsBefore[first];
        cues.add(onlyVectors ? "to.code-with-vector-loops" : "to.code-with-loops" + where);
      }
      contentsOf(to).forEach(content -> cues.add("to.block-that." + content));
    }
    return cues;
  }

  private static void addReturn(Set<String> cues, BasicBlock from, BasicBlock to, BasicBlock next) {
    if (next.terminator() instanceof Return exit) {
      Value result = exit.operandCount() == 0 ? null : exit.operand(0);
      if (result instanceof Phi phi && phi.block() == next) {
        result = phi.valueFrom(next == to ? from : to);
      }
      cues.add(from.isEntry() ? "to.return.at-once" : "to.return");
      cues.add(
          "to.return."
              + switch (result) {
                case null -> "void";
                case NullConstant _ -> "null";
                case IntConstant constant ->
                    constant.isZero() ? "zero" : constant.isOne() ? "one" : "code";
                case Constant _, LocalValue _, InlineAsm _, MetadataValue _ -> "value";
              });
    }
  }

  /** What a block does. */
  Set<String> contentsOf(BasicBlock block) {
    return contents.computeIfAbsent(
        block,
        _ -> {
          Set<String> found = new LinkedHashSet<>();
          for (Instruction instruction : block) {
            if (instruction instanceof CallSite call && call.intrinsic() == null) {
              found.add(
                  call.calledFunction() == block.function().original() ? "recurses" : role(call));
            } else if (instruction instanceof Store store) {
              found.add(
                  store.value() instanceof GlobalValue
                      ? "stores-a-message"
                      : store.value() instanceof Constant ? "stores-a-constant" : "stores");
            } else if (instruction.type() instanceof VectorType) {
              found.add("vectors");
            } else if (instruction.type() instanceof FloatType) {
              found.add("floats");
            }
          }
          return found;
        });
  }

  /** What a callee seems to be for, by its name. */
  static String role(CallSite call) {
    Function callee = call.calledFunction();
    if (callee == null) {
      return "calls-a-pointer";
    }
    return FAILS.matcher(callee.name()).find()
        ? "fails"
        : ALLOCATES.matcher(callee.name()).find()
            ? "allocates"
            : FREES.matcher(callee.name()).find() ? "frees" : "calls";
  }

  /** 0 for under 4, 1 for under 16, and so on up to 4. */
  static int magnitude(long size) {
    return Math.min(4, (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, size))) / 2);
  }
}
