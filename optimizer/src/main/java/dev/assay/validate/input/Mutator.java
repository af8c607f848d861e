package dev.assay.validate.input;

import dev.assay.arith.NarrowInt;
import dev.assay.arith.WideInt;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Switch;
import dev.assay.validate.input.Cell.Role;
import dev.assay.validate.input.Comparisons.Sighting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a new input from one that did something of interest. */
public final class Mutator {
  private static final int MAX_CASES = 48;

  /**
   * An input that is aimed at a comparison.
   *
   * @param block if there is one, the input is of no use once another has reached it
   */
  public record Solution(Input input, @Nullable BasicBlock block) {}

  private final SplittableRandom random;
  private final Comparisons comparisons;

  public Mutator(SplittableRandom random, Comparisons comparisons) {
    this.random = random;
    this.comparisons = comparisons;
  }

  /**
   * The comparisons that pass {@code guardsNewCode} are the first to be turned the other way. If
   * the parent's run {@code failed}, the values that it read last are the likely cause.
   */
  public Input mutate(
      World parent,
      List<Sighting> sightings,
      Predicate<Instruction> guardsNewCode,
      boolean failed) {
    List<Cell> cells = parent.cells();
    Input input = parent.input();
    if (cells.isEmpty()) {
      return Input.random(random);
    }
    if (random.nextInt(failed ? 4 : 10) == 0) {
      int kept =
          random.nextBoolean()
              ? random.nextInt(cells.size())
              : Math.max(0, cells.size() - 1 - random.nextInt(8));
      return input
          .pinning(cells.subList(0, kept))
          .redrawn(
              random.nextLong(),
              failed && random.nextBoolean() ? Style.TAME : Style.random(random));
    }
    Map<Long, Datum> changes = new HashMap<>();
    for (int count = random.nextInt(3) > 0 ? 1 : random.nextInt(2, 5); count > 0; count--) {
      if (!sightings.isEmpty() && random.nextInt(failed ? 4 : 2) == 0) {
        aim(pick(sightings, guardsNewCode), cells, changes);
      } else {
        Cell cell =
            cells.get(
                failed && random.nextBoolean()
                    ? justBefore(cells.size())
                    : random.nextBoolean()
                        ? random.nextInt(Math.min(cells.size(), 12))
                        : random.nextInt(cells.size()));
        changes.put(cell.key(), vary(cell, parent, failed));
      }
    }
    return input.withValues(changes);
  }

  /**
   * For each comparison that has yet to go all ways, the inputs that put one operand where the
   * other was found. The last are the deepest.
   */
  public List<Solution> solve(World parent, List<Sighting> sightings) {
    List<Solution> inputs = new ArrayList<>();
    for (Sighting sighting : sightings) {
      if (sighting.cellsRead() == 0 || !comparisons.takeTurn(sighting)) {
        continue;
      }
      Instruction instruction = sighting.instruction();
      if (instruction instanceof Switch choice) {
        solveCases(parent, sighting, choice, inputs);
        continue;
      }
      boolean equality =
          instruction instanceof CallSite
              || (instruction instanceof IntCompare compare && compare.predicate().isEquality());
      for (int side = 0; side < 2; side++) {
        long have = side == 0 ? sighting.left() : sighting.right();
        long want = side == 0 ? sighting.right() : sighting.left();
        for (int step = equality ? 0 : -1;
            step <= (equality && have != want ? 0 : 1)
                && !(instruction.operand(side) instanceof Constant);
            step++) {
          solve(parent, sighting, side, have, want + step)
              .ifPresent(input -> inputs.add(new Solution(input, null)));
        }
      }
    }
    return inputs;
  }

  /** For each new test of two addresses for equality, the inputs that move one onto the other. */
  public List<Solution> equate(World parent) {
    List<Solution> inputs = new ArrayList<>();
    for (Meeting meeting : comparisons.meetings()) {
      if (comparisons.takeTurn(meeting)) {
        move(parent, meeting.left(), meeting.right(), inputs);
        move(parent, meeting.right(), meeting.left(), inputs);
      }
    }
    return inputs;
  }

  private static void move(World parent, long from, long to, List<Solution> inputs) {
    Cell cell = parent.pointerTo(from);
    InputObject here = parent.objectAt(from);
    InputObject there = parent.objectAt(to);
    if (cell != null && here != null && there != null && cell.value() instanceof Datum.Into into) {
      long beyondCell = from - here.anchor() - into.offset();
      Datum moved = new Datum.Into(there.key(), to - there.anchor() - beyondCell);
      inputs.add(new Solution(parent.input().with(cell.key(), moved), null));
    }
  }

  private void solveCases(World parent, Sighting sighting, Switch choice, List<Solution> inputs) {
    int solved = comparisons.casesSolved(choice);
    int first =
        solved < choice.caseCount()
            ? solved
            : random.nextInt(Math.max(1, choice.caseCount() - MAX_CASES + 1));
    int end = Math.min(choice.caseCount(), first + MAX_CASES);
    int before = inputs.size();
    for (int i = first; i < end; i++) {
      BasicBlock block = choice.caseTarget(i);
      boolean onceIsEnough = choice.caseCount() > MAX_CASES && block.predecessorCount() == 1;
      solve(parent, sighting, 0, sighting.left(), choice.caseValue(i).value().low())
          .ifPresent(input -> inputs.add(new Solution(input, onceIsEnough ? block : null)));
    }
    if (inputs.size() > before) {
      comparisons.solvedCases(sighting, choice, end);
    }
  }

  private Optional<Input> solve(World parent, Sighting sighting, int side, long have, long want) {
    List<Cell> cells = parent.cells();
    int known = Math.min(sighting.cellsRead(), cells.size());
    Map<Long, Datum> changes = new HashMap<>();
    if (have != want
        && (replace(
                cells,
                known,
                Inversion.of(sighting.instruction().operand(side), have, want),
                changes,
                true)
            || replaceBytes(cells, known, have, want, changes))) {
      return Optional.of(parent.input().withValues(changes));
    }
    return Optional.empty();
  }

  private Datum vary(Cell cell, World world, boolean tame) {
    if (cell.role() == Role.CONDUCT) {
      return Datum.of(Byte.SIZE, cell.number() ^ (1L << random.nextInt(6)));
    }
    if (cell.value() instanceof Datum.Bits(WideInt bits) && random.nextInt(3) == 0) {
      return new Datum.Bits(
          random.nextBoolean()
              ? bits.add(random.nextInt(-4, 5))
              : bits.xor(WideInt.oneBit(bits.width(), random.nextInt(bits.width()))));
    }
    if (cell.value() instanceof Datum.Into(long object, long offset)
        && object != cell.key()
        && random.nextBoolean()) {
      return new Datum.Into(object, offset + (random.nextLong(-2, 3) << random.nextInt(4)));
    }
    Numbers numbers = tame && random.nextBoolean() ? Numbers.SMALL : Numbers.random(random);
    return world.invent(
        cell.key(),
        cell.demand(),
        new Style(numbers, tame ? 0 : 24, tame ? 100 : 224, 0, false, false, false),
        random);
  }

  private Sighting pick(List<Sighting> sightings, Predicate<Instruction> guardsNewCode) {
    List<Sighting> guards =
        random.nextInt(5) == 0
            ? List.of()
            : sightings.stream()
                .filter(sighting -> guardsNewCode.test(sighting.instruction()))
                .toList();
    if (!guards.isEmpty()) {
      // What the guard tests may have been decided just before, in a callee.
      Sighting guard = guards.get(random.nextInt(guards.size()));
      return random.nextInt(3) > 0
          ? guard
          : sightings.get(justBefore(sightings.indexOf(guard) + 1));
    }
    Sighting best = sightings.get(random.nextInt(sightings.size()));
    for (int tries = 4; tries > 0 && !comparisons.isOpen(best); tries--) {
      best = sightings.get(random.nextInt(sightings.size()));
    }
    return best;
  }

  /** Changes the value that one operand seems to come from, so that it meets the other. */
  private void aim(Sighting sighting, List<Cell> cells, Map<Long, Datum> changes) {
    Instruction instruction = sighting.instruction();
    boolean flipped =
        !(instruction instanceof Switch)
            && !(instruction.operand(1) instanceof Constant)
            && (instruction.operand(0) instanceof Constant || random.nextBoolean());
    long have = flipped ? sighting.right() : sighting.left();
    long want = flipped ? sighting.left() : sighting.right();
    if (instruction instanceof Switch choice && choice.caseCount() > 0) {
      want = choice.caseValue(random.nextInt(choice.caseCount())).value().low();
    }
    if (have == want || random.nextInt(3) == 0) {
      want += random.nextBoolean() ? 1 : -1;
    }
    int known = Math.clamp(sighting.cellsRead(), 1, cells.size());
    if (random.nextInt(5) > 0
        && (replaceBytes(cells, known, have, want, changes)
            || replace(
                cells,
                known,
                Inversion.of(instruction.operand(flipped ? 1 : 0), have, want),
                changes,
                false))) {
      return;
    }
    Cell cell = cells.get(random.nextInt(3) > 0 ? justBefore(known) : random.nextInt(known));
    if (cell.width() > 0) {
      int shift = random.nextInt(3) > 0 ? 0 : random.nextInt(Math.min(cell.width(), 32));
      long moved =
          switch (random.nextInt(5)) {
            case 0 -> cell.number() ^ ((have ^ want) << shift);
            case 1 -> cell.number() - (want - have);
            case 2 -> cell.number() + ((want - have) >> shift);
            default -> cell.number() + ((want - have) << shift);
          };
      changes.put(cell.key(), Datum.of(cell.width(), moved));
    }
  }

  /** Takes the last value read that fits, or unless {@code latest} perhaps an earlier one. */
  private boolean replace(
      List<Cell> cells, int known, Inversion inversion, Map<Long, Datum> changes, boolean latest) {
    Cell found = null;
    for (int i = known - 1; i >= 0; i--) {
      if (inversion.fits(cells.get(i))) {
        found = cells.get(i);
        if (latest || random.nextBoolean()) {
          break;
        }
      }
    }
    if (found != null) {
      changes.put(found.key(), inversion.applyTo(found));
    }
    return found != null;
  }

  private static boolean holds(Cell cell, long value) {
    int width = Math.min(cell.width(), Integer.SIZE);
    return width > 1 && NarrowInt.truncate(cell.number() ^ value, width) == 0;
  }

  /** For a number that was put together from bytes, in either order. */
  private boolean replaceBytes(
      List<Cell> cells, int known, long have, long want, Map<Long, Datum> changes) {
    if (((have | want) >>> Byte.SIZE) == 0) {
      return false;
    }
    List<Cell> bytes =
        cells.subList(Math.max(0, known - 64), known).stream()
            .filter(cell -> cell.width() == Byte.SIZE)
            .toList();
    int count = ((have | want) >>> Short.SIZE) == 0 && random.nextInt(4) > 0 ? 2 : 4;
    for (int start = bytes.size() - count; start >= 0; start--) {
      for (int order : new int[] {0, count - 1}) {
        List<Cell> word = bytes.subList(start, start + count);
        if (IntStream.range(0, count)
            .allMatch(i -> holds(word.get(i ^ order), have >>> (Byte.SIZE * i)))) {
          IntStream.range(0, count)
              .forEach(
                  i ->
                      changes.put(
                          word.get(i ^ order).key(),
                          Datum.of(Byte.SIZE, want >>> (Byte.SIZE * i))));
          return true;
        }
      }
    }
    return false;
  }

  private int justBefore(int end) {
    return end - 1 - random.nextInt(Math.min(end, 1 << random.nextInt(4)));
  }
}
