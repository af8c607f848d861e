package dev.assay.report;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.LocalNumbers;
import dev.assay.ir.Names;
import dev.assay.pass.Change;
import dev.assay.pass.PassObserver;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Prints what each pass changed, as a diff. Lines are paired by the identity of their instruction,
 * not by their text, so the renumbering of unnamed values does not show as a change.
 */
public final class ChangePrinter implements PassObserver {
  private static final int CONTEXT = 2;

  /**
   * @param id that of the instruction, or for a label the complement of the block's
   */
  private record Line(int id, String text) {}

  private final PrintStream out;
  private final boolean colour;

  public ChangePrinter(PrintStream out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  @Override
  public void kept(Change change) {
    LocalNumbers numbers = new LocalNumbers(change.before());
    Function before = change.before().copy();
    Function after = change.after().copy();
    nameAll(before, change.before(), numbers);
    nameAll(after, change.before(), numbers);
    out.println(
        "*** " + change.pass().name() + " changed " + change.function().reference() + " ***");
    print(diff(lines(before), lines(after)));
  }

  /** What had the number 7 before the pass becomes {@code %_7}; what is new, {@code %new}. */
  private static void nameAll(Function copy, Function before, LocalNumbers numbers) {
    Map<Integer, String> names = new HashMap<>();
    before
        .arguments()
        .forEach(argument -> names.put(argument.id(), "_" + numbers.nameOf(argument)));
    before.instructions().forEach(value -> names.put(value.id(), "_" + numbers.nameOf(value)));
    before.blocks().forEach(block -> names.put(~block.id(), "_" + numbers.nameOf(block)));
    Stream.concat(copy.arguments().stream(), copy.instructions().stream())
        .filter(value -> value.name().isEmpty() && !value.type().isVoid())
        .forEach(value -> value.setName(names.getOrDefault(value.id(), "new")));
    copy.blocks().stream()
        .filter(block -> block.name().isEmpty())
        .forEach(block -> block.setName(names.getOrDefault(~block.id(), "new")));
  }

  private static List<Line> lines(Function function) {
    List<Line> lines = new ArrayList<>();
    for (BasicBlock block : function.blocks()) {
      lines.add(new Line(~block.id(), Names.identifier(block.name()) + ":"));
      block.forEach(instruction -> lines.add(new Line(instruction.id(), "  " + instruction)));
    }
    return lines;
  }

  /**
   * Each line of either side after its mark. Of two lines that swapped, the one that went further
   * moved.
   */
  private static List<String> diff(List<Line> before, List<Line> after) {
    Map<Line, Integer> inBefore = places(before);
    Map<Line, Integer> inAfter = places(after);
    List<String> marked = new ArrayList<>();
    int old = 0;
    int now = 0;
    while (old < before.size() || now < after.size()) {
      int ahead = old == before.size() ? 0 : inAfter.getOrDefault(before.get(old), -1) - now;
      int behind = now == after.size() ? 0 : inBefore.getOrDefault(after.get(now), -1) - old;
      if (old == before.size() || (ahead > 0 && (behind < 0 || behind >= ahead))) {
        marked.add("+" + after.get(now++).text());
      } else if (ahead == 0) {
        marked.add(" " + before.get(old++).text());
        now++;
      } else {
        marked.add("-" + before.get(old++).text());
      }
    }
    return marked;
  }

  private static Map<Line, Integer> places(List<Line> lines) {
    Map<Line, Integer> places = new HashMap<>();
    lines.forEach(line -> places.put(line, places.size()));
    return places;
  }

  private void print(List<String> marked) {
    boolean skipping = false;
    for (int i = 0; i < marked.size(); i++) {
      boolean near =
          marked
              .subList(Math.max(0, i - CONTEXT), Math.min(marked.size(), i + CONTEXT + 1))
              .stream()
              .anyMatch(line -> !line.startsWith(" "));
      if (near) {
        out.println(coloured(marked.get(i)));
      } else if (!skipping) {
        out.println("   ...");
      }
      skipping = !near;
    }
  }

  private String coloured(String line) {
    return !colour || line.startsWith(" ")
        ? line
        : (line.startsWith("+") ? "\033[32m" : "\033[31m") + line + "\033[0m";
  }
}
