package dev.assay.transform.vector;

import dev.assay.analysis.Effects;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Orders a plan's recipes among the instructions of one block. Nothing moves up: a recipe is due at
 * its last scalar, and whatever depends on one that is not placed yet, by value, through memory or
 * by control, waits for it. If something waits forever, the plan has a cycle.
 */
final class Schedule {
  /** Bounds the instructions passed and the pairs compared while something waits. */
  private static final int MAX_STEPS = 4096;

  private static final int STEPS_PER_MARK = 128;

  /** A recipe to emit, or else an instruction to move. */
  record Placement(@Nullable Recipe recipe, @Nullable Instruction moved, Instruction before) {}

  private static final class Unit {
    final @Nullable Recipe recipe;
    final @Nullable Instruction instruction;
    final List<Unit> waiters = new ArrayList<>();

    /** One more than the units that it waits for, until it is due. */
    int waits = 1;

    Unit(@Nullable Recipe recipe, @Nullable Instruction instruction) {
      this.recipe = recipe;
      this.instruction = instruction;
    }

    void waitFor(@Nullable Unit other) {
      if (other != null && other.waits > 0) {
        other.waiters.add(this);
        waits++;
      }
    }
  }

  /** An access, a trap or a call that has been passed, but whose unit is not placed. */
  private record Delayed(Instruction instruction, Effects effects, Unit unit) {}

  private final Map<Instruction, Recipe> replacements;
  private final Set<Instruction> dead;
  private final Scope scope;
  private final List<Placement> placements;
  private final Map<Recipe, Unit> units = new HashMap<>();
  private final Map<Instruction, Unit> waiting = new HashMap<>();
  private final Map<Instruction, List<Unit>> due = new HashMap<>();
  private final Map<Instruction, List<Unit>> takenOver = new HashMap<>();
  private final List<Delayed> delayed = new ArrayList<>();
  private int unplaced;
  private int steps;

  private Schedule(
      Map<Instruction, Recipe> replacements,
      Set<Instruction> dead,
      Scope scope,
      List<Placement> placements) {
    this.replacements = replacements;
    this.dead = dead;
    this.scope = scope;
    this.placements = placements;
  }

  /** The placements of the anchored recipes, in order within each block. Phis need none. */
  static Optional<List<Placement>> of(
      Collection<Recipe> recipes,
      Map<Instruction, Recipe> replacements,
      Set<Instruction> dead,
      Scope scope) {
    Map<BasicBlock, List<Recipe>> byBlock = new LinkedHashMap<>();
    for (Recipe recipe : recipes) {
      if (recipe.anchor() != null && !(recipe.anchor() instanceof Phi)) {
        byBlock.computeIfAbsent(recipe.block(), _ -> new ArrayList<>()).add(recipe);
      }
    }
    List<Placement> placements = new ArrayList<>();
    for (List<Recipe> inBlock : byBlock.values()) {
      if (!new Schedule(replacements, dead, scope, placements).place(inBlock)) {
        return Optional.empty();
      }
    }
    return Optional.of(placements);
  }

  /** Whether some loads or stores could be one, if nothing else changed. */
  static boolean canJoin(List<? extends MemoryAccess> accesses, Scope scope) {
    if (areUndisturbed(accesses, scope)) {
      return true;
    }
    BasicBlock block = accesses.getFirst().block();
    List<Recipe> inputs = new ArrayList<>();
    for (MemoryAccess access : accesses) {
      for (Value operand : access.operands()) {
        inputs.add(Recipe.existing(operand, block));
      }
    }
    Recipe joined =
        new Recipe(new Action.Forward(), Type.VOID, block, inputs)
            .at(Pack.last(accesses), accesses);
    Map<Instruction, Recipe> replaced = new HashMap<>();
    accesses.forEach(access -> replaced.put(access, joined));
    return of(List.of(joined), replaced, replaced.keySet(), scope).isPresent();
  }

  /** Whether nothing between some accesses could make a difference to them, wherever they point. */
  private static boolean areUndisturbed(List<? extends MemoryAccess> accesses, Scope scope) {
    boolean stores = accesses.getFirst() instanceof Store;
    Instruction cursor = Pack.last(accesses);
    for (int left = accesses.size(); left > 0; cursor = cursor.previous()) {
      scope.spend(1);
      Effects effects = Effects.of(Objects.requireNonNull(cursor));
      if (cursor instanceof MemoryAccess && accesses.contains(cursor)) {
        left--;
      } else if (effects.isObservable() || (stores && effects.reads())) {
        return false;
      }
      if (cursor.previous() == null) {
        break;
      }
    }
    return true;
  }

  private boolean place(List<Recipe> recipes) {
    TreeSet<Instruction> marks =
        new TreeSet<>((a, b) -> a.equals(b) ? 0 : a.comesBefore(b) ? -1 : 1);
    for (Recipe recipe : recipes) {
      Unit unit = new Unit(recipe, null);
      Instruction anchor = Objects.requireNonNull(recipe.anchor());
      units.put(recipe, unit);
      due.computeIfAbsent(anchor, _ -> new ArrayList<>()).add(unit);
      marks.add(anchor);
      for (Instruction member : recipe.members()) {
        if (hasOrder(Effects.of(member))) {
          takenOver.computeIfAbsent(member, _ -> new ArrayList<>()).add(unit);
          marks.add(member);
        }
      }
    }
    int limit = MAX_STEPS + STEPS_PER_MARK * marks.size();
    Instruction last = marks.last();
    for (Instruction cursor = marks.first(); cursor != null && steps++ < limit; ) {
      pass(cursor);
      scope.spend(1);
      if (cursor.equals(last)) {
        return unplaced == 0;
      }
      cursor = unplaced == 0 && delayed.isEmpty() ? marks.higher(cursor) : cursor.next();
    }
    return false;
  }

  private void pass(Instruction cursor) {
    Effects effects = Effects.of(cursor);
    takenOver.getOrDefault(cursor, List.of()).forEach(unit -> keepOrder(cursor, effects, unit));
    if (!dead.contains(cursor)) {
      Unit unit = new Unit(null, cursor);
      cursor.operands().forEach(operand -> unit.waitFor(giverOf(operand)));
      if (hasOrder(effects)) {
        keepOrder(cursor, effects, unit);
      }
      if (--unit.waits > 0) {
        waiting.put(cursor, unit);
        unplaced++;
      }
    }
    for (Unit unit : due.getOrDefault(cursor, List.of())) {
      waitForInputs(unit, Objects.requireNonNull(unit.recipe), new HashSet<>());
      unplaced++;
      release(unit, Objects.requireNonNull(cursor.next()));
    }
    if (due.containsKey(cursor)) {
      delayed.removeIf(entry -> entry.unit().waits == 0);
    } else if (!delayed.isEmpty() && delayed.getLast().unit().waits == 0) {
      delayed.removeLast();
    }
  }

  private void keepOrder(Instruction instruction, Effects effects, Unit unit) {
    steps += delayed.size() / Byte.SIZE;
    scope.spend(delayed.size() / 2);
    for (Delayed earlier : delayed) {
      if (!earlier.unit().equals(unit) && mustPrecede(earlier, instruction, effects)) {
        unit.waitFor(earlier.unit());
      }
    }
    delayed.add(new Delayed(instruction, effects, unit));
  }

  private static boolean hasOrder(Effects effects) {
    return !effects.isPure() || effects.mayTrap();
  }

  private boolean mustPrecede(Delayed earlier, Instruction later, Effects second) {
    Effects first = earlier.effects();
    return !first.alwaysContinues()
        || (first.isObservable() && !second.alwaysContinues())
        || ((first.pinned() || second.pinned())
            && !(earlier.instruction() instanceof MemoryAccess)
            && !(later instanceof MemoryAccess))
        || (first.ordered() && second.ordered())
        || ((first.writes() || second.writes())
            && scope.aliasing().mayConflict(earlier.instruction(), later));
  }

  private void waitForInputs(Unit unit, Recipe recipe, Set<Recipe> seen) {
    for (Recipe input : recipe.inputs()) {
      Value value = input.value();
      if (value != null) {
        unit.waitFor(giverOf(value));
      } else if (input.anchor() != null) {
        unit.waitFor(units.get(input));
      } else if (input.block().equals(recipe.block()) && seen.add(input)) {
        waitForInputs(unit, input, seen);
      }
    }
  }

  private @Nullable Unit giverOf(Value value) {
    if (!(value instanceof Instruction instruction)) {
      return null;
    }
    Recipe recipe = replacements.get(instruction);
    return recipe != null ? units.get(recipe) : waiting.get(instruction);
  }

  private void release(Unit first, Instruction before) {
    Deque<Unit> released = new ArrayDeque<>(List.of(first));
    while (!released.isEmpty()) {
      Unit unit = released.removeFirst();
      if (--unit.waits == 0) {
        unplaced--;
        placements.add(new Placement(unit.recipe, unit.instruction, before));
        released.addAll(unit.waiters);
      }
    }
  }
}
