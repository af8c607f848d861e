package dev.assay.nodes;

/** Code that is compiled once enough of it has been interpreted. */
@FunctionalInterface
interface Heat {
  void credit(long instructions);
}
