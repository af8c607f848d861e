package dev.assay.builtins.cxx;

import dev.assay.arith.FloatFormat;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.runtime.Pointer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hashing and bucket counts for the unordered containers. Both give libstdc++'s values, because
 * they decide the order in which a program sees the elements.
 */
final class HashRoutines implements Routines {
  private static final String POLICY = "_ZNKSt8__detail20_Prime_rehash_policy";
  private static final long MULTIPLIER = 0xc6a4a7935bd1e995L;
  private static final int FIRST_BUCKETS = 11;

  /** Up to more buckets than fit in one object. */
  private static final String BUCKET_COUNTS =
      """
      2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 53 59 61 67 71 73 79 83 89 97 103 109 113
      127 137 139 149 157 167 179 193 199 211 227 241 257 277 293 313 337 359 383 409 439
      467 503 541 577 619 661 709 761 823 887 953 1031 1109 1193 1289 1381 1493 1613 1741
      1879 2029 2179 2357 2549 2753 2971 3209 3469 3739 4027 4349 4703 5087 5503 5953
      6427 6949 7517 8123 8783 9497 10273 11113 12011 12983 14033 15173 16411 17749 19183
      20753 22447 24281 26267 28411 30727 33223 35933 38873 42043 45481 49201 53201 57557
      62233 67307 72817 78779 85229 92203 99733 107897 116731 126271 136607 147793 159871
      172933 187091 202409 218971 236897 256279 277261 299951 324503 351061 379787 410857
      444487 480881 520241 562841 608903 658753 712697 771049 834181 902483 976369
      1056323 1142821 1236397 1337629 1447153 1565659 1693859 1832561 1982627 2144977
      2320627 2510653 2716249 2938679 3179303 3439651 3721303 4026031 4355707 4712381
      5098259 5515729 5967347 6456007 6984629 7556579 8175383 8844859 9569143 10352717
      11200489 12117689 13109983 14183539 15345007 16601593 17961079 19431899 21023161
      22744717 24607243 26622317 28802401 31160981 33712729 36473443 39460231 42691603
      46187573 49969847 54061849 58488943 63278561 68460391 74066549 80131819 86693767
      93793069 101473717 109783337 118773397 128499677 139022417 150406843 162723577
      176048909 190465427 206062531 222936881 241193053 260944219 282312799 305431229
      330442829 357502601 386778277 418451333 452718089 489790921 529899637
      """;

  private final Guest guest;
  private long @Nullable [] bucketCounts;

  HashRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "_ZSt11_Hash_bytesPKvmm" ->
          a -> hash(guest.memory().readBytes(a.pointer(0), a.unsigned(1)), a.unsigned(2));
      case POLICY + "11_M_next_bktEm" ->
          a -> a.unsigned(1) == 0 ? 1 : grow(a.pointer(0), a.unsigned(1));
      case POLICY + "14_M_need_rehashEmmm" ->
          a -> needRehash(a.pointer(0), a.unsigned(1), a.unsigned(2) + a.unsigned(3));
      default -> null;
    };
  }

  /** MurmurHash64A. */
  private long hash(byte[] bytes, long seed) {
    boolean bigEndian = guest.machine().layout().isBigEndian();
    long hash = seed ^ (bytes.length * MULTIPLIER);
    for (int start = 0; start < bytes.length; start += 8) {
      int count = Math.min(8, bytes.length - start);
      long word = 0;
      for (int i = count - 1; i >= 0; i--) {
        word = word << 8 | Byte.toUnsignedLong(bytes[start + i]);
      }
      hash ^=
          count < 8
              ? word
              : mix((bigEndian ? Long.reverseBytes(word) : word) * MULTIPLIER) * MULTIPLIER;
      hash *= MULTIPLIER;
    }
    return mix(mix(hash) * MULTIPLIER);
  }

  private static long mix(long value) {
    return value ^ (value >>> 47);
  }

  /** A policy is the greatest load factor, then the number of elements at which to look again. */
  private Object[] needRehash(Pointer policy, long buckets, long elements) {
    long threshold = guest.loadWord(guest.word(policy, 1));
    if (elements > threshold) {
      long needed =
          (long) (Math.max(elements, threshold == 0 ? FIRST_BUCKETS : 0) / loadFactor(policy));
      if (needed >= buckets) {
        return new Object[] {1L, grow(policy, Math.max(needed + 1, 2 * buckets))};
      }
      setThreshold(policy, buckets);
    }
    return new Object[] {0L, 0L};
  }

  private long grow(Pointer policy, long least) {
    if (bucketCounts == null) {
      bucketCounts = Arrays.stream(BUCKET_COUNTS.split("\\s")).mapToLong(Long::parseLong).toArray();
    }
    long buckets =
        Arrays.stream(bucketCounts).filter(count -> count >= least).findFirst().orElse(least);
    setThreshold(policy, buckets);
    return buckets;
  }

  private void setThreshold(Pointer policy, long buckets) {
    guest.storeWord(guest.word(policy, 1), (long) ((double) buckets * loadFactor(policy)));
  }

  private double loadFactor(Pointer policy) {
    return FloatFormat.FLOAT.toDouble(guest.load(policy, 32));
  }
}
