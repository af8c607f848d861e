package dev.assay.nodes;

import dev.assay.nodes.bytecode.CompiledCode;
import dev.assay.nodes.bytecode.Spill;
import dev.assay.specialize.Block;
import dev.assay.specialize.CannotSpecialize;
import dev.assay.specialize.GeneratedClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Code that becomes a JVM method once enough of it has been interpreted. What is interpreted after
 * an unplanned exit counts again, so a method that is left too often is made anew.
 */
abstract class Unit implements Heat {
  /** By default, HotSpot leaves a longer method to its own interpreter. */
  private static final int MAX_BYTES = 8000;

  /** Exits that spill more variables than this crowd out the work, and may be too much for C1. */
  private static final int MAX_PRESSURE = 1200;

  /** The warm-up is for this much bytecode, which is about one instruction's. */
  private static final int BYTES_PER_WARM_UP = 40;

  /** Making a class costs as much as this much more bytecode. */
  private static final int OVERHEAD = 1200;

  /** Making a method anew throws away what HotSpot has compiled, so each time waits longer. */
  private static final int PATIENCE = 8;

  /** Only the interpreter can prove a loop endless, so a strict run gives it longer. */
  private static final int STRICT_DELAY = 100;

  /** {@code made} is null if it is too long even for a class file. */
  private record Attempt(Region region, @Nullable GeneratedClass made, Spill spill, int size) {}

  final Scope scope;
  final FunctionBody body;

  /** Whether a vector stays an array between statements, rather than a variable for each lane. */
  boolean keepsVectorsWhole;

  private final int entry;
  private final int first;
  private final int argumentCount;
  private int maxBytes = MAX_BYTES;
  private long warmUp;
  private long heat;
  private long threshold;

  Unit(Scope scope, FunctionBody body, int entry, int first, int argumentCount) {
    this.scope = scope;
    this.body = body;
    this.entry = entry;
    this.first = first;
    this.argumentCount = argumentCount;
    this.warmUp = scope.hooks.warmUp() * (scope.machine.settings().strict() ? STRICT_DELAY : 1);
    this.threshold = OVERHEAD / BYTES_PER_WARM_UP * warmUp;
  }

  /** Fills the slots through {@link Translator#perform}. */
  abstract void enter(Translator translator, Region region);

  /** Ends the block for arguments that do not fit. Nothing has been done yet. */
  abstract void refuse(Translator translator, Block block);

  /** Ends the block for a block of the function that returns. */
  abstract void finish(Translator translator, Block block, Ending ending);

  /** Whether the interpreter's frame may be out of date in the slot. */
  abstract boolean changes(int slot);

  /** Generates the exits, and what follows them. */
  abstract void leave(Translator translator);

  abstract void install(CompiledCode code, Spill spill);

  @Override
  public void credit(long instructions) {
    heat += instructions;
  }

  final boolean isHot() {
    return heat >= threshold;
  }

  /** Compiles it if it is hot for its size. */
  final void reconsider() {
    Region region = region();
    threshold = (OVERHEAD + region.bytes()) / BYTES_PER_WARM_UP * warmUp;
    if (isHot()) {
      heat = 0;
      warmUp = Math.min(Math.max(1, warmUp) * PATIENCE, Integer.MAX_VALUE);
      Translation result;
      try {
        // All threads share the parsed class files, which fill themselves in as they are read.
        synchronized (Translator.ACCESS) {
          result = compile(region);
        }
      } catch (RuntimeException | VerifyError e) {
        // The run is none the worse for it, only slower.
        result = new Translation(scope.plan.blocks().get(entry), 0, 0, e.toString());
      }
      threshold = result.failure() == null ? threshold : Long.MAX_VALUE;
      scope.hooks.translations().accept(result);
    }
  }

  private Region region() {
    return Region.from(body, Objects.requireNonNull(body.builtBlock(entry)), first, maxBytes);
  }

  /**
   * Sizes are estimates, so a region is tried again smaller if it does not fit, and once larger if
   * it was cut short needlessly.
   */
  private Translation compile(Region hoped) {
    Attempt attempt = attempt(hoped);
    if (attempt.size() < MAX_BYTES * 3 / 4 && hoped.limited()) {
      Attempt larger = attempt(resized(attempt));
      attempt = larger.size() <= MAX_BYTES ? larger : attempt;
    }
    while (attempt.size() > MAX_BYTES) {
      Region smaller = resized(attempt);
      if (smaller.equals(attempt.region())) {
        throw new CannotSpecialize("a statement that is too long for one method");
      }
      attempt = attempt(smaller);
    }
    install((CompiledCode) Objects.requireNonNull(attempt.made()).instantiate(), attempt.spill());
    return new Translation(
        scope.plan.blocks().get(entry),
        attempt.region().blocks().cardinality(),
        attempt.size(),
        null);
  }

  private Region resized(Attempt last) {
    double margin = last.size() > MAX_BYTES ? 0.88 : 0.97;
    maxBytes =
        (int) Math.min(2.0 * MAX_BYTES, margin * last.region().bytes() * MAX_BYTES / last.size());
    return region();
  }

  private Attempt attempt(Region region) {
    Translator translator = Translator.translate(this, region, argumentCount);
    if (translator.homes.hasSplitVectors() && translator.exits.pressure() > MAX_PRESSURE) {
      keepsVectorsWhole = true;
      translator = Translator.translate(this, region, argumentCount);
    }
    GeneratedClass made =
        GeneratedClass.of(
            scope.plan.function().name() + (entry == 0 ? "" : "_" + entry),
            CompiledCode.class,
            CompiledCode.methodFor(argumentCount),
            translator.flow,
            Translator.ACCESS);
    return new Attempt(
        region, made, translator.exits.spill, made == null ? 10 * MAX_BYTES : made.codeSize());
  }
}
