package dev.assay.cost;

import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.target.MachineType;
import dev.assay.target.Operation;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Prices the operations that move values between the lanes of vectors. */
final class LanePrices {
  /** Lanes beyond this many bits are dearer to reach on targets with wider registers. */
  private static final int LOW_BITS = 128;

  private final Machine machine;
  private final OperationPrices prices;

  LanePrices(Machine machine, OperationPrices prices) {
    this.machine = machine;
    this.prices = prices;
  }

  List<Charge> insert(VectorType type, int lane) {
    return lane < 0
        ? throughMemory(type, Operation.STORE, 2)
        : atLane(type, lane, Operation.INSERT_FIRST, Operation.INSERT_LOW, Operation.INSERT_HIGH);
  }

  List<Charge> extract(VectorType type, int lane) {
    return lane < 0
        ? throughMemory(type, Operation.LOAD, 1)
        : atLane(
            type, lane, Operation.EXTRACT_FIRST, Operation.EXTRACT_LOW, Operation.EXTRACT_HIGH);
  }

  List<Charge> extractWithExtension(Opcode extension, VectorType type, int lane, Type to) {
    Legalization legal = machine.legalize(type);
    boolean fuses = lane >= 0 && legal.part().isVector() && machine.legalize(to).parts() == 1;
    Price fused =
        fuses
            ? prices.nearestVector(
                extension == Opcode.SEXT ? Operation.EXTRACT_SEXT : Operation.EXTRACT_ZEXT,
                legal.part())
            : null;
    return Charge.both(
        extract(type, lane),
        fused != null
            ? List.of(new Charge(fused, 1, "fused"))
            : prices.cast(extension, type.element(), to));
  }

  private List<Charge> throughMemory(VectorType type, Operation onLane, int vectorAccesses) {
    List<Charge> vector =
        Charge.both(
            prices.of(Operation.STORE, type),
            Charge.times(prices.of(Operation.LOAD, type), vectorAccesses - 1, ""));
    return Charge.both(
        vector, Charge.both(prices.onWord(Operation.AND), prices.of(onLane, type.element())));
  }

  private List<Charge> atLane(
      VectorType type, int lane, Operation first, Operation low, Operation high) {
    Legalization legal = machine.legalize(type);
    if (type.scalable() || legal.isScalarized()) {
      return inScalarRegisters(type);
    }
    int inPart = lane % legal.part().lanes();
    return prices.onPart(
        inPart == 0 ? first : inPart * legal.part().bits() < LOW_BITS ? low : high, legal.part());
  }

  /** Choosing among scalar registers takes no instruction. */
  private static List<Charge> inScalarRegisters(VectorType type) {
    return type.scalable() ? Charge.invalid(type + " has no fixed size") : List.of();
  }

  List<Charge> shuffle(ShuffleKind kind, VectorType type) {
    Legalization legal = machine.legalize(type);
    if (type.scalable() || legal.isScalarized()) {
      return inScalarRegisters(type);
    }
    double parts = legal.parts();
    // Each part of a general permutation may draw on every part of every source.
    return switch (kind) {
      case IDENTITY, BROADCAST -> onPart(kind, legal.part());
      case REVERSE, SELECT, INTERLEAVE -> Charge.times(onPart(kind, legal.part()), parts, "split");
      case PERMUTE_ONE_SOURCE ->
          parts == 1
              ? onPart(kind, legal.part())
              : Charge.times(
                  onPart(ShuffleKind.PERMUTE_TWO_SOURCES, legal.part()),
                  parts * (parts - 1),
                  "split");
      case PERMUTE_TWO_SOURCES ->
          Charge.times(onPart(kind, legal.part()), parts * (2 * parts - 1), "split");
    };
  }

  private List<Charge> onPart(ShuffleKind kind, MachineType part) {
    return switch (kind) {
      case IDENTITY -> List.of();
      case BROADCAST -> prices.onPart(Operation.SHUFFLE_BROADCAST, part);
      case REVERSE -> prices.onPart(Operation.SHUFFLE_REVERSE, part);
      case SELECT -> prices.onPart(Operation.SHUFFLE_SELECT, part);
      case INTERLEAVE -> prices.onPart(Operation.SHUFFLE_INTERLEAVE, part);
      case PERMUTE_ONE_SOURCE -> prices.onPart(Operation.SHUFFLE_ONE, part);
      case PERMUTE_TWO_SOURCES -> prices.onPart(Operation.SHUFFLE_TWO, part);
    };
  }

  /** Prices each register of the result by the source registers that it draws on. */
  List<Charge> shuffle(VectorType source, int[] mask) {
    Legalization legal =
        machine.legalize(new VectorType(source.element(), Math.max(source.length(), mask.length)));
    if (source.scalable() || legal.isScalarized()) {
      return inScalarRegisters(source);
    }
    int lanes = legal.part().lanes();
    List<Charge> work = new ArrayList<>();
    int[] previous = {};
    for (int start = 0; start < mask.length; start += lanes) {
      int[] piece = Arrays.copyOfRange(mask, start, Math.min(mask.length, start + lanes));
      if (!Arrays.equals(piece, previous)) {
        work.addAll(register(piece, source.length(), legal.part()));
      }
      previous = piece;
    }
    return work;
  }

  private List<Charge> register(int[] piece, int sourceLanes, MachineType part) {
    int lanes = part.lanes();
    List<Integer> registers = new ArrayList<>();
    int[] local = new int[piece.length];
    for (int i = 0; i < piece.length; i++) {
      local[i] = -1;
      if (piece[i] >= 0) {
        int lane = piece[i] % sourceLanes;
        Integer register = lane / lanes * 2 + piece[i] / sourceLanes;
        if (!registers.contains(register)) {
          registers.add(register);
        }
        local[i] = registers.indexOf(register) * lanes + lane % lanes;
      }
    }
    if (registers.size() > 2) {
      return Charge.times(
          onPart(ShuffleKind.PERMUTE_TWO_SOURCES, part), registers.size() - 1, "many sources");
    }
    if (piece.length * 2 == lanes && isRun(local, 0, piece.length, piece.length)) {
      return prices.onPart(Operation.SUBVECTOR_EXTRACT, part);
    }
    if (piece.length == lanes
        && isRun(local, 0, lanes / 2, 0)
        && isRun(local, lanes / 2, lanes, lanes)
        && ShuffleKind.of(local, lanes) != ShuffleKind.IDENTITY) {
      return prices.onPart(Operation.SUBVECTOR_INSERT, part);
    }
    return cheapest(local, part);
  }

  /** A mask may also be one of wider lanes, or one that each half of a wide register does alike. */
  private List<Charge> cheapest(int[] mask, MachineType part) {
    int lanes = part.lanes();
    ShuffleKind kind = ShuffleKind.of(mask, lanes);
    boolean takesEverySecond =
        kind == ShuffleKind.PERMUTE_TWO_SOURCES
            && part.bits() >= Integer.SIZE
            && part.totalBits() <= LOW_BITS
            && Masks.takesEverySecond(mask);
    List<Charge> best = onPart(takesEverySecond ? ShuffleKind.INTERLEAVE : kind, part);
    int[] pairs = part.bits() < LOW_BITS ? Masks.ofPairs(mask) : null;
    if (pairs != null && lanes > 2) {
      best =
          cheaper(
              best,
              part.bits() == Long.SIZE
                  ? prices.onPart(Operation.SUBVECTOR_INSERT, part)
                  : cheapest(pairs, part.withBits(2 * part.bits()).withLanes(lanes / 2)));
    }
    int[] half = part.totalBits() > LOW_BITS ? Masks.ofEachHalf(mask, lanes) : null;
    return half == null ? best : cheaper(best, cheapest(half, part.withLanes(lanes / 2)));
  }

  private static List<Charge> cheaper(List<Charge> first, List<Charge> second) {
    return effort(second) < effort(first) ? second : first;
  }

  private static double effort(List<Charge> work) {
    return work.stream()
        .mapToDouble(
            charge -> charge.quantity() * (charge.price().issue() + charge.price().throughput()))
        .sum();
  }

  private static boolean isRun(int[] mask, int from, int to, int first) {
    for (int i = from; i < to; i++) {
      if (mask[i] != first + i - from) {
        return false;
      }
    }
    return true;
  }

  List<Charge> extractSubvector(VectorType source, int firstLane, int lanes) {
    return shuffle(source, IntStream.range(firstLane, firstLane + lanes).toArray());
  }

  List<Charge> insertSubvector(VectorType result, int firstLane, int lanes) {
    IntUnaryOperator source =
        i -> i >= firstLane && i < firstLane + lanes ? result.length() + i - firstLane : i;
    return shuffle(result, IntStream.range(0, result.length()).map(source).toArray());
  }

  List<Charge> reduction(Operation step, VectorType type, boolean ordered) {
    Legalization legal = machine.legalize(type);
    if (type.scalable() || legal.isScalarized()) {
      return Charge.both(
          inScalarRegisters(type),
          Charge.times(prices.of(step, type.element()), type.length() - 1, "scalarized"));
    }
    if (ordered) {
      return Charge.times(
          Charge.both(extract(type, 1), prices.of(step, type.element())),
          type.length(),
          "in order");
    }
    List<Charge> work =
        new ArrayList<>(
            Charge.times(prices.onPart(step, legal.part()), legal.parts() - 1, "split"));
    Operation whole =
        switch (step) {
          case ADD -> Operation.REDUCE_ADD;
          case SMINMAX, UMINMAX -> Operation.REDUCE_MINMAX;
          default -> null;
        };
    Price listed =
        whole == null ? null : machine.target().exactPrice(new PriceKey(whole, legal.part()));
    if (listed != null) {
      work.add(new Charge(listed, 1, ""));
      return work;
    }
    for (MachineType rest = legal.part();
        rest.isVector();
        rest = rest.withLanes(rest.lanes() / 2)) {
      work.addAll(prices.onPart(Operation.SUBVECTOR_EXTRACT, rest));
      work.addAll(
          rest.lanes() == 2
              ? prices.of(step, type.element())
              : prices.onPart(step, rest.withLanes(rest.lanes() / 2)));
    }
    work.addAll(extract(type, 0));
    return work;
  }
}
