package dev.assay.ir;

/**
 * What a global tells the linker and loader besides its linkage. Each string is spelled as in the
 * IR, such as {@code hidden} or {@code thread_local(localexec)}, and is empty for the default.
 */
public record SymbolOptions(
    boolean dsoLocal,
    String visibility,
    String dllStorage,
    String threadLocal,
    String unnamedAddress,
    String partition) {
  public static final SymbolOptions NONE = new SymbolOptions(false, "", "", "", "", "");
}
