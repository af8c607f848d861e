package dev.assay.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The entries of a data layout string, laid over LLVM's defaults. Not changed once built. */
final class LayoutSpecification {
  record Alignment(long abi, long preferred) {
    long get(boolean wantPreferred) {
      return wantPreferred ? preferred : abi;
    }
  }

  record Pointer(int bits, Alignment alignment, int indexBits) {}

  final Map<Long, Alignment> floats = new HashMap<>();
  final Map<Long, Alignment> vectors = new HashMap<>();
  final Set<Integer> nonIntegral = new HashSet<>();
  Alignment aggregate = new Alignment(1, 8);
  boolean bigEndian;
  int allocaSpace;
  int programSpace;
  int globalsSpace;

  private final TreeMap<Integer, Alignment> integers = new TreeMap<>();

  /** The entries of up to 64 bits again, by width, since passes ask for them all the time. */
  private final @Nullable Alignment[] commonIntegers = new Alignment[Long.SIZE + 1];

  private final Map<Integer, Pointer> otherPointers = new HashMap<>();
  private Pointer defaultPointer = new Pointer(64, new Alignment(8, 8), 64);

  LayoutSpecification(String text) {
    listInteger(8, new Alignment(1, 1));
    listInteger(16, new Alignment(2, 2));
    listInteger(32, new Alignment(4, 4));
    listInteger(64, new Alignment(4, 8));
    if (text.isEmpty()) {
      return;
    }
    for (String entry : text.split("-", -1)) {
      try {
        read(entry.split(":", -1));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "bad data layout entry " + Names.quoted(entry) + ": " + e.getMessage(), e);
      }
    }
  }

  Pointer pointer(int addressSpace) {
    return addressSpace == 0
        ? defaultPointer
        : otherPointers.getOrDefault(addressSpace, defaultPointer);
  }

  /** An unlisted width is aligned as the next wider one, or failing that the widest. */
  Alignment integer(int bits) {
    Alignment common = bits < commonIntegers.length ? commonIntegers[bits] : null;
    return common != null ? common : searchInteger(bits);
  }

  private Alignment searchInteger(int bits) {
    Map.Entry<Integer, Alignment> wider = integers.ceilingEntry(bits);
    return (wider != null ? wider : integers.lastEntry()).getValue();
  }

  private void listInteger(int bits, Alignment alignment) {
    integers.put(bits, alignment);
    if (bits < commonIntegers.length) {
      commonIntegers[bits] = alignment;
    }
  }

  private void read(String[] parts) {
    require(!parts[0].isEmpty(), "it is empty");
    String rest = parts[0].substring(1);
    switch (parts[0].charAt(0)) {
      case 'e', 'E' -> {
        require(rest.isEmpty() && parts.length == 1, "expected just 'e' or 'E'");
        bigEndian = parts[0].equals("E");
      }
      case 'i' -> listInteger(width(rest), alignment(parts, 1));
      case 'f' -> floats.put((long) width(rest), alignment(parts, 1));
      case 'v' -> vectors.put((long) width(rest), alignment(parts, 1));
      case 'a' -> aggregate = alignment(parts, 1);
      case 'p' -> readPointer(rest, parts);
      case 'n' -> readWidths(rest, parts);
      case 'A' -> allocaSpace = number(rest);
      case 'P' -> programSpace = number(rest);
      case 'G' -> globalsSpace = number(rest);
      // Stack and function alignment and name mangling matter only to a code generator.
      case 'S', 's', 'F', 'm' -> {}
      default -> throw new IllegalArgumentException("unknown specifier");
    }
  }

  private void readPointer(String head, String[] parts) {
    require(parts.length >= 3 && parts.length <= 5, "expected p[n]:size:abi[:preferred[:index]]");
    int flags = 0;
    while (flags < head.length() && (head.charAt(flags) == 'u' || head.charAt(flags) == 'e')) {
      flags++;
    }
    int space = flags == head.length() ? 0 : number(head.substring(flags));
    int bits = width(parts[1]);
    int indexBits = parts.length == 5 ? width(parts[4]) : bits;
    require(indexBits <= bits, "the index is wider than the pointer");
    Pointer pointer = new Pointer(bits, alignment(parts, 2), indexBits);
    if (flags > 0) {
      nonIntegral.add(space);
    }
    if (space == 0) {
      defaultPointer = pointer;
    } else {
      otherPointers.put(space, pointer);
    }
  }

  /** Native widths are checked but not kept: a target file says what the registers are. */
  private void readWidths(String first, String[] parts) {
    boolean spaces = first.equals("i");
    if (!spaces) {
      width(first);
    }
    for (int i = 1; i < parts.length; i++) {
      if (spaces) {
        nonIntegral.add(number(parts[i]));
      } else {
        width(parts[i]);
      }
    }
  }

  private static Alignment alignment(String[] parts, int at) {
    require(parts.length > at, "the alignment is missing");
    long abi = bytes(parts[at]);
    long preferred = parts.length > at + 1 ? bytes(parts[at + 1]) : abi;
    require(preferred >= abi, "the preferred alignment is below the ABI alignment");
    return new Alignment(abi, preferred);
  }

  private static long bytes(String text) {
    int bits = number(text);
    require(
        bits == 0 || (bits >= 8 && Integer.bitCount(bits) == 1),
        "an alignment must be a power of two bytes");
    return Math.max(1, bits / 8);
  }

  private static int width(String text) {
    int bits = number(text);
    require(bits > 0 && bits <= IntType.MAX_BITS, "the size is out of range");
    return bits;
  }

  private static int number(String text) {
    boolean digits = !text.isEmpty() && text.length() <= 8;
    for (int i = 0; digits && i < text.length(); i++) {
      digits = text.charAt(i) >= '0' && text.charAt(i) <= '9';
    }
    require(digits && Integer.parseInt(text) < 1 << 24, "expected a 24-bit number");
    return Integer.parseInt(text);
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
