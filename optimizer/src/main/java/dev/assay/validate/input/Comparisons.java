package dev.assay.validate.input;

import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.Switch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Listens to comparisons. It tells when a run has seen a new relation between the operands of one,
 * or come closer to making them equal, and keeps the operands so that a mutation can aim at them.
 */
public final class Comparisons {
  /**
   * The closest that one comparison came in a run.
   *
   * @param cellsRead how many values the run had read by then
   */
  public record Sighting(Instruction instruction, int slot, long left, long right, int cellsRead) {
    long distance() {
      return Math.abs(left - right);
    }
  }

  private static final int SLOTS = 2048;
  private static final int ALL_RELATIONS = 7;
  private static final int MAX_MATCHES = 12;
  private static final int MAX_TURNS = 2;

  /** A loop's later rounds say little that is new, and listening is not free. */
  private static final int MAX_HEARD = 2000;

  private final byte[] relations = new byte[SLOTS];
  private final byte[] closest = new byte[SLOTS];
  private final byte[] mostMatches = new byte[SLOTS];
  private final byte[] turns = new byte[SLOTS];
  private final byte[] matches = new byte[SLOTS];
  private final int[] places = new int[SLOTS];
  private final Map<Switch, Integer> casesSolved = new HashMap<>();
  private List<Sighting> sightings = new ArrayList<>();
  private List<Cell> cells = List.of();
  private int heard;
  private int salt;
  private boolean novel;

  /** Starts to listen to a trial in this world. */
  public void begin(World world) {
    salt = 0;
    for (Sighting sighting : sightings) {
      places[sighting.slot()] = 0;
      matches[sighting.slot()] = 0;
    }
    sightings = new ArrayList<>();
    cells = world.cells();
    heard = 0;
  }

  /** Goes on to the target's run, whose instructions may have the ids of the source's. */
  public void beginTarget() {
    salt = SLOTS / 2 + 1;
    heard = 0;
  }

  public void compared(Instruction instruction, long left, long right) {
    if (++heard > MAX_HEARD) {
      return;
    }
    int slot =
        (instruction.function().name().hashCode() * 31 + instruction.id() + salt) & (SLOTS - 1);
    int relation = left == right ? 1 : Long.compareUnsigned(left, right) < 0 ? 2 : 4;
    int closeness = Long.numberOfLeadingZeros(Math.abs(left - right)) / 2;
    novel |= (relations[slot] & relation) == 0 || (closeness > closest[slot] && closeness >= 24);
    relations[slot] |= (byte) relation;
    closest[slot] = (byte) Math.max(closest[slot], closeness);
    // A loop that compares a signature byte by byte gets further with each match, and the miss
    // after them is the one to mend.
    boolean afterMatches = matches[slot] > 0 && left != right;
    if (left == right
        && matches[slot] < MAX_MATCHES
        && !(instruction instanceof Switch)
        && (instruction instanceof CallSite || !(instruction.operand(1) instanceof Constant))
        && ++matches[slot] > mostMatches[slot]) {
      mostMatches[slot] = matches[slot];
      novel = true;
    }
    if (places[slot] == 0) {
      sightings.add(new Sighting(instruction, slot, left, right, cells.size()));
      places[slot] = sightings.size();
    } else if (afterMatches
        || Long.compareUnsigned(Math.abs(left - right), sightings.get(places[slot] - 1).distance())
            < 0) {
      sightings.set(places[slot] - 1, new Sighting(instruction, slot, left, right, cells.size()));
    }
  }

  /** Those of the last trial. The list does not change once the next has begun. */
  public List<Sighting> sightings() {
    return sightings;
  }

  /** Whether anything new was heard since this was last asked. */
  public boolean takeNovelty() {
    boolean was = novel;
    novel = false;
    return was;
  }

  /**
   * Whether it is still worth aiming straight at the comparison. Each time that it says so counts
   * against it.
   */
  boolean takeTurn(Sighting sighting) {
    int slot = sighting.slot();
    return (isOpen(sighting) || sighting.instruction() instanceof Switch)
        && turns[slot] < MAX_TURNS + 2 * mostMatches[slot]
        && ++turns[slot] > 0;
  }

  /** How many of a switch's cases, from the first on, have had an input made for them. */
  int casesSolved(Switch choice) {
    return casesSolved.getOrDefault(choice, 0);
  }

  /** Notes that so many have. Each stretch of a large switch gets turns of its own. */
  void solvedCases(Sighting sighting, Switch choice, int count) {
    if (count > casesSolved(choice) && count < choice.caseCount()) {
      turns[sighting.slot()] = 0;
    }
    casesSolved.put(choice, Math.max(count, casesSolved(choice)));
  }

  /** Whether the operands have yet to be seen below, equal to and above each other. */
  boolean isOpen(Sighting sighting) {
    return relations[sighting.slot()] != ALL_RELATIONS
        || (mostMatches[sighting.slot()] > 0 && sighting.distance() != 0);
  }
}
