package dev.assay.transform.loop;

import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.Polynomial;
import dev.assay.analysis.scev.Prover;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.cost.Cost;
import dev.assay.cost.CostKind;
import dev.assay.cost.CostModel;
import dev.assay.cost.Decision;
import dev.assay.cost.Estimate;
import dev.assay.cost.Legalization;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import dev.assay.transform.loop.expand.Expander;
import dev.assay.transform.loop.expand.PoisonCover;
import dev.assay.transform.loop.expand.Recipe;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives a counter the type that its values are extended to, so that the extensions go.
 *
 * <pre>
 * %i = phi i32 ..                  %i.wide = phi i64 ..
 * %x = sext i32 %i to i64    =&gt;    %i = trunc nsw i64 %i.wide to i32    ; if still used
 * </pre>
 */
final class CounterWidening {
  static final Tunable<Boolean> ENABLED =
      Tunable.ofFlag(
          "indvars-widen-indvars", true, "Whether indvars widens counters that are extended.");

  /** A narrow use needs a move now and then, and keeps its other operands narrow too. */
  private static final Cost BOTH_WIDTHS = Cost.of(0.25);

  private static final int MAX_FOLLOWERS = 64;
  private static final int MAX_DEPTH = 4;

  private final Loop loop;
  private final ScalarEvolution evolution;
  private final PassContext context;
  private final CostModel model;

  /** Invariants that either extension serves, as proved before any edit. */
  private final Set<Value> nonNegative = new HashSet<>();

  CounterWidening(Loop loop, ScalarEvolution evolution, PassContext context, CostModel model) {
    this.loop = loop;
    this.evolution = evolution;
    this.context = context;
    this.model = model;
  }

  /**
   * The extensions in some blocks that are recurrences in their own type, which a register holds.
   */
  private List<Cast> extensions(List<BasicBlock> blocks) {
    List<Cast> extensions = new ArrayList<>();
    for (BasicBlock block : blocks) {
      for (Instruction instruction : block) {
        if (instruction instanceof Cast cast
            && (cast.op() == CastOp.SEXT || cast.op() == CastOp.ZEXT)
            && cast.type() instanceof IntType(int bits)
            && bits <= model.registerBits()
            && model.legalize(cast.type()).action() == Legalization.Action.LEGAL
            && mayFollowCounter(cast.value(), 0)
            && evolution.of(cast) instanceof Scev.AddRec recurrence
            && recurrence.isAffine()) {
          extensions.add(cast);
        }
      }
    }
    return extensions;
  }

  /** Spares the analysis the many extensions of what was loaded or computed otherwise. */
  private static boolean mayFollowCounter(Value value, int depth) {
    return switch (value) {
      case Cast cast -> depth > MAX_DEPTH || mayFollowCounter(cast.value(), depth + 1);
      case IntBinary binary ->
          depth > MAX_DEPTH
              || mayFollowCounter(binary.left(), depth + 1)
              || mayFollowCounter(binary.right(), depth + 1);
      default -> value instanceof Phi || value instanceof GetElementPtr;
    };
  }

  /**
   * A counter that is extended, and that does not wrap as a signed or else as an unsigned number.
   */
  private record Candidate(
      HeaderPhi counter, IntBinary next, List<Cast> extensions, IntType wide, boolean signed) {}

  void widenCounters() {
    Lists.filter(candidates(), it -> pays(it.counter(), it.next(), it.extensions(), it.wide()))
        .forEach(it -> widen(it.counter().phi(), it.next(), it.wide(), it.signed()));
  }

  /**
   * Leaves the counters narrow, but with flags that say that they do not wrap. The proof may rest
   * on an exit test that unrolling removes, and {@code loop-reduce} needs it after that.
   */
  void markCounters() {
    for (Candidate candidate : candidates()) {
      int noWrap = candidate.signed() ? Flags.NSW : Flags.NUW;
      if (!candidate.next().hasFlag(noWrap)) {
        candidate.next().setFlags(candidate.next().flags() | noWrap);
      }
    }
  }

  private List<Candidate> candidates() {
    Map<Value, List<Cast>> extensionsOf = new HashMap<>();
    for (Cast extension : extensions(loop.blocks())) {
      for (Value source : PoisonCover.sourcesOf(extension.value(), evolution.loops())) {
        if (source.type().equals(extension.value().type())) {
          extensionsOf.computeIfAbsent(source, _ -> new ArrayList<>()).add(extension);
        }
      }
    }
    if (extensionsOf.isEmpty()) {
      return List.of();
    }
    List<Candidate> candidates = new ArrayList<>();
    for (HeaderPhi counter : CounterMerging.of(loop, evolution)) {
      List<Cast> extensions = extensionsOf.get(counter.phi());
      if (extensions == null
          || !(counter.next() instanceof IntBinary next)
          || next.left() != counter.phi()
          || loop.defines(next.right())
          || !(next.op() == IntOp.ADD || next.op() == IntOp.SUB)) {
        continue;
      }
      Cast widest =
          Collections.max(
              extensions, Comparator.comparingInt(cast -> ((IntType) cast.type()).bits()));
      boolean prefersSigned = widest.op() == CastOp.SEXT || widest.hasFlag(Flags.NNEG);
      Stream.of(prefersSigned, !prefersSigned)
          .filter(signed -> neverWraps(next, signed))
          .findFirst()
          .ifPresent(
              signed ->
                  candidates.add(
                      new Candidate(counter, next, extensions, (IntType) widest.type(), signed)));
    }
    return candidates;
  }

  private boolean neverWraps(IntBinary next, boolean signed) {
    Prover prover = evolution.at(next.block());
    Polynomial left = prover.lift(evolution.of(next.left()), signed);
    Polynomial right = prover.lift(evolution.of(next.right()), signed);
    return next.hasFlag(signed ? Flags.NSW : Flags.NUW)
        || prover.fits(
            next.op() == IntOp.ADD ? left.plus(right) : left.minus(right),
            ((IntType) next.type()).bits(),
            signed);
  }

  /**
   * A tie is taken: an extension that the target does for nothing still hides the counter from
   * later passes.
   */
  private boolean pays(HeaderPhi counter, IntBinary next, List<Cast> extensions, Type wide) {
    Type narrow = counter.phi().type();
    BlockShares shares = new BlockShares(loop, evolution.loops());
    Estimate saved = model.arithmetic(Opcode.ADD, narrow, Expander.COST_KIND);
    for (Cast extension : extensions) {
      saved =
          saved.plus(
              model
                  .cast(extension.opcode(), narrow, extension.type(), Expander.COST_KIND)
                  .times(shares.of(extension.block())));
    }
    Set<Value> invariants = new LinkedHashSet<>(List.of(counter.start(), next.right()));
    boolean neededNarrow = hasNarrowUse(counter.phi(), invariants);
    invariants.removeIf(Constant.class::isInstance);
    invariants.stream()
        .filter(
            value ->
                evolution.atEntry(loop).proves(IntPredicate.SGE, value, Constants.zero(narrow)))
        .forEach(nonNegative::add);
    Estimate price =
        model
            .arithmetic(Opcode.ADD, wide, Expander.COST_KIND)
            .plus(
                model
                    .cast(Opcode.SEXT, narrow, wide, Expander.COST_KIND)
                    .times(invariants.size() / LoopCosts.cautiousIterations(loop, evolution))
                    .labelled("set-up"));
    if (neededNarrow) {
      price =
          price
              .plus(model.cast(Opcode.TRUNC, wide, narrow, Expander.COST_KIND))
              .plus(Estimate.of("values in both widths", BOTH_WIDTHS));
    }
    return context.decide(
        Decision.byBudget(
            "widen " + Labels.of(counter.phi()) + " to " + wide,
            counter.phi(),
            price,
            saved,
            saved.total()));
  }

  /**
   * Whether a use in the loop needs a counter, or what is linear in it, in its own type. The
   * invariants that it is compared with are added to {@code extended}.
   */
  private boolean hasNarrowUse(Phi counter, Set<Value> extended) {
    Set<Instruction> linear = new HashSet<>(List.of(counter));
    Deque<Instruction> work = new ArrayDeque<>(linear);
    boolean found = false;
    while (!work.isEmpty() && linear.size() < MAX_FOLLOWERS) {
      Instruction value = work.pop();
      for (Instruction user : value.users()) {
        if (!loop.defines(user) || user.opcode() == Opcode.SEXT || user.opcode() == Opcode.ZEXT) {
          continue;
        }
        if (user instanceof IntCompare
            && !loop.defines(user.operand(user.operand(0) == value ? 1 : 0))) {
          extended.add(user.operand(user.operand(0) == value ? 1 : 0));
        } else if (!(user instanceof IntBinary || user instanceof Phi)
            || !(evolution.of(user) instanceof Scev.AddRec)) {
          found = true;
        } else if (linear.add(user)) {
          work.push(user);
        }
      }
    }
    return found;
  }

  private void widen(Phi phi, IntBinary next, IntType type, boolean signed) {
    int noWrap = signed ? Flags.NSW : Flags.NUW;
    Phi wide =
        Builder.before(phi).named(phi.name().isEmpty() ? "" : phi.name() + ".wide").phi(type);
    Value step = extended(next.right(), type, signed);
    IntBinary wideNext =
        Builder.before(next)
            .named(next.name().isEmpty() ? "" : next.name() + ".wide")
            .binary(next.op(), wide, step, noWrap);
    for (BasicBlock from : phi.incomingBlocks()) {
      wide.addIncoming(
          loop.contains(from) ? wideNext : extended(phi.valueFrom(from), type, signed), from);
    }
    narrowTo(next, wideNext, signed);
    narrowTo(phi, wide, signed);
  }

  /**
   * Replaces a narrow value by the low bits of a wide one, which compares with invariants use
   * whole.
   */
  private void narrowTo(Instruction narrow, Instruction wide, boolean signed) {
    for (Instruction user : List.copyOf(narrow.users())) {
      if (user instanceof IntCompare compare
          && loop.defines(compare)
          && (signed || !compare.predicate().isSigned())) {
        int side = compare.left() == narrow ? 0 : 1;
        Value other = compare.operand(1 - side);
        if (compare.operand(side) == narrow && !loop.defines(other)) {
          compare.setOperand(1 - side, extended(other, (IntType) wide.type(), signed));
          compare.setOperand(side, wide);
        }
      }
    }
    Cast low = Builder.after(wide).cast(CastOp.TRUNC, wide, narrow.type());
    low.setFlags(signed ? Flags.NSW : Flags.NUW);
    low.takeName(narrow);
    narrow.replaceAllUsesWith(low);
  }

  /** An invariant of the loop in the wide type. */
  private Value extended(Value value, IntType type, boolean signed) {
    if (value instanceof IntConstant constant) {
      return Constants.integer(constant.value().extend(type.bits(), signed));
    }
    Recipe extension =
        new Recipe.Convert(
            signed && !isBetterZeroExtended(value, type) ? CastOp.SEXT : CastOp.ZEXT,
            new Recipe.Given(value),
            type);
    return new Expander(evolution, model, Expander.Mode.CANONICAL)
        .emit(extension, Objects.requireNonNull(loop.preheader()).terminator());
  }

  /** A value that indices are made from is sign-extended for those, and one wide copy is enough. */
  private boolean isBetterZeroExtended(Value value, IntType type) {
    Cost zero = model.cast(Opcode.ZEXT, value.type(), type, CostKind.THROUGHPUT).total();
    Cost sign = model.cast(Opcode.SEXT, value.type(), type, CostKind.THROUGHPUT).total();
    if (sign.isLessThan(zero)
        || !(value instanceof LocalValue local)
        || local.useCount() > MAX_FOLLOWERS
        || Lists.anyMatch(
            local.users(),
            user ->
                user.opcode() == Opcode.SEXT
                    || user.opcode() == Opcode.MUL
                    || (user instanceof IntBinary && loop.defines(user)))) {
      return false;
    }
    return nonNegative.contains(value);
  }

  /** Computes each extended index from a wide counter, if there is one and that fits the budget. */
  void replaceExtensions() {
    Expander expander = new Expander(evolution, model, Expander.Mode.CANONICAL);
    Cost budget = Cost.of(context.value(IndVars.BUDGET));
    for (Cast extension : extensions(loop.ownBlocks())) {
      PoisonCover cover = PoisonCover.replacing(extension, extension, evolution);
      Recipe recipe =
          expander.plan(evolution.of(extension), extension, cover, value -> !isReplaceable(value));
      boolean wideThroughout =
          !recipe.contains(
              part ->
                  part instanceof Recipe.Counter
                      || part.isPinned()
                      || (part instanceof Recipe.Convert convert
                          && convert.operand() instanceof Recipe.Given(Phi phi)
                          && phi.block() == loop.header()));
      if (wideThroughout
          && (recipe instanceof Recipe.Given
              || context.decide(
                  Decision.byBudget(
                      "compute " + Labels.of(extension) + " from a wide counter",
                      extension,
                      expander.price(recipe, extension, budget),
                      model.instruction(extension, Expander.COST_KIND),
                      budget)))) {
        extension.replaceAllUsesWith(expander.emit(recipe, extension));
      }
    }
  }

  private boolean isReplaceable(Value value) {
    return value instanceof Cast
        && loop.defines(value)
        && evolution.of(value) instanceof Scev.AddRec;
  }
}
