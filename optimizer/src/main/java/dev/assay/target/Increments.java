package dev.assay.target;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The steps that an access can add to its base register.
 *
 * @param sizes steps in multiples of the size of the access
 * @param byRegister whether the step can be any value in a register
 */
record Increments(List<Range> bytes, Set<Long> sizes, boolean byRegister) {
  static final Increments NONE = new Increments(List.of(), Set.of(), false);

  /** Reads a list such as {@code -255..255,size,register}. */
  static Increments read(Word list) {
    List<Range> bytes = new ArrayList<>();
    Set<Long> sizes = new HashSet<>();
    boolean byRegister = false;
    for (Word step : list.split(",")) {
      switch (step.text()) {
        case "size" -> sizes.add(1L);
        case "-size" -> sizes.add(-1L);
        case "register" -> byRegister = true;
        default -> bytes.add(step.range());
      }
    }
    return new Increments(bytes, sizes, byRegister);
  }

  /** Whether an access of {@code size} bytes can hold this step itself. */
  boolean holds(long step, long size) {
    for (Range range : bytes) {
      if (range.contains(step)) {
        return true;
      }
    }
    return size > 0 && step % size == 0 && sizes.contains(step / size);
  }
}
