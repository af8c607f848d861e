package dev.assay.target;

/** The kinds of value that a processor keeps apart. Floats and vectors share one register file. */
public enum RegisterClass {
  INTEGER,
  FLOAT,
  VECTOR
}
