package dev.assay.validate.input;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The changes to an input's arguments that chance would take too long to make together. */
public final class Variations {
  private static final int MAX_POINTERS = 4;
  private static final int MAX_COMBINED = 5;
  private static final int MAX_DISTANCE = 256;

  private Variations() {}

  /**
   * Puts two pointers into one object at each small distance, nearest first, where a wrong check
   * for overlap shows.
   */
  public static Stream<Input> overlapping(World world) {
    List<Cell> pointers =
        arguments(world)
            .filter(
                cell ->
                    !cell.demand().exclusive()
                        && cell.value().equals(new Datum.Into(cell.key(), 0))
                        && !world.object(cell.key()).shape().code())
            .limit(MAX_POINTERS)
            .toList();
    LongStream mentioned =
        world.terrain().dictionary().integers().stream()
            .mapToLong(value -> value.limited(MAX_DISTANCE))
            .filter(value -> value > 8 && value < MAX_DISTANCE)
            .limit(8);
    Input input = world.settled();
    return LongStream.concat(
            LongStream.of(0, 1, 2, 3, 4, 6, 7, 8, 12, 14, 15, 16, 24, 28, 32, 56, 60), mentioned)
        .flatMap(distance -> LongStream.of(distance, -distance))
        .distinct()
        .boxed()
        .flatMap(
            distance ->
                pairs(
                    pointers,
                    (earlier, later) ->
                        Stream.of(
                            input.with(later.key(), new Datum.Into(earlier.key(), distance)))));
  }

  /** Gives each argument each edge value, and then each two of them. */
  public static Stream<Input> atEdges(World world) {
    List<Cell> cells = arguments(world).toList();
    Input input = world.settled();
    return Stream.concat(
        cells.stream()
            .flatMap(cell -> edges(cell, world).map(edge -> input.with(cell.key(), edge))),
        pairs(
            cells.subList(0, Math.min(cells.size(), MAX_COMBINED)),
            (first, second) ->
                edges(first, world)
                    .flatMap(
                        one ->
                            edges(second, world)
                                .map(
                                    other ->
                                        input.withValues(
                                            Map.of(first.key(), one, second.key(), other))))));
  }

  private static Stream<Cell> arguments(World world) {
    return world.cells().stream().filter(cell -> cell.role() == Cell.Role.ARGUMENT);
  }

  private static Stream<Input> pairs(
      List<Cell> cells, BiFunction<Cell, Cell, Stream<Input>> inputs) {
    return IntStream.range(1, cells.size())
        .boxed()
        .flatMap(
            later ->
                cells.subList(0, later).stream()
                    .flatMap(earlier -> inputs.apply(earlier, cells.get(later))));
  }

  private static Stream<Datum> edges(Cell cell, World world) {
    Stream<Datum> plain =
        switch (cell.demand().type()) {
          case IntType(int bits) ->
              Stream.of(
                      WideInt.zero(bits),
                      WideInt.one(bits),
                      WideInt.allOnes(bits),
                      WideInt.signedMin(bits),
                      WideInt.signedMax(bits))
                  .distinct()
                  .map(Datum.Bits::new);
          case FloatType(FloatFormat format) when format.isSupported() ->
              DoubleStream.of(
                      0.0, -0.0, 1, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN)
                  .mapToObj(value -> new Datum.Bits(format.wideFromDouble(value)));
          default -> Stream.of(Datum.NULL);
        };
    return Stream.concat(
            world.terrain().isWild()
                ? Stream.of(Datum.POISON, Datum.UNDEF)
                : Stream.of(Datum.POISON),
            plain)
        .filter(cell.demand()::admits);
  }
}
