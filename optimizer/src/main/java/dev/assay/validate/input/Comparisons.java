package dev.assay.validate.input;

import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.PointerType;
import dev.assay.ir.Switch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
  private static final int MAX_MEETINGS = 32;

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
  private final Set<Instruction> equated = new HashSet<>();
  private Map<Instruction, Meeting> meetings = Map.of();
  private @Nullable World world;
  private List<Cell> cells = List.of();
  private int heard;
  private int salt;
  private boolean novel;

  /** Starts to listen to a trial in this world. */
  public void begin(World next) {
    salt = 0;
    world = next;
    meetings = Map.of();
    for (Sighting sighting : sightings) {
      places[sighting.slot()] = 0;
      matches[sighting.slot()] = 0;
    }
    sightings = new ArrayList<>();
    cells = next.cells();
    heard = 0;
  }

  /** Goes on to the target's run, whose instructions may have the ids of the source's. */
  public void beginTarget() {
    salt = SLOTS / 2 + 1;
    heard = 0;
  }

  public void compared(Instruction instruction, long left, long right) {
    if (instruction instanceof IntBinary
        || (instruction instanceof IntCompare compare
            && compare.left().type() instanceof PointerType)) {
      meet(instruction, left, right);
      return;
    }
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

  private void meet(Instruction instruction, long left, long right) {
    if (salt != 0
        || world == null
        || world.objectAt(left) == null
        || world.objectAt(right) == null) {
      return;
    }
    Meeting known = meetings.get(instruction);
    if (known != null) {
      known.again(left, right);
    } else if (meetings.size() < MAX_MEETINGS) {
      meetings = meetings.isEmpty() ? new LinkedHashMap<>() : meetings;
      meetings.put(instruction, new Meeting(instruction, left, right));
    }
  }

  /** The addresses in input objects that the source related in the last trial. */
  public Collection<Meeting> meetings() {
    return meetings.values();
  }

  /** Whether this is the first time that the addresses of a comparison are to be made equal. */
  boolean takeTurn(Meeting meeting) {
    return meeting.left() != meeting.right()
        && meeting.instruction() instanceof IntCompare compare
        && compare.predicate().isEquality()
        && equated.add(compare);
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
