package dev.assay.transform.loop.expand;

import dev.assay.analysis.Definedness;
import dev.assay.analysis.Effects;
import dev.assay.analysis.scev.HeaderPhi;
import dev.assay.analysis.scev.Prover;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.Cast;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntType;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says which values may go into the replacement of another without making the program more
 * poisonous.
 *
 * <p>An instruction equals its expression only while it is not poison, and an expression may name a
 * value that the original did not always depend on, as {@code a + 0 * b} does. A value is harmless
 * if its poison would have reached the original too, or would have been undefined behaviour by the
 * time of the use.
 */
public final class PoisonCover implements Predicate<Value> {
  private static final int MAX_UNDEF_SOURCES = 64;

  private static final int MAX_VALUES = 64;
  private static final int MAX_DEPTH = 8;
  private static final int MAX_LOOKAHEAD = 32;

  private final ScalarEvolution evolution;
  private final Set<Value> excused;
  private final Instruction place;
  private final Map<Value, Boolean> answers = new HashMap<>();

  private PoisonCover(ScalarEvolution evolution, Set<Value> excused, Instruction place) {
    this.evolution = evolution;
    this.excused = excused;
    this.place = place;
  }

  /** For code that stands for {@code original} just before {@code place}. */
  public static PoisonCover replacing(
      Value original, Instruction place, ScalarEvolution evolution) {
    return new PoisonCover(evolution, sourcesOf(original, evolution.loops()), place);
  }

  /** For code that may be poison when a leaf of its expression is, and only then. */
  public static PoisonCover ofLeaves(Scev scev, Instruction place, ScalarEvolution evolution) {
    return new PoisonCover(evolution, new HashSet<>(scev.leaves()), place);
  }

  /** The value, and those whose poison is sure to reach it, nearest first. */
  public static Set<Value> sourcesOf(Value value, LoopForest loops) {
    Set<Value> sources = new LinkedHashSet<>();
    Deque<Value> work = new ArrayDeque<>(List.of(value));
    while (!work.isEmpty() && sources.size() < MAX_VALUES) {
      Value next = work.removeFirst();
      if (sources.add(next)
          && next instanceof Instruction instruction
          && instruction.operandCount() <= MAX_VALUES) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          if (carriesPoison(instruction.operandUse(i), loops)) {
            work.add(instruction.operand(i));
          }
        }
      }
    }
    return sources;
  }

  /** A counter that starts as poison stays poison. */
  private static boolean carriesPoison(Use use, LoopForest loops) {
    if (!(use.user() instanceof Phi phi)) {
      return Definedness.propagatesPoison(use);
    }
    Loop loop = loops.loopHeadedBy(phi.block());
    HeaderPhi cycle = loop == null ? null : HeaderPhi.of(phi, loop);
    return cycle == null
        ? phi.incomingCount() == 1
        : use.value().equals(cycle.start()) && flowsInto(phi, cycle.next(), 0);
  }

  private static boolean flowsInto(Phi phi, Value value, int depth) {
    if (value != phi
        && depth < MAX_DEPTH
        && value instanceof Instruction step
        && !(step instanceof Phi)) {
      for (int i = 0; i < step.operandCount(); i++) {
        if (Definedness.propagatesPoison(step.operandUse(i))
            && flowsInto(phi, step.operand(i), depth + 1)) {
          return true;
        }
      }
    }
    return value == phi;
  }

  @Override
  public boolean test(Value value) {
    return answers.computeIfAbsent(value, _ -> isHarmless(value, place, new HashSet<>()));
  }

  /**
   * The values that some recipes read more than once although each read may differ, as with {@code
   * undef}. That poison in one would be undefined does not help: a comparison with undef can have
   * one result.
   */
  public Set<Value> unstableIn(List<Recipe> recipes) {
    Map<Value, Integer> reads = new HashMap<>();
    recipes.forEach(recipe -> countReads(recipe, 1, reads));
    Set<Value> unstable = new HashSet<>();
    reads.forEach(
        (value, count) -> {
          if (count > 1 && mayBeUndef(value, new HashSet<>())) {
            unstable.add(value);
          }
        });
    return unstable;
  }

  /**
   * The values that some recipes must not reuse, because they are made from a possible {@code
   * undef} that the recipes also read by another way. Freezing cannot make {@code x} and {@code x +
   * 1} agree.
   */
  public Set<Value> entangledIn(List<Recipe> recipes) {
    Map<Value, List<Value>> readers = new HashMap<>();
    for (Value value : Recipe.valuesIn(recipes)) {
      if (value instanceof LocalValue) {
        for (Value leaf : evolution.of(value).leaves()) {
          readers.computeIfAbsent(leaf, _ -> new ArrayList<>()).add(value);
        }
      }
    }
    Set<Value> entangled = new HashSet<>();
    readers.forEach(
        (leaf, values) -> {
          if (values.size() > 1 && mayBeUndef(leaf, new HashSet<>())) {
            values.removeIf(value -> !mayBeUndef(value, new HashSet<>()));
            values.stream()
                .filter(value -> values.size() > 1 && !value.equals(leaf))
                .forEach(entangled::add);
          }
        });
    return entangled;
  }

  /**
   * Whether comparing a counter that exists with a limit gives one answer wherever the original
   * did. The counter cannot be frozen, so a possible {@code undef} in it must be one that the
   * original tested too, and that the limit does not read again.
   */
  public boolean allowsComparing(Value counter, Scev limit) {
    return !mayBeUndef(counter, new HashSet<>())
        || (excused.contains(counter)
            && evolution.of(counter).leaves().stream()
                .noneMatch(
                    leaf -> limit.leaves().contains(leaf) && mayBeUndef(leaf, new HashSet<>())));
  }

  /** Arithmetic only passes undef on, so a counter is as stable as what enters its cycle. */
  private static boolean mayBeUndef(Value value, Set<Value> seen) {
    if (Definedness.isNeverUndef(value) || !seen.add(value)) {
      return false;
    }
    boolean passesOn =
        value instanceof Phi
            || value instanceof IntBinary
            || value instanceof Cast
            || value instanceof GetElementPtr
            || value instanceof Select
            || value instanceof IntCompare;
    return !passesOn
        || seen.size() > MAX_UNDEF_SOURCES
        || Lists.anyMatch(((Instruction) value).operands(), operand -> mayBeUndef(operand, seen));
  }

  private static void countReads(Recipe recipe, int times, Map<Value, Integer> reads) {
    switch (recipe) {
      case Recipe.Given(Value value) -> reads.merge(value, times, Integer::sum);
      // A freeze reads once, and need not see what a read beside it does.
      case Recipe.Frozen(Recipe operand) -> countReads(operand, 1, reads);
      case Recipe.Counter counter -> {
        countReads(counter.start(), times, reads);
        countReads(counter.step(), 2, reads);
      }
      default -> recipe.inputs().forEach(input -> countReads(input, times, reads));
    }
  }

  /**
   * Every value in {@code assumed} has to turn out harmless, so one that is met again can be
   * skipped.
   */
  private boolean isHarmless(Value value, Instruction point, Set<Value> assumed) {
    if (excused.contains(value) || Definedness.isNeverPoison(value) || trapsBy(value, point)) {
      return true;
    }
    if (!(value instanceof Instruction instruction) || assumed.size() >= MAX_VALUES) {
      return false;
    }
    if (!assumed.add(value)) {
      return true;
    }
    if (instruction instanceof Phi phi) {
      return phi.incomingCount() <= 2
          && IntStream.range(0, phi.incomingCount())
              .allMatch(
                  i -> {
                    Value incoming = phi.incomingValue(i);
                    // What is known of a value in this iteration says nothing of it in the one
                    // before.
                    return evolution.loops().dominators().dominates(incoming, phi.block().first())
                        ? isHarmless(incoming, point, assumed)
                        : new PoisonCover(evolution, excusedBefore(phi), place)
                            .isHarmless(incoming, phi.incomingBlock(i).terminator(), assumed);
                  });
    }
    return (!Definedness.canCreatePoison(instruction) || cannotWrap(instruction))
        && Lists.allMatch(instruction.operands(), operand -> isHarmless(operand, point, assumed));
  }

  private Set<Value> excusedBefore(Phi phi) {
    return excused.stream()
        .filter(value -> evolution.loops().dominators().dominates(value, phi.block().first()))
        .collect(Collectors.toSet());
  }

  private boolean cannotWrap(Instruction instruction) {
    if (!(instruction instanceof IntBinary sum)
        || sum.op() != IntOp.ADD
        || !evolution.isAnalyzable(sum.type())) {
      return false;
    }
    Prover prover = evolution.at(sum.block());
    return Stream.of(true, false)
        .filter(signed -> sum.hasFlag(signed ? Flags.NSW : Flags.NUW))
        .allMatch(
            signed ->
                prover.fits(
                    prover
                        .lift(evolution.of(sum.left()), signed)
                        .plus(prover.lift(evolution.of(sum.right()), signed)),
                    ((IntType) sum.type()).bits(),
                    signed));
  }

  /** Whether poison in the value is undefined behaviour in every run that gets to {@code point}. */
  private boolean trapsBy(Value value, Instruction point) {
    if (!(value instanceof LocalValue start)) {
      return false;
    }
    Set<LocalValue> seen = new HashSet<>();
    Deque<LocalValue> work = new ArrayDeque<>(List.of(start));
    while (!work.isEmpty() && seen.size() < MAX_VALUES) {
      LocalValue poisoned = work.removeFirst();
      if (!seen.add(poisoned) || poisoned.useCount() > MAX_VALUES) {
        continue;
      }
      for (Use use : poisoned.uses()) {
        if (Definedness.trapsOnPoison(use) && runsWith(use.user(), point)) {
          return true;
        }
        if (use.user().operandCount() <= MAX_VALUES && carriesPoison(use, evolution.loops())) {
          work.add(use.user());
        }
      }
    }
    return false;
  }

  private boolean runsWith(Instruction user, Instruction point) {
    if (user.block() != point.block()) {
      return evolution.loops().dominators().dominates(user.block(), point.block());
    }
    Instruction next = point;
    for (int i = 0;
        i < MAX_LOOKAHEAD && next != null && next != user && Effects.of(next).alwaysContinues();
        i++) {
      next = next.next();
    }
    return next == user || user.comesBefore(point);
  }
}
