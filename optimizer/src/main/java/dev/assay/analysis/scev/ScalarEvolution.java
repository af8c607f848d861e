package dev.assay.analysis.scev;

import dev.assay.analysis.Analysis;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The expressions, trip counts and provable facts of one function, each worked out when first
 * asked.
 *
 * <p>Making one costs nothing, so a pass makes another after it edits rather than repair this one.
 */
public final class ScalarEvolution {
  /** The analysis of the code as it is now. */
  public static final Analysis<ScalarEvolution> ANALYSIS =
      Analysis.ofCode(
          "scalar-evolution",
          analyses -> new ScalarEvolution(analyses.function(), analyses.loops()));

  /** Wider integers are left alone, which lets an iteration number have a fixed bound. */
  static final int MAX_BITS = 128;

  private final Function function;
  private final LoopForest loops;
  private final DataLayout layout;

  /** Of the default address space. */
  private final boolean hasPlainPointers;

  private final Algebra algebra;
  private final Translator translator;
  private final Guards guards;
  private final TripCounts tripCounts;
  private final Map<BasicBlock, Prover> provers = new HashMap<>();
  private final Map<Loop, Prover> entryProvers = new HashMap<>();

  /** An analysis that is right for every execution, as a transformation needs. */
  public ScalarEvolution(Function function, LoopForest loops) {
    this(function, loops, false);
  }

  private ScalarEvolution(Function function, LoopForest loops, boolean assumeReturn) {
    this.function = function;
    this.loops = loops;
    layout = function.module().layout();
    hasPlainPointers = isPlainAddress(0);
    algebra = new Algebra(layout, loops.dominators());
    translator = new Translator(this);
    guards = new Guards(function, loops);
    tripCounts = new TripCounts(this, assumeReturn);
  }

  /** An analysis that is right for the calls that return, and so knows more trip counts. */
  public static ScalarEvolution assumingReturn(Function function, LoopForest loops) {
    return new ScalarEvolution(function, loops, true);
  }

  public Function function() {
    return function;
  }

  public LoopForest loops() {
    return loops;
  }

  public DataLayout layout() {
    return layout;
  }

  public Algebra algebra() {
    return algebra;
  }

  Guards guards() {
    return guards;
  }

  TripCounts tripCounts() {
    return tripCounts;
  }

  /**
   * Whether values of the type have expressions: integers, and pointers that are plain addresses.
   */
  public boolean isAnalyzable(Type type) {
    if (type instanceof PointerType(int space)) {
      return space == 0 ? hasPlainPointers : isPlainAddress(space);
    }
    return type instanceof IntType(int bits) && bits <= MAX_BITS;
  }

  private boolean isPlainAddress(int space) {
    return !layout.isNonIntegral(space) && layout.indexBits(space) == layout.pointerBits(space);
  }

  /** The expression of a value; an {@link Scev.Unknown} if nothing better is known. */
  public Scev of(Value value) {
    return translator.translate(value);
  }

  /** The value as a recurrence of the loop with a fixed step, or null. */
  public Scev.@Nullable AddRec affine(Value value, Loop loop) {
    return of(value) instanceof Scev.AddRec recurrence
            && recurrence.loop() == loop
            && recurrence.isAffine()
        ? recurrence
        : null;
  }

  /** The instructions seen so far that have this expression. */
  public List<Instruction> valuesOf(Scev scev) {
    return scev.values == null ? List.of() : scev.values;
  }

  /** What can be proved in a block, given the branches that lead to it. */
  public Prover at(BasicBlock block) {
    Loop unsettled = translator.outermostUnsettled(block);
    return unsettled != null
        ? atEntry(unsettled)
        : provers.computeIfAbsent(guards.firstAlike(block), first -> new Prover(this, first));
  }

  /** What can be proved about the values that are available when the loop starts. */
  public Prover atEntry(Loop loop) {
    return entryProvers.computeIfAbsent(loop, _ -> new Prover(this, loop.header()));
  }

  public TripCount tripCount(Loop loop) {
    return tripCounts.of(loop);
  }

  /**
   * The expression as seen from {@code scope} (null is outside all loops): each recurrence of a
   * loop that has ended is replaced by its last value, where the trip count is known.
   */
  public Scev atScope(Scev scev, @Nullable Loop scope) {
    return new ExitValues(this, loop -> loop.contains(scope) ? null : tripCount(loop).backedges())
        .rewrite(scev);
  }

  /** The expression in one iteration of a loop, counted from 0. */
  public Scev atIteration(Scev scev, Loop loop, Scev iteration) {
    return new ExitValues(this, other -> other == loop ? iteration : null).rewrite(scev);
  }
}
