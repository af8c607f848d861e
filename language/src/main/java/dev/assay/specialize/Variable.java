package dev.assay.specialize;

/** A local variable of the generated method, which jumps assign. */
public final class Variable implements Term {
  private final Class<?> type;

  /** If not, it joins the values of several paths, and is assigned and read only going forwards. */
  final boolean lasting;

  int uses;

  Variable(Class<?> type, boolean lasting) {
    this.type = type;
    this.lasting = lasting;
  }

  public static Variable lasting(Class<?> type) {
    return new Variable(type, true);
  }

  @Override
  public Class<?> type() {
    return type;
  }
}
