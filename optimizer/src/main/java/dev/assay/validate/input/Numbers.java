package dev.assay.validate.input;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.FloatType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A mix of the ways to draw an integer or a float. The weights add up to 16. */
public enum Numbers {
  SMALL(16, 0, 0, 0),
  /** Mostly zeros, so that a count that is put together from bytes stays small. */
  SPARSE(14, 0, 2, 0),
  MOSTLY_SMALL(11, 1, 3, 0),
  MENTIONED(3, 1, 10, 1),
  EDGES(1, 12, 1, 2),
  MIXED(3, 4, 4, 2),
  RANDOM(0, 0, 0, 1);

  private static final double[] FLOAT_EDGES = {
    0, 0, 1, 2, 0.5, Double.POSITIVE_INFINITY, Double.NaN
  };

  private static final int[] NARROWER_PRECISIONS = {8, 11, 24};

  private static final int DOUBLE_PRECISION = 53;

  private final int small;
  private final int edge;
  private final int mentioned;
  private final int repeated;

  Numbers(int small, int edge, int mentioned, int repeated) {
    this.small = small;
    this.edge = small + edge;
    this.mentioned = this.edge + mentioned;
    this.repeated = this.mentioned + repeated;
  }

  public static Numbers random(SplittableRandom random) {
    return values()[random.nextInt(values().length)];
  }

  /** {@code earlier} is a value of the same type that the run has already read. */
  public WideInt draw(
      Type type, SplittableRandom random, Dictionary dictionary, @Nullable WideInt earlier) {
    int way = random.nextInt(16);
    if (type instanceof FloatType real) {
      return drawFloat(way, real.format(), random, dictionary, earlier);
    }
    int width = ((IntType) type).bits();
    if (width == 1) {
      return WideInt.ofBoolean(random.nextBoolean());
    }
    if (this == SPARSE && way < 9) {
      return WideInt.zero(width);
    }
    if (way < small) {
      return WideInt.of(
          width, random.nextInt(random.nextInt(8) == 0 ? 40 : random.nextBoolean() ? 9 : 4));
    }
    if (way < edge || (way < mentioned && dictionary.integers().isEmpty())) {
      return edge(width, random);
    }
    if (way < mentioned) {
      return near(mention(width, random, dictionary), random, dictionary);
    }
    if (way < repeated && earlier != null) {
      return random.nextBoolean() ? earlier : near(earlier, random, dictionary);
    }
    if (width > DOUBLE_PRECISION && random.nextInt(32) == 0) {
      return nearTie(width, random);
    }
    WideInt bits = anyBits(width, random);
    return this == RANDOM || random.nextBoolean() ? bits : bits.ashr(random.nextInt(width));
  }

  /** Just off the middle between two floats, where converting by way of a double goes wrong. */
  private static WideInt nearTie(int width, SplittableRandom random) {
    int top = random.nextInt(DOUBLE_PRECISION, width);
    return WideInt.oneBit(width, top).setBit(top - FloatFormat.FLOAT.precision()).add(1);
  }

  private static WideInt edge(int width, SplittableRandom random) {
    WideInt power =
        WideInt.oneBit(
            width,
            random.nextBoolean()
                ? random.nextInt(width)
                : Math.min(width - 1, (8 << random.nextInt(3)) - random.nextInt(2)));
    return switch (random.nextInt(16)) {
      case 0, 1 -> WideInt.zero(width);
      case 2 -> WideInt.one(width);
      case 3, 4 -> WideInt.allOnes(width);
      case 5, 6 -> WideInt.signedMin(width);
      case 7 -> WideInt.signedMax(width);
      case 8 -> WideInt.of(width, random.nextInt(-4, 5));
      case 9 -> WideInt.signedMin(width).add(random.nextInt(-3, 4));
      case 10 -> WideInt.of(width, width + random.nextLong(-1, 2));
      case 11, 12 -> power;
      case 13 -> power.add(-1);
      case 14 -> power.add(1);
      default -> power.negate().add(random.nextInt(-1, 1));
    };
  }

  private static WideInt mention(int width, SplittableRandom random, Dictionary dictionary) {
    List<WideInt> integers = dictionary.integers();
    return integers.isEmpty()
        ? WideInt.one(width)
        : integers.get(random.nextInt(integers.size())).extend(width, random.nextBoolean());
  }

  /** The value, a neighbour, or a point where arithmetic with it changes its behaviour. */
  private static WideInt near(WideInt value, SplittableRandom random, Dictionary dictionary) {
    int width = value.width();
    WideInt top = random.nextBoolean() ? WideInt.allOnes(width) : WideInt.signedMax(width);
    WideInt fits = value.isZero() ? top : top.udiv(value);
    int step = random.nextInt(-1, 2);
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> value.add(random.nextBoolean() ? 1 : -1);
      case 3 -> value.negate().add(step);
      case 4 -> top.sub(value).add(step);
      case 5 -> fits.add(step);
      // A division by multiplication goes wrong first just below the largest multiples.
      case 6 -> fits.add(-random.nextInt(3)).mul(value).add(step);
      case 7 -> WideInt.oneBit(width, (int) value.limited(width - 1L)).add(step);
      case 8 -> value.sub(mention(width, random, dictionary)).add(step);
      case 9 ->
          random.nextBoolean()
              ? value.xor(mention(width, random, dictionary))
              : value.mul(mention(width, random, dictionary)).add(step);
      case 10 -> value.xor(WideInt.signedMin(width).lshr(random.nextInt(3)));
      default -> value;
    };
  }

  private WideInt drawFloat(
      int way,
      FloatFormat format,
      SplittableRandom random,
      Dictionary dictionary,
      @Nullable WideInt earlier) {
    if (!format.isSupported()) {
      return WideInt.zero(format.width());
    }
    if (way < small) {
      return format.wideFromDouble(
          random.nextBoolean() ? random.nextInt(-2, 9) : random.nextDouble(-2, 8));
    }
    WideInt bits;
    if (way < edge) {
      bits = floatEdge(format, random);
    } else if (way < mentioned) {
      List<Double> floats = dictionary.floats();
      bits =
          format.wideFromDouble(
              floats.isEmpty() || random.nextInt(4) == 0
                  ? (double) mention(Long.SIZE, random, dictionary).signedLong()
                  : floats.get(random.nextInt(floats.size())));
      return random.nextInt(3) > 0
          ? bits
          : random.nextInt(3) == 0 ? format.negate(bits) : neighbour(bits, format, random);
    } else if (way < repeated && earlier != null) {
      bits = earlier;
    } else if (random.nextInt(8) == 0) {
      // Just off the middle between two numbers of a narrower format, where rounding twice goes
      // wrong.
      double half =
          Math.scalb(1.0, -NARROWER_PRECISIONS[random.nextInt(NARROWER_PRECISIONS.length)]);
      bits =
          format.wideFromDouble(
              1
                  + half * (1 + 2 * random.nextInt(2))
                  + Math.scalb(
                      (double) random.nextInt(-1, 2), 1 - Math.min(format.precision(), 53)));
    } else if (format.isNarrow() && random.nextInt(4) == 0) {
      bits = anyBits(format.width(), random);
    } else {
      bits =
          format.wideFromDouble(
              Math.scalb(
                  random.nextDouble(1, 2), random.nextInt(-6, random.nextBoolean() ? 10 : 40)));
    }
    return random.nextBoolean() ? bits : format.negate(bits);
  }

  private static WideInt floatEdge(FloatFormat format, SplittableRandom random) {
    return switch (random.nextInt(12)) {
      case 0 -> WideInt.one(format.width());
      case 1 ->
          format.isNarrow()
              ? format.infinity(false).add(-1)
              : format.wideFromDouble(Double.MAX_VALUE);
      case 2 -> format.infinity(false).setBit(random.nextInt(format.precision() - 1));
      case 3 ->
          format.wideFromDouble(
              Math.scalb(
                  1.0,
                  random.nextBoolean()
                      ? format.minExponent()
                      : format.precision() + random.nextInt(-1, 3)));
      case 4 ->
          neighbour(
              format.wideFromDouble(Math.scalb(1.0, (1 << random.nextInt(7)) - random.nextInt(2))),
              format,
              random);
      default -> format.wideFromDouble(FLOAT_EDGES[random.nextInt(FLOAT_EDGES.length)]);
    };
  }

  private static WideInt neighbour(WideInt bits, FloatFormat format, SplittableRandom random) {
    return format.isNarrow() ? bits.add(random.nextInt(-1, 2)) : bits;
  }

  private static WideInt anyBits(int width, SplittableRandom random) {
    WideInt bits = WideInt.of(width, random.nextLong());
    for (int filled = Long.SIZE; filled < width; filled += Long.SIZE) {
      bits = bits.shl(Long.SIZE).xor(WideInt.ofUnsigned(width, random.nextLong()));
    }
    return bits;
  }
}
