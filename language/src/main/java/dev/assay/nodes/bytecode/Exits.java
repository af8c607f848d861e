package dev.assay.nodes.bytecode;

import dev.assay.runtime.Pointer;
import dev.assay.specialize.Block;
import dev.assay.specialize.Block.Move;
import dev.assay.specialize.Flow;
import dev.assay.specialize.Known;
import dev.assay.specialize.Specializer;
import dev.assay.specialize.Term;
import dev.assay.specialize.Variable;
import dev.assay.specialize.Virtual;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The code that leaves a generated method. Each exit spills just its own live slots, so that
 * HotSpot keeps no dead values. To be small, exits share the code for the slots that most have.
 */
public final class Exits {
  /** As a slot, for the value or exception that goes to the exit's sequel. */
  public static final int CARRIED = -1;

  /** A slot with its form. */
  public record Held(int slot, Term form) {}

  public final Spill spill = new Spill();

  /** Holds the number of the exit that was taken. */
  public final Variable number = Variable.lasting(int.class);

  private final Flow flow;
  private final List<Block> starts = new ArrayList<>();
  private final List<List<Held>> spilled = new ArrayList<>();

  public Exits(Flow flow) {
    this.flow = flow;
  }

  /** The block to go to. */
  public Block add(Exit exit, List<Held> slots) {
    spill.exits.add(exit);
    spilled.add(new ArrayList<>(slots));
    starts.add(flow.newRareBlock());
    return starts.getLast();
  }

  /** How many variables the exits spill, counted at each exit. */
  public int pressure() {
    return spilled.stream().flatMap(List::stream).mapToInt(held -> leaves(held.form())).sum();
  }

  private static int leaves(Term form) {
    return form instanceof Virtual whole
        ? whole.parts().stream().mapToInt(Exits::leaves).sum()
        : form instanceof Known ? 0 : 1;
  }

  /**
   * Gives the block in which all exits end, for the caller to finish.
   *
   * @param frame is set, as each exit begins, to what {@code source} gives
   */
  public Block generate(
      Specializer specializer, Variable frame, java.util.function.Function<Block, Term> source) {
    Map<Held, Integer> counts = new LinkedHashMap<>();
    spilled.forEach(slots -> slots.forEach(held -> counts.merge(held, 1, Integer::sum)));
    Map<Held, Integer> ranks = new HashMap<>();
    counts.keySet().stream()
        .sorted(Comparator.comparing(counts::get).reversed())
        .forEach(held -> ranks.put(held, ranks.size()));

    Block last = flow.newRareBlock();
    Map<List<Object>, Block> shared = new HashMap<>();
    for (int exit = 0; exit < starts.size(); exit++) {
      spilled.get(exit).sort(Comparator.comparing(ranks::get));
      Block rest = last;
      for (Held held : spilled.get(exit)) {
        Block next = rest;
        rest =
            shared.computeIfAbsent(List.of(held, next), _ -> spill(held, frame, next, specializer));
      }
      Block start = starts.get(exit);
      start.jump(
          rest, List.of(new Move(number, Known.ofInt(exit)), new Move(frame, source.apply(start))));
    }
    return last;
  }

  private Block spill(Held held, Term frame, Block next, Specializer specializer) {
    Block block = flow.newRareBlockBefore(next);
    Known slot = Known.ofInt(held.slot());
    if (held.slot() == CARRIED) {
      specializer.callDirectly(block, spill, "carry", held.form());
    } else if (held.form() instanceof Virtual box && box.type() == Long.class) {
      specializer.callDirectly(block, spill, "number", frame, slot, box.parts().getFirst());
    } else if (held.form() instanceof Virtual(Class<?> type, List<Term> parts)
        && type == Pointer.class
        && parts.getLast().equals(Known.NULL)) {
      specializer.callDirectly(block, spill, "pointer", frame, slot, parts.get(0), parts.get(1));
    } else {
      specializer.callDirectly(block, spill, "any", frame, slot, held.form());
    }
    block.jump(next, List.of());
    return block;
  }
}
