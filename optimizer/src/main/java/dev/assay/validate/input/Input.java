package dev.assay.validate.input;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * All that a function can learn from outside: arguments, memory and what unknown callees do. It is
 * a recipe: a value is drawn from the seed and its key when a run first reads it. No map is
 * changed.
 *
 * @param overrides values that replace the drawn ones
 * @param shapes the objects' forms, where they are settled
 * @param contents whole objects that were captured from a real call
 */
public record Input(
    long seed,
    Style style,
    Mode mode,
    long fuel,
    Map<Long, Datum> overrides,
    Map<Long, Shape> shapes,
    Map<Long, Layer> contents) {
  /** Enough for most functions, and for the proof that a short loop never ends. */
  public static final long USUAL_FUEL = 6000;

  public enum Mode {
    /** Objects have room to spare. */
    ROOMY,
    /** Objects are as small, as little aligned and as seldom writable as the source allows. */
    TIGHT,
    /** For long loops: much larger objects, and many more calls. */
    LONG
  }

  public static Input tame(long seed) {
    return new Input(seed, Style.TAME, Mode.ROOMY, USUAL_FUEL, Map.of(), Map.of(), Map.of());
  }

  public static Input random(SplittableRandom random) {
    return tame(0).redrawn(random.nextLong(), Style.random(random));
  }

  public Input with(long key, Datum value) {
    return withValues(Map.of(key, value));
  }

  public Input withValues(Map<Long, Datum> values) {
    return new Input(seed, style, mode, fuel, merge(overrides, values), shapes, contents);
  }

  public Input withShapes(Map<Long, Shape> settled) {
    return new Input(seed, style, mode, fuel, overrides, merge(shapes, settled), contents);
  }

  /** With another limit on the instructions that the source may execute. */
  public Input withFuel(long limit) {
    return new Input(seed, style, mode, limit, overrides, shapes, contents);
  }

  public Input in(Mode other) {
    return new Input(seed, style, other, fuel, overrides, shapes, contents);
  }

  /** The same overrides, with everything else drawn anew. */
  public Input redrawn(long newSeed, Style newStyle) {
    return new Input(newSeed, newStyle, mode, fuel, overrides, shapes, contents);
  }

  /** The same input with these cells fixed, so that they outlast a change of seed. */
  public Input pinning(List<Cell> cells) {
    Map<Long, Datum> pinned = new HashMap<>();
    cells.forEach(cell -> pinned.put(cell.key(), cell.value()));
    return new Input(seed, style, mode, fuel, pinned, shapes, contents);
  }

  public boolean isCaptured() {
    return !contents.isEmpty();
  }

  private static <V> Map<Long, V> merge(Map<Long, V> old, Map<Long, V> added) {
    Map<Long, V> merged = new HashMap<>(old);
    merged.putAll(added);
    return merged;
  }
}
