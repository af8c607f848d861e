package dev.assay.transform.vector;

import dev.assay.cost.Cost;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.LocalSet;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.LoopForest;
import dev.assay.transform.edit.DeadCode;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out which instructions a plan leaves dead. A packed scalar that is still needed is either
 * extracted or computed as before, whichever is cheaper.
 */
final class Survivors {
  private static final int MAX_KEPT_DEPTH = 3;

  /** How many instructions outside the packs may die for each in them. */
  private static final int MAX_DEAD_PER_MEMBER = 16;

  private final Lowering lowering;
  private final Prices prices;
  private final PackTree tree;
  private final Map<Instruction, Pack> homes = new HashMap<>();

  /** Each doomed instruction, with the pack that it dies for, if it is not the seed. */
  private final Map<Instruction, Optional<Pack>> dead = new LinkedHashMap<>();

  private final Map<Instruction, Recipe> extracts = new LinkedHashMap<>();
  private final Set<Instruction> addressParts = new HashSet<>();

  /**
   * @param replaced the seed's own instructions, which go whatever uses them
   * @param read the values that the plan's recipes use
   */
  Survivors(
      PackTree tree,
      Lowering lowering,
      Seed seed,
      Collection<Instruction> replaced,
      LocalSet read,
      Scope scope) {
    this.tree = tree;
    this.lowering = lowering;
    prices = scope.prices();
    replaced.forEach(instruction -> dead.put(instruction, Optional.empty()));
    for (Pack pack : lowering.lowered()) {
      for (Instruction member : pack.members()) {
        homes.putIfAbsent(member, pack);
        dead.putIfAbsent(member, Optional.of(pack));
      }
    }
    Map<Instruction, Integer> deadUses = doomOperands(read);
    Deque<Instruction> needed = new ArrayDeque<>();
    for (Instruction instruction : dead.keySet()) {
      if (read.contains(instruction)
          || deadUses.getOrDefault(instruction, 0) < instruction.useCount()) {
        needed.add(instruction);
      }
    }
    while (!needed.isEmpty()) {
      Instruction next = needed.removeFirst();
      if (!dead.containsKey(next) || extracts.containsKey(next) || replaced.contains(next)) {
        continue;
      }
      Recipe extract = extractOf(next);
      boolean isResult = seed.isUsedAsScalars() && tree.roots().contains(homes.get(next));
      if (extract != null
          && (next instanceof Phi
              || isResult
              || (!read.contains(next) && prefersExtract(next, extract)))) {
        extracts.put(next, extract);
      } else {
        dead.remove(next);
        needed.addAll(Lists.only(Instruction.class, next.operands()));
      }
    }
    extracts.replaceAll(
        (scalar, extract) -> {
          BasicBlock exit = read.contains(scalar) ? null : blockAfterLoop(scalar, scope.loops());
          return exit == null
              ? extract
              : Objects.requireNonNull(
                  lowering.extract(Objects.requireNonNull(homes.get(scalar)), scalar, exit));
        });
  }

  /**
   * The instructions that go, those that are extracted included, each with the pack it goes for.
   */
  Map<Instruction, Optional<Pack>> dead() {
    return dead;
  }

  Map<Instruction, Recipe> extracts() {
    return extracts;
  }

  /** Whether a dead instruction only served the address of a packed access. */
  boolean formsAddress(Instruction instruction) {
    return addressParts.contains(instruction);
  }

  Work priceOfExtract(Instruction scalar, Recipe extract) {
    return extract.action() instanceof Action.Extract(int lane)
        ? prices.extractFor(scalar, extract.input(0).vectorType(), lane)
        : prices.of(extract).plus(prices.of(extract.input(0)));
  }

  /** Adds what only doomed instructions use, such as extracts and addresses, each once. */
  private Map<Instruction, Integer> doomOperands(LocalSet read) {
    Map<Instruction, Integer> deadUses = new HashMap<>();
    int limit = MAX_DEAD_PER_MEMBER * dead.size() + Scope.MAX_LANES * MAX_DEAD_PER_MEMBER;
    Deque<Instruction> work = new ArrayDeque<>(dead.keySet());
    while (!work.isEmpty()) {
      Instruction user = work.removeFirst();
      for (Value operand : user.operands()) {
        if (operand instanceof Instruction used
            && deadUses.merge(used, 1, Integer::sum) == used.useCount()
            && !dead.containsKey(used)
            && !read.contains(used)
            && DeadCode.isRemovable(used)
            && dead.size() < limit) {
          dead.put(used, dead.getOrDefault(user, Optional.empty()));
          work.add(used);
          if (addressParts.contains(user)
              || (user instanceof MemoryAccess access && access.pointer() == used)) {
            addressParts.add(used);
          }
        }
      }
    }
    return deadUses;
  }

  /**
   * The one block that still uses a scalar, if that runs less often than the scalar's; else null.
   */
  private @Nullable BasicBlock blockAfterLoop(Instruction scalar, LoopForest loops) {
    if (loops.depth(scalar.block()) == 0 || scalar.useCount() > Scope.MAX_LANES) {
      return null;
    }
    List<Instruction> users = Lists.filter(scalar.users(), user -> !dead.containsKey(user));
    if (users.isEmpty()) {
      return null;
    }
    BasicBlock block = users.getFirst().block();
    return loops.dominators().isReachable(block)
            && loops.depth(block) < loops.depth(scalar.block())
            && Lists.allMatch(
                users,
                user ->
                    user.block().equals(block) && !(user instanceof Phi) && !user.isExceptionPad())
        ? block
        : null;
  }

  private @Nullable Recipe extractOf(Instruction scalar) {
    Pack home = homes.get(scalar);
    return home == null ? null : lowering.extract(home, scalar, home.block());
  }

  private boolean prefersExtract(Instruction scalar, Recipe extract) {
    return priceOfExtract(scalar, extract).total().isLessThan(costOfKeeping(scalar, MAX_KEPT_DEPTH))
        && !tree.uses(Tactic.KEEP_SCALARS);
  }

  private Cost costOfKeeping(Instruction scalar, int depth) {
    Cost cost = prices.of(scalar).total();
    for (Value operand : scalar.operands()) {
      if (operand instanceof Instruction used
          && dead.containsKey(used)
          && !extracts.containsKey(used)) {
        Recipe extract = extractOf(used);
        Cost kept = depth == 0 || used instanceof Phi ? Cost.MAX : costOfKeeping(used, depth - 1);
        cost =
            cost.plus(
                extract == null
                    ? kept
                    : Collections.min(List.of(kept, priceOfExtract(used, extract).total())));
      }
    }
    return cost;
  }
}
