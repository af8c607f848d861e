package dev.assay.validate;

import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.PointerType;
import dev.assay.validate.input.Cell;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Input;
import dev.assay.validate.input.Numbers;
import dev.assay.validate.input.Style;
import dev.assay.validate.input.Terrain;
import dev.assay.validate.run.Bench;
import dev.assay.validate.run.Trial;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * Makes a counterexample simpler, one value at a time, while it shows the same kind of difference.
 */
final class Shrinker {
  private static final long MAX_WORK = 3_000_000;
  private static final int MAX_CELLS = 96;

  private final Bench bench;
  private final Terrain terrain;
  private final long limit;

  Shrinker(Bench bench, Terrain terrain) {
    this.bench = bench;
    this.terrain = terrain;
    this.limit = bench.work() + MAX_WORK;
  }

  Trial shrink(Trial first) {
    Trial best = first;
    Input pinned = first.world().settled().pinning(first.world().cells());
    Style style = pinned.style();
    best =
        better(
            best,
            pinned.redrawn(
                pinned.seed(),
                new Style(Numbers.SMALL, 0, 0, 0, false, style.ambient(), style.copiesPointers())));
    for (int i = 0; i < Math.min(MAX_CELLS, best.world().cells().size()); i++) {
      best = simplify(best, i);
    }
    return best.world().objects().isEmpty() || best.world().input().mode() == Input.Mode.TIGHT
        ? best
        : better(best, best.tightened());
  }

  private Trial simplify(Trial first, int index) {
    Cell cell = first.world().cells().get(index);
    Trial best = first;
    for (Datum candidate : simplest(cell)) {
      if (candidate.equals(cell.value())) {
        return best;
      }
      best = with(first, cell, candidate);
      if (!best.equals(first)) {
        return best;
      }
    }
    if (cell.value() instanceof Datum.Bits(WideInt given)
        && cell.demand().type() instanceof IntType
        && given.width() <= Long.SIZE) {
      WideInt bits = given;
      for (int bit = bits.width() - 1; bit >= 0; bit--) {
        WideInt simpler = bits.clearBit(bit);
        Trial next =
            bits.testBit(bit) && !(given.isNegative() && given.significantBits() <= Byte.SIZE)
                ? with(best, cell, new Datum.Bits(simpler))
                : best;
        bits = next.equals(best) ? bits : simpler;
        best = next;
      }
    }
    return best;
  }

  private static List<Datum> simplest(Cell cell) {
    return switch (cell.demand().type()) {
      case IntType integer ->
          LongStream.of(0, 1, 2, -1, 3, 4)
              .limit(cell.role() == Cell.Role.CONDUCT ? 2 : 6)
              .mapToObj(value -> Datum.of(integer.bits(), value))
              .toList();
      case FloatType real when real.format().isSupported() ->
          DoubleStream.of(0, 1, -1, 2)
              .<Datum>mapToObj(value -> new Datum.Bits(real.format().wideFromDouble(value)))
              .toList();
      case PointerType _ -> List.of(new Datum.Into(cell.key(), 0), Datum.NULL);
      default -> List.of();
    };
  }

  private Trial with(Trial best, Cell cell, Datum value) {
    return cell.demand().admits(value)
        ? better(best, best.world().settled().with(cell.key(), value))
        : best;
  }

  private Trial better(Trial best, Input input) {
    if (bench.work() > limit) {
      return best;
    }
    Trial trial = best.isAudited() ? bench.runAudited(input, terrain) : bench.run(input, terrain);
    return trial.result() == Trial.Result.DIFFERS
            && trial.difference().kind() == best.difference().kind()
        ? trial
        : best;
  }
}
