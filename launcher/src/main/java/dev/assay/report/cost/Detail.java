package dev.assay.report.cost;

/** What a report breaks its figures down by. */
public enum Detail {
  FUNCTION,
  LOOP,
  BLOCK,
  OPCODE,
  INSTRUCTION,
  /** Each instruction's charges, with the lines of the target file that gave them. */
  RULE
}
