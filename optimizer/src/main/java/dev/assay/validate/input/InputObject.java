package dev.assay.validate.input;

/**
 * An object that the input provides.
 *
 * @param number its place in the order in which the run met the objects
 * @param anchor the address that the first pointer to it holds
 * @param demand what was promised about that pointer
 */
public record InputObject(long key, int number, long anchor, Shape shape, Demand demand) {
  @Override
  public String toString() {
    return "object" + (number + 1);
  }
}
