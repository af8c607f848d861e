package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/** Random numbers. The sequences are glibc's. */
public final class RandomRoutines implements Routines {
  private static final int DEGREE = 31;
  private static final int SEPARATION = 3;

  private final Guest guest;

  private final int[] table = new int[DEGREE];
  private int rear = -1;
  private long congruential;

  public RandomRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "rand", "random" -> _ -> next();
      case "srand", "srandom" -> action(a -> seed(a.integer(0)));
      case "srand48" -> action(a -> congruential = a.signed(0) << 16 | 0x330e);
      case "drand48", "erand48" ->
          a -> FloatFormat.DOUBLE.wideFromDouble((double) next48(a) * 0x1p-48);
      case "lrand48", "nrand48" -> a -> next48(a) >>> 17;
      case "mrand48", "jrand48" -> a -> (int) (next48(a) >>> 16);
      case "rand_r" -> a -> nextFrom(a.pointer(0));
      case "arc4random", "_ZNSt13random_device9_M_getvalEv" -> _ -> guest.entropy().nextInt();
      case "arc4random_uniform" -> a -> guest.entropy().nextLong(Math.max(1, a.unsigned(0)));
      case "_ZNKSt13random_device13_M_getentropyEv" -> _ -> FloatFormat.DOUBLE.zero(false);
      case "_ZNSt13random_device7_M_finiEv",
          "_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE" ->
          _ -> Values.VOID;
      case "getrandom" -> a -> fill(a.pointer(0), a.unsigned(1));
      case "getentropy", "arc4random_buf" ->
          Routine.succeeding(a -> fill(a.pointer(0), a.unsigned(1)));
      default -> null;
    };
  }

  /** An additive lagged Fibonacci generator. */
  private int next() {
    if (rear < 0) {
      seed(1);
    }
    int front = (rear + SEPARATION) % DEGREE;
    table[front] += table[rear];
    rear = (rear + 1) % DEGREE;
    return table[front] >>> 1;
  }

  private void seed(int seed) {
    table[0] = seed == 0 ? 1 : seed;
    for (int i = 1; i < DEGREE; i++) {
      table[i] = Math.floorMod(16807L * table[i - 1], Integer.MAX_VALUE);
    }
    rear = 0;
    for (int i = 0; i < 10 * DEGREE; i++) {
      next();
    }
  }

  /** Three steps of a linear congruential generator give 11, 10 and 10 bits. */
  private int nextFrom(Pointer seed) {
    int state = guest.loadInt(seed);
    int result = 0;
    for (int bits : new int[] {11, 10, 10}) {
      state = state * 1103515245 + 12345;
      result = result << bits | ((state >>> 16) & ((1 << bits) - 1));
    }
    guest.storeInt(seed, state);
    return result;
  }

  /** The state is the library's own, or else in the caller's three shorts. */
  private long next48(Arguments arguments) {
    if (arguments.count() == 0) {
      congruential = step48(congruential);
      return congruential;
    }
    Pointer parts = arguments.pointer(0);
    long state =
        step48(
            guest.load(parts, 16)
                | guest.load(parts.plus(2), 16) << 16
                | guest.load(parts.plus(4), 16) << 32);
    for (int i = 0; i < 3; i++) {
      guest.store(parts.plus(2L * i), 16, state >>> (16 * i));
    }
    return state;
  }

  private static long step48(long state) {
    return NarrowInt.truncate(state * 0x5DEECE66DL + 11, 48);
  }

  private long fill(Pointer buffer, long size) {
    guest.memory().check(buffer, size, 1, true);
    byte[] bytes = new byte[(int) size];
    guest.entropy().nextBytes(bytes);
    guest.memory().writeBytes(buffer, bytes);
    return size;
  }
}
