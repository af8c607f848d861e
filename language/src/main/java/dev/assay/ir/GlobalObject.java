package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/** A global that has storage of its own: a function or a variable. */
public abstract sealed class GlobalObject extends GlobalValue permits Function, GlobalVariable {
  private long alignment;
  private @Nullable String section;
  private @Nullable Comdat comdat;

  GlobalObject(String name) {
    super(name);
  }

  /** In bytes; 0 if none is stated. */
  public final long alignment() {
    return alignment;
  }

  public final void setAlignment(long alignment) {
    this.alignment = alignment;
  }

  public final @Nullable String section() {
    return section;
  }

  public final void setSection(@Nullable String section) {
    this.section = section;
  }

  public final @Nullable Comdat comdat() {
    return comdat;
  }

  public final void setComdat(@Nullable Comdat comdat) {
    this.comdat = comdat;
  }

  final void copyObjectPropertiesFrom(GlobalObject source) {
    copySymbolPropertiesFrom(source);
    alignment = source.alignment;
    section = source.section;
    comdat = source.comdat;
  }
}
