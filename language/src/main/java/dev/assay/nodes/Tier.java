package dev.assay.nodes;

/** What runs hot code. */
public enum Tier {
  INTERPRETER,
  /** The nodes are specialized to JVM bytecode, which HotSpot compiles. It needs no JVM options. */
  BYTECODE,
  /** Graal compiles the nodes, and Truffle's tools still see them. */
  GRAAL
}
