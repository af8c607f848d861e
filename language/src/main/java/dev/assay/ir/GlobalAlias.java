package dev.assay.ir;

/**
 * An {@code alias}, a second name for an address, or an {@code ifunc}, whose target computes the
 * address.
 */
public final class GlobalAlias extends GlobalValue {
  private final boolean indirect;
  private Type valueType;
  private Constant target;

  public GlobalAlias(String name, boolean indirect, Type valueType, Constant target) {
    super(name);
    this.indirect = indirect;
    this.valueType = valueType;
    this.target = target;
  }

  /** Whether this is an {@code ifunc}. */
  public boolean isIndirect() {
    return indirect;
  }

  @Override
  public Type valueType() {
    return valueType;
  }

  public void setValueType(Type valueType) {
    this.valueType = valueType;
  }

  /** The aliasee, or the resolver of an {@code ifunc}. */
  public Constant target() {
    return target;
  }

  public void setTarget(Constant target) {
    this.target = target;
  }

  @Override
  public boolean isDeclaration() {
    return false;
  }
}
