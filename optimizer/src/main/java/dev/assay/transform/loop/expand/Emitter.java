package dev.assay.transform.loop.expand;

import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the instructions of recipes, each as far out of its loops as its operands allow. */
final class Emitter {
  private final LoopForest loops;
  private final Map<Recipe, List<Instruction>> emitted = new HashMap<>();
  private final Map<Recipe.Counter, Instruction> incrementPlaces = new HashMap<>();

  Emitter(LoopForest loops) {
    this.loops = loops;
  }

  /** The end of the outermost preheader that is reached by leaving loops that pass a test. */
  static Instruction outermost(Instruction place, LoopForest loops, Predicate<Loop> canLeave) {
    Instruction outermost = place;
    for (Loop loop = loops.loopOf(place.block());
        loop != null && canLeave.test(loop);
        loop = loop.parent()) {
      BasicBlock preheader = loop.preheader();
      outermost = preheader == null ? outermost : preheader.terminator();
    }
    return outermost;
  }

  void incrementBefore(Recipe.Counter counter, Instruction place) {
    incrementPlaces.put(counter, place);
  }

  /** The value of a recipe if it needs no new code at a place, or null. */
  @Nullable Value available(Recipe recipe, Instruction place) {
    if (recipe instanceof Recipe.Given(Value value)) {
      return value;
    }
    List<Instruction> copies = emitted.getOrDefault(recipe, List.of());
    for (int i = copies.size() - 1; i >= 0; i--) {
      Instruction copy = copies.get(i);
      if (copy.isAttached() && (copy instanceof Phi || loops.dominators().dominates(copy, place))) {
        return copy;
      }
    }
    return null;
  }

  Value emit(Recipe recipe, Instruction place) {
    Value known = available(recipe, place);
    if (known != null) {
      return known;
    }
    if (recipe instanceof Recipe.Counter counter) {
      return counter(counter);
    }
    if (recipe instanceof Recipe.Incremented(Recipe.Counter counter)) {
      Value phi = emit(counter, place);
      Value next = available(recipe, place);
      return next != null ? next : increment(counter, phi, place);
    }
    List<Value> inputs = Lists.map(recipe.inputs(), input -> emit(input, place));
    Builder builder = Builder.before(recipe.isPinned() ? place : hoisted(inputs, place));
    return remember(
        recipe,
        switch (recipe) {
          case Recipe.Binary binary ->
              builder.binary(binary.op(), inputs.getFirst(), inputs.getLast());
          case Recipe.Offset _ -> builder.offset(inputs.getFirst(), inputs.getLast(), Flags.NONE);
          case Recipe.Convert convert ->
              builder.cast(convert.op(), inputs.getFirst(), convert.type());
          case Recipe.Choice choice ->
              builder.call(
                  choice.intrinsic(), List.of(choice.type()), inputs.getFirst(), inputs.getLast());
          case Recipe.Frozen _ -> builder.freeze(inputs.getFirst());
          case Recipe.Given _, Recipe.Counter _, Recipe.Incremented _ ->
              throw new AssertionError(recipe);
        });
  }

  private Instruction hoisted(List<Value> inputs, Instruction place) {
    return outermost(place, loops, loop -> Lists.noneMatch(inputs, loop::defines));
  }

  private Phi counter(Recipe.Counter counter) {
    Loop loop = counter.loop();
    BasicBlock preheader = Objects.requireNonNull(loop.preheader());
    BasicBlock latch = Objects.requireNonNull(loop.latch());
    Value start = emit(counter.start(), preheader.terminator());
    emit(counter.step(), preheader.terminator());
    Phi phi = Builder.before(loop.header().first()).named("iv").phi(counter.type());
    remember(counter, phi);
    Instruction next =
        increment(counter, phi, incrementPlaces.getOrDefault(counter, latch.terminator()));
    for (BasicBlock predecessor : loop.header().predecessors()) {
      phi.addIncoming(predecessor == preheader ? start : next, predecessor);
    }
    return phi;
  }

  private Instruction increment(Recipe.Counter counter, Value phi, Instruction place) {
    Value step = emit(counter.step(), place);
    Builder builder = Builder.before(place).named("iv.next");
    return remember(
        new Recipe.Incremented(counter),
        counter.type() instanceof PointerType
            ? builder.offset(phi, step, Flags.NONE)
            : builder.binary(counter.subtracts() ? IntOp.SUB : IntOp.ADD, phi, step));
  }

  private Instruction remember(Recipe recipe, Instruction instruction) {
    emitted.computeIfAbsent(recipe, _ -> new ArrayList<>()).add(instruction);
    return instruction;
  }
}
