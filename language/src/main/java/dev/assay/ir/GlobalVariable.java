package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global variable: a definition if it has an initializer, otherwise a declaration. */
public final class GlobalVariable extends GlobalObject {
  private Type valueType;
  private @Nullable Constant initializer;
  private boolean constant;
  private boolean externallyInitialized;
  private AttributeSet attributes = AttributeSet.EMPTY;
  private List<String> codegenOptions = List.of();

  /** A declaration that is in no module yet; see {@link IrModule#add}. */
  public GlobalVariable(String name, Type valueType) {
    super(name);
    this.valueType = valueType;
  }

  @Override
  public Type valueType() {
    return valueType;
  }

  public void setValueType(Type valueType) {
    this.valueType = valueType;
  }

  @Override
  public boolean isDeclaration() {
    return initializer == null;
  }

  public @Nullable Constant initializer() {
    return initializer;
  }

  public void setInitializer(@Nullable Constant initializer) {
    this.initializer = initializer;
  }

  /** Whether the program is sure to start with the initializer here, whatever it is linked with. */
  public boolean hasDefinitiveInitializer() {
    return initializer != null && !linkage().isInterposable() && !externallyInitialized;
  }

  /** Whether this is declared {@code constant}, and so is never written. */
  public boolean isConstant() {
    return constant;
  }

  public void setConstant(boolean constant) {
    this.constant = constant;
  }

  public boolean isExternallyInitialized() {
    return externallyInitialized;
  }

  public void setExternallyInitialized(boolean externallyInitialized) {
    this.externallyInitialized = externallyInitialized;
  }

  public AttributeSet attributes() {
    return attributes;
  }

  public void setAttributes(AttributeSet attributes) {
    this.attributes = attributes;
  }

  /**
   * The code model and sanitizer settings, each as written, such as {@code no_sanitize_address}.
   */
  public List<String> codegenOptions() {
    return codegenOptions;
  }

  public void setCodegenOptions(List<String> options) {
    codegenOptions = List.copyOf(options);
  }

  /** Takes all but the name, type and initializer from another variable. */
  public void copyPropertiesFrom(GlobalVariable source) {
    copyObjectPropertiesFrom(source);
    constant = source.constant;
    externallyInitialized = source.externallyInitialized;
    attributes = source.attributes;
    codegenOptions = source.codegenOptions;
  }
}
