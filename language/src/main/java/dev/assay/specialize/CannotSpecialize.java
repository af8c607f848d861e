package dev.assay.specialize;

/** The code does something that specialization has no form for. That is a fault in Assay. */
public final class CannotSpecialize extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public CannotSpecialize(String what) {
    super("cannot specialize " + what);
  }

  CannotSpecialize(ReflectiveOperationException cause) {
    super(cause);
  }
}
