package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.NarrowInt;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Random numbers. The sequences are glibc's, and "entropy" follows the run's seed. */
public final class RandomRoutines implements Routines {
  private static final int DEGREE = 31;
  private static final int SEPARATION = 3;

  private final Guest guest;
  private final SplittableRandom entropy;
  private final int[] table = new int[DEGREE];
  private int rear = -1;
  private long congruential;

  public RandomRoutines(Guest guest) {
    this.guest = guest;
    this.entropy = new SplittableRandom(guest.machine().settings().seed());
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "rand", "random" -> _ -> next();
      case "srand", "srandom" -> action(a -> seed(a.integer(0)));
      case "srand48" -> action(a -> congruential = a.signed(0) << 16 | 0x330e);
      case "drand48" -> _ -> FloatFormat.DOUBLE.wideFromDouble((double) next48() * 0x1p-48);
      case "lrand48" -> _ -> next48() >>> 17;
      case "mrand48" -> _ -> (int) (next48() >>> 16);
      case "rand_r" -> a -> nextFrom(a.pointer(0));
      case "arc4random", "_ZNSt13random_device9_M_getvalEv" -> _ -> entropy.nextInt();
      case "_ZNSt13random_device7_M_finiEv",
          "_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE" ->
          _ -> Values.VOID;
      case "getrandom" -> a -> fill(a.pointer(0), a.unsigned(1));
      case "getentropy" -> Routine.succeeding(a -> fill(a.pointer(0), a.unsigned(1)));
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

  private long next48() {
    congruential = NarrowInt.truncate(congruential * 0x5DEECE66DL + 11, 48);
    return congruential;
  }

  private long fill(Pointer buffer, long size) {
    guest.memory().check(buffer, size, 1, true);
    byte[] bytes = new byte[(int) size];
    entropy.nextBytes(bytes);
    guest.memory().writeBytes(buffer, bytes);
    return size;
  }
}
