package dev.assay.specialize;

import static org.assertj.core.api.Assertions.assertThat;

import com.oracle.truffle.api.memory.ByteArraySupport;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.arith.NarrowInt;
import dev.assay.nodes.bytecode.CompiledCode;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Specialized code gives what the method that it came from gives, or leaves where that transfers.
 */
class SpecializerTest {
  private static final long LEFT = 0x0123_4567_89ab_cdefL;
  private static final ByteArraySupport BYTES = ByteArraySupport.littleEndian();
  private static final long[] EDGES = {
    0,
    1,
    2,
    7,
    31,
    32,
    127,
    128,
    -1,
    -2,
    1L << 31,
    (1L << 31) - 1,
    1L << 32,
    Long.MIN_VALUE,
    Long.MAX_VALUE
  };

  /** Truncating first lets the specializer see that the operands are narrow. */
  record Binary(IntOp op, int width, int flags) implements LongBinaryOperator {
    @Override
    public long applyAsLong(long x, long y) {
      long a = NarrowInt.truncate(x, width);
      long b = NarrowInt.truncate(y, width);
      return op.isUndefined(a, b, width) || op.isPoison(a, b, width, flags)
          ? LEFT
          : op.apply(a, b, width);
    }
  }

  record Comparison(IntPredicate predicate, int width) implements LongBinaryOperator {
    @Override
    public long applyAsLong(long x, long y) {
      return predicate.apply(NarrowInt.truncate(x, width), NarrowInt.truncate(y, width), width)
          ? 1
          : 0;
    }
  }

  /** Checks one array, and then reads another. */
  @SuppressWarnings("ArrayRecordComponent")
  record Careless(byte[] checked, byte[] read) implements LongBinaryOperator {
    @Override
    public long applyAsLong(long offset, long check) {
      return check != 0 && !BYTES.inBounds(checked, offset, 16L)
          ? 0
          : BYTES.getInt(read, offset + 4);
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Covered(byte[] checked, byte[] read) implements LongBinaryOperator {
    @Override
    public long applyAsLong(long offset, long unused) {
      return BYTES.inBounds(checked, offset, 8L)
          ? BYTES.getInt(read, offset + 4) + BYTES.getInt(checked, offset + 6)
          : 0;
    }
  }

  private static LongBinaryOperator specialized(LongBinaryOperator operator) {
    Flow flow = CompiledCode.flowFor(2);
    Access access = new Access(SpecializerTest.class);
    Surroundings alone =
        new Surroundings() {
          @Override
          public Term slot(int index) {
            return null;
          }

          @Override
          public void leave(Block block, Checkpoint.Sequel sequel, Term value) {
            block.finish(Known.ofLong(LEFT));
          }

          @Override
          public Block handler(Checkpoint.Sequel sequel) {
            throw new AssertionError("nothing here throws");
          }
        };
    Specializer.Outcome outcome =
        new Specializer(flow, alone, access, Set.of())
            .call(
                flow.newBlock(),
                operator,
                "applyAsLong",
                flow.parameters().get(1),
                flow.parameters().get(3));
    outcome.block().finish(outcome.value());
    CompiledCode code =
        (CompiledCode)
            GeneratedClass.of("test", CompiledCode.class, "call2", flow, access).instantiate();
    return (a, b) -> code.call2(null, a, null, b);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8, 31, 32, 33, 64})
  void integerOperationsKeepTheirMeaning(int width) {
    Stream.<LongBinaryOperator>concat(
            Stream.of(IntOp.values())
                .flatMap(
                    op ->
                        IntStream.of(Flags.NONE, op.allowedFlags())
                            .mapToObj(flags -> new Binary(op, width, flags))),
            Stream.of(IntPredicate.values()).map(predicate -> new Comparison(predicate, width)))
        .forEach(
            operator -> {
              LongBinaryOperator code = specialized(operator);
              for (long a : EDGES) {
                for (long b : EDGES) {
                  assertThat(code.applyAsLong(a, b))
                      .as("%s of %d and %d", operator, a, b)
                      .isEqualTo(operator.applyAsLong(a, b));
                }
              }
            });
  }

  @Test
  void noArrayIsAccessedOutOfBoundsWhateverTheSourceChecks() {
    assertThat(ByteAccess.RAW).as("the JVM exports its own accesses").isNotNull();
    byte[] small = {0, 0, 0, 0, 5, 0, 0, 0};
    LongBinaryOperator careless = specialized(new Careless(new byte[64], small));
    assertThat(careless.applyAsLong(0, 0)).isEqualTo(5);
    assertThat(
            LongStream.of(1, 40, -5, 1L << 32, Long.MAX_VALUE - 3, Long.MIN_VALUE)
                .map(offset -> careless.applyAsLong(offset, 0)))
        .containsOnly(LEFT);
    assertThat(careless.applyAsLong(40, 1)).isEqualTo(LEFT);

    LongBinaryOperator otherArray = specialized(new Covered(new byte[64], small));
    assertThat(otherArray.applyAsLong(0, 0)).isEqualTo(5);
    assertThat(otherArray.applyAsLong(1, 0)).isEqualTo(LEFT);
    LongBinaryOperator pastTheCheck = specialized(new Covered(small, new byte[64]));
    assertThat(pastTheCheck.applyAsLong(0, 0)).isEqualTo(LEFT);
  }
}
