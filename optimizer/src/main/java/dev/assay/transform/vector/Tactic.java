package dev.assay.transform.vector;

/** A departure from the usual way of packing. Each is tried where a tree offers the choice. */
enum Tactic {
  /** Fills odd lanes with an identity, such as {@code x + 0}, rather than blend two operations. */
  PAD,
  /** Gives unlike lanes shorter vectors of their own, and joins those. */
  SPLIT,
  /** Loads only neighbours that one operand needs, rather than whole runs to shuffle. */
  EXACT_LOADS,
  /** Loads lanes that lie apart under a mask, which leaves the bytes between them untouched. */
  MASKED_LOADS,
  /** Computes lanes again that other vectors have, rather than shuffle them from there. */
  RECOMPUTE,
  /** Matches the leaves of whole trees of an associative operation across lanes. */
  REGROUP,
  /** Leaves operands in the order in which they are written, rather than look ahead. */
  WRITTEN_ORDER,
  /** Computes in the type of the source, although only low bits are used. */
  FULL_WIDTH,
  /** Computes in fewer bits where the values are known to fit, and extends the result. */
  NARROW_BY_RANGE,
  /** Leaves scalars that are used elsewhere in place, rather than extract them. */
  KEEP_SCALARS
}
