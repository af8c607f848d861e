package dev.assay.ir;

import dev.assay.source.Position;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something with a name and an address in a module. As a constant, it is that address. */
public abstract sealed class GlobalValue implements Constant permits GlobalObject, GlobalAlias {
  private String name;
  boolean numbered;
  @Nullable IrModule module;
  private PointerType type = Type.PTR;
  private Linkage linkage = Linkage.EXTERNAL;
  private SymbolOptions options = SymbolOptions.NONE;
  private Attachments metadata = Attachments.NONE;
  private @Nullable Position position;

  GlobalValue(String name) {
    this.name = name;
  }

  /** Without the {@code @}. That of a numbered global is its number in the input. */
  public final String name() {
    return name;
  }

  final void rename(String newName) {
    name = newName;
    numbered = false;
  }

  /** Whether this has no real name, and is written {@code @0}. */
  public final boolean isNumbered() {
    return numbered;
  }

  /** Says, before this joins a module, that its name is only a number. */
  public final void markNumbered() {
    numbered = true;
  }

  public final boolean hasModule() {
    return module != null;
  }

  public final IrModule module() {
    return Objects.requireNonNull(module, "the global is not in a module");
  }

  @Override
  public final PointerType type() {
    return type;
  }

  public final void setAddressSpace(int addressSpace) {
    type = new PointerType(addressSpace);
  }

  /** The type of what is at the address. */
  public abstract Type valueType();

  public abstract boolean isDeclaration();

  public final Linkage linkage() {
    return linkage;
  }

  public final void setLinkage(Linkage linkage) {
    this.linkage = linkage;
  }

  public final SymbolOptions options() {
    return options;
  }

  public final void setOptions(SymbolOptions options) {
    this.options = options;
  }

  public final boolean isThreadLocal() {
    return !options.threadLocal().isEmpty();
  }

  public final Attachments metadata() {
    return metadata;
  }

  public final void setMetadata(Attachments metadata) {
    this.metadata = metadata;
  }

  public final @Nullable Position position() {
    return position;
  }

  public final void setPosition(@Nullable Position position) {
    this.position = position;
  }

  /** Takes linkage, options, address space, metadata and position from another global. */
  public final void copySymbolPropertiesFrom(GlobalValue source) {
    type = source.type;
    linkage = source.linkage;
    options = source.options;
    metadata = source.metadata;
    position = source.position;
  }

  /** {@code @name}. */
  @Override
  public final String toString() {
    return "@" + (numbered ? name : Names.identifier(name));
  }
}
