package dev.assay.transform.loop;

import dev.assay.analysis.Effects;
import dev.assay.analysis.scev.LoopCode;
import dev.assay.analysis.scev.Progress;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.TripCount;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.ir.Attachments;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Branch;
import dev.assay.ir.Builder;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constants;
import dev.assay.ir.Freeze;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.edit.Edges;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.PoisonCover;
import dev.assay.transform.loop.expand.Recipe;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a small counted loop in groups of iterations with one test for each group. The original loop
 * runs those that are left over.
 *
 * <pre>
 * preheader: count &lt; factor? ----------.
 * group:     body, body, ..; more groups? |
 * done:      any left? ---------------&gt; original loop
 * exit   &lt;------------------------------'
 * </pre>
 */
final class PartialUnrolling {
  static final Tunable<Integer> THRESHOLD =
      Tunable.ofInt(
          "unroll-partial-threshold",
          64,
          "The largest size, in machine instructions, of a group of iterations that share one exit"
              + " test.");
  static final Tunable<Integer> MAX_COUNT =
      Tunable.ofInt(
          "unroll-max-count",
          8,
          "The most iterations that share one exit test; 1 turns partial unrolling off.");

  /** The two tests around the groups, each with its branch, and a copy. */
  private static final Cost TESTS = Cost.of(5);

  private static final int EXPECTED_GROUPS = 5;
  private static final int MAX_DEPTH = 4;

  private final Loop loop;
  private final int factor;
  private final BasicBlock preheader;
  private final BasicBlock latch;
  private final BasicBlock exit;
  private final Expander expander;
  private final Recipe count;

  /** Whether the number of iterations fits the type of {@link #count}, which is one less. */
  private final boolean fits;

  private PartialUnrolling(Loop loop, int factor, Expander expander, Recipe count, boolean fits) {
    this.loop = loop;
    this.factor = factor;
    this.expander = expander;
    this.count = count;
    this.fits = fits;
    preheader = Objects.requireNonNull(loop.preheader());
    latch = Objects.requireNonNull(loop.latch());
    exit = loop.exitBlocks().getFirst();
  }

  /** Unrolls the innermost loops for which that pays. */
  static void run(Function function, PassContext context, CostModel model) {
    ScalarEvolution evolution = context.get(ScalarEvolution.ANALYSIS);
    Map<Loop, Supplier<List<BasicBlock>>> edits = new LinkedHashMap<>();
    for (Loop loop : evolution.loops().loops()) {
      if (isCandidate(loop)) {
        double iterations = LoopCosts.expectedIterations(loop, evolution);
        PartialUnrolling groups =
            of(loop, factor(loop, iterations, context, model), evolution, model);
        if (groups != null
            && context.decide(groups.decision(iterations, followsData(loop, evolution), model))) {
          edits.put(loop, groups.prepare());
        }
      }
    }
    Folding.editClosed(function, edits, context.analyses());
  }

  /** Beside a call, the test costs too little to be worth the size. */
  private static boolean isCandidate(Loop loop) {
    UnrollHints hints = UnrollHints.of(loop);
    if (!loop.isInnermost() || hints.forbidden() || hints.full() || hints.count() > 0) {
      return false;
    }
    return hints.enabled()
        || (!LoopUnroll.isForSize(loop.header().function())
            && Lists.noneMatch(
                LoopCode.of(loop),
                instruction ->
                    instruction instanceof CallSite call
                        && (call.intrinsic() == null
                            || !Effects.of(instruction).alwaysContinues())));
  }

  /** The plan for groups of {@code factor} iterations, or null if the loop cannot run in such. */
  static @Nullable PartialUnrolling of(
      Loop loop, int factor, ScalarEvolution evolution, CostModel model) {
    BasicBlock latch = loop.latch();
    if (factor < 2
        || latch == null
        || !(latch.terminator() instanceof Branch test)
        || !loop.exitingBlocks().equals(List.of(latch))
        || !IterationCopies.canCopy(loop)
        || !Progress.alwaysContinues(loop, evolution)) {
      return null;
    }
    TripCount trips = evolution.tripCount(loop);
    Scev backedges = trips.backedges();
    BigInteger max = trips.maxBackedges();
    if (backedges == null
        || max == null
        || !(backedges instanceof Scev.Const || UnrollHints.of(loop).allowsRemainder())) {
      return null;
    }
    int bits = evolution.algebra().bits(backedges);
    Expander expander = new Expander(evolution, model, Expander.Mode.CANONICAL);
    Recipe count =
        expander.plan(
            evolution.atEntry(loop).simplify(backedges),
            Objects.requireNonNull(loop.preheader()).terminator(),
            PoisonCover.replacing(test.condition(), test, evolution));
    return BigInteger.valueOf(factor).bitLength() < bits
            && Expander.canEmit(count)
            && !count.contains(Recipe::isPinned)
        ? new PartialUnrolling(
            loop, factor, expander, count, max.add(BigInteger.ONE).bitLength() <= bits)
        : null;
  }

  /**
   * Whether each round of the enclosing loop finds another count, so that the tests around the
   * groups are hard to predict.
   */
  private static boolean followsData(Loop loop, ScalarEvolution evolution) {
    Loop parent = loop.parent();
    return parent != null
        && Lists.anyMatch(
            Objects.requireNonNull(evolution.tripCount(loop).backedges()).subjects(),
            subject -> subject instanceof Value value && varies(value, parent, MAX_DEPTH));
  }

  /**
   * What is computed anew from invariants, or read from the same place each time, seldom changes.
   */
  private static boolean varies(Value value, Loop parent, int depth) {
    return value instanceof Instruction instruction
        && parent.defines(instruction)
        && (depth == 0
            || instruction.operandCount() > MAX_DEPTH
            || (instruction instanceof CallSite call && call.intrinsic() == null)
            || Lists.anyMatch(
                instruction.operands(), operand -> varies(operand, parent, depth - 1)));
  }

  private Decision decision(double iterations, boolean followsData, CostModel model) {
    boolean constant = count instanceof Recipe.Given(IntConstant _);
    Estimate setUp =
        constant
            ? Estimate.FREE
            : expander
                .price(count, preheader.terminator(), Cost.MAX)
                .plus(Estimate.of("tests around the groups", TESTS));
    if (followsData) {
      setUp =
          setUp.plus(
              model.misprediction(CostKind.LATENCY).labelled("a count that changes with the data"));
    }
    Estimate control =
        model
            .branch(true, Expander.COST_KIND)
            .plus(model.arithmetic(Opcode.ADD, count.type(), Expander.COST_KIND));
    double leftOver = constant ? iterations % factor : (factor - 1) / 2.0;
    Decision decision =
        Decision.byGain(
            "unroll " + Labels.of(loop) + " by " + factor,
            preheader.terminator(),
            setUp,
            control.times((iterations - leftOver) * (factor - 1) / factor),
            // A loop that turns out short loses the whole set-up, so a long one has to win as much.
            setUp.total());
    return UnrollHints.of(loop).enabled()
        ? decision.overruled(true, "the loop's metadata asks for it")
        : decision;
  }

  /** Computes the count in the preheader, and returns the edit, for when the loop is closed. */
  Supplier<List<BasicBlock>> prepare() {
    Instruction place = preheader.terminator();
    // The count may come out of an earlier loop. Only a use follows it through that loop's edit.
    Freeze holder = Builder.before(place).freeze(expander.emit(count, place));
    return () -> {
      Value backedges = holder.value();
      holder.erase();
      return unroll(backedges);
    };
  }

  /** The largest power of two that fits the size, and of which two groups are expected. */
  private static int factor(Loop loop, double iterations, PassContext context, CostModel model) {
    double control = 2;
    double body =
        Math.max(
            1, LoopCosts.of(loop.blocks(), model, CostKind.CODE_SIZE).total().value() - control);
    double most =
        Math.min(
            Math.min(context.value(MAX_COUNT), iterations / 2),
            (context.value(THRESHOLD) - control) / body);
    return Integer.highestOneBit(
        (int)
            Math.max(
                UnrollHints.of(loop).enabled() && body <= UnrollHints.MAX_SIZE.value() / 2 ? 2 : 1,
                most));
  }

  /** Returns the blocks that were made or changed. */
  private List<BasicBlock> unroll(Value backedges) {
    BasicBlock header = loop.header();
    Function function = header.function();
    IntType type = (IntType) backedges.type();
    BasicBlock rest = Edges.split(preheader, header, LoopSimplify.nameFor(header, "rest"));
    BasicBlock start = function.insertBlockBefore(rest, LoopSimplify.nameFor(header, "groups"));
    BasicBlock group = function.insertBlockBefore(rest, LoopSimplify.nameFor(header, "group"));
    BasicBlock done = function.insertBlockBefore(rest, LoopSimplify.nameFor(header, "done"));
    Instruction oldEnd = preheader.terminator();
    Builder entry = Builder.before(oldEnd);
    Value iterations =
        backedges instanceof IntBinary last
                && last.op() == IntOp.ADD
                && last.right() instanceof IntConstant step
                && step.isAllOnes()
            ? last.left()
            : entry.add(backedges, Constants.integer(type, 1));
    entry.branch(
        entry.compare(
            IntPredicate.ULT,
            fits ? iterations : backedges,
            Constants.integer(type, fits ? factor : factor - 1)),
        rest,
        start);
    oldEnd.erase();

    Builder setUp = Builder.atEnd(start).from(latch.terminator());
    // If the number of iterations may wrap, the first group is counted apart.
    Value dividend = fits ? iterations : setUp.add(backedges, Constants.integer(type, 1 - factor));
    boolean powerOfTwo = Integer.bitCount(factor) == 1;
    Value quotient =
        powerOfTwo
            ? setUp.binary(
                IntOp.LSHR,
                dividend,
                Constants.integer(type, Integer.numberOfTrailingZeros(factor)))
            : setUp.binary(IntOp.UDIV, dividend, Constants.integer(type, factor));
    Value groups = fits ? quotient : setUp.add(quotient, Constants.integer(type, 1));
    setUp.jump(group);

    IterationCopies copies = copyGroup(start, group, rest, groups, done);
    Builder finish = Builder.atEnd(done).from(latch.terminator());
    Value leftOver =
        powerOfTwo
            ? finish.and(dividend, Constants.integer(type, factor - 1))
            : finish.binary(IntOp.UREM, dividend, Constants.integer(type, factor));
    finish.branch(
        finish.compare(IntPredicate.EQ, leftOver, Constants.integer(type, 0)), exit, rest);
    exit.replacePhiPredecessor(copies.last(), done);
    for (Phi phi : header.phis()) {
      Phi resumed =
          Builder.before(rest.first())
              .named(phi.name().isEmpty() ? "" : phi.name() + ".rest")
              .phi(phi.type());
      resumed.addIncoming(phi.valueFrom(rest), preheader);
      resumed.addIncoming(copies.carried(phi), done);
      phi.setValueFrom(rest, resumed);
    }
    copies
        .last()
        .terminator()
        .setMetadata(Attachments.LOOP, latch.terminator().metadata(Attachments.LOOP));
    expect((Branch) copies.last().terminator(), group, EXPECTED_GROUPS);
    expect((Branch) latch.terminator(), header, factor / 2);
    return Stream.concat(Stream.of(preheader, start, done, rest), copies.blocks().stream())
        .toList();
  }

  /**
   * Makes the loop over groups, from {@code group}, its header, to a test that leaves for {@code
   * done}.
   */
  private IterationCopies copyGroup(
      BasicBlock start, BasicBlock group, BasicBlock rest, Value groups, BasicBlock done) {
    BasicBlock header = loop.header();
    Builder top = Builder.atEnd(group).from(latch.terminator());
    Map<Phi, Phi> phis = new LinkedHashMap<>();
    header.phis().forEach(phi -> phis.put(phi, top.named(phi.name()).phi(phi.type())));
    Phi remaining = top.named("groups").phi(groups.type());
    top.jump(header);
    IterationCopies copies =
        new IterationCopies(loop, group, phi -> Objects.requireNonNull(phis.get(phi)));
    for (int i = 0; i < factor; i++) {
      copies.append();
      Branch test = (Branch) copies.last().terminator();
      test.setCondition(Constants.bool(test.ifTrue() == header));
    }
    BasicBlock last = copies.last();
    Instruction oldTest = last.terminator();
    Builder bottom = Builder.before(oldTest);
    Value next = bottom.named("groups.next").add(remaining, Constants.allOnes(groups.type()));
    bottom.branch(
        bottom.compare(IntPredicate.NE, next, Constants.zero(groups.type())), group, done);
    oldTest.erase();
    remaining.addIncoming(groups, start);
    remaining.addIncoming(next, last);
    phis.forEach(
        (original, phi) -> {
          phi.addIncoming(original.valueFrom(rest), start);
          phi.addIncoming(copies.carried(original), last);
        });
    return copies;
  }

  /**
   * Tells later passes that a loop is now short, so that they neither unroll it nor spend much on
   * setting it up.
   */
  private static void expect(Branch test, BasicBlock header, long iterations) {
    test.setMetadata(Attachments.LOOP, UnrollHints.done(test.metadata(Attachments.LOOP)));
    test.setMetadata(
        test.metadata()
            .withBranchWeights(
                test.ifTrue() == header
                    ? List.of(iterations - 1, 1L)
                    : List.of(1L, iterations - 1)));
  }
}
