package dev.assay.target;

/** The plain numbers of a target, with the range that each may take. */
public enum Setting {
  REGISTER_BITS(8, 128),
  /** 0 if there are no vector registers. */
  VECTOR_BITS(0, 2048),
  /** Those that the register allocator may use. */
  INTEGER_REGISTERS(1, 1024),
  FLOAT_REGISTERS(1, 1024),
  /** Those that keep their value across a call. */
  SAVED_INTEGER_REGISTERS(0, 1024),
  SAVED_FLOAT_REGISTERS(0, 1024),
  ARGUMENT_REGISTERS(0, 1024),
  /** The largest left shift that an add can apply to an operand for nothing. */
  ADD_SHIFT(0, 127),
  /** 1 if an add or subtract can stand in for comparing its result with zero. */
  ARITHMETIC_SETS_FLAGS(0, 1),
  /**
   * How many of a select's instructions only make the next conditional: they take space, but no
   * time.
   */
  SELECT_PREFIX(0, 1),
  /** 1 if a load or store of a misaligned address is as good as any other. */
  MISALIGNED_ACCESS(0, 1),
  /** The most loads or stores that a {@code memcpy} or {@code memset} is expanded into. */
  INLINE_COPY_PARTS(0, 1024),
  /** The most instructions that run under a condition in place of a branch around them. */
  PREDICATED_INSTRUCTIONS(0, 64),
  /** Reassociating a vector wider than this does not pay. */
  REASSOCIATE_MAX_BITS(0, Integer.MAX_VALUE);

  final int min;
  final int max;

  Setting(int min, int max) {
    this.min = min;
    this.max = max;
  }

  boolean isWidth() {
    return this == REGISTER_BITS || this == VECTOR_BITS;
  }
}
