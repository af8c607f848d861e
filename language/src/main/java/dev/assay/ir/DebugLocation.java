package dev.assay.ir;

import org.jspecify.annotations.Nullable;

/**
 * A view of a {@code !DILocation}: a place in the source program. Its strings are decoded for
 * display.
 */
public record DebugLocation(MetadataNode node) {
  /** Scopes can form a cycle in a malformed file. */
  private static final int MAX_SCOPE_DEPTH = 10_000;

  /** The view, or null unless {@code node} is a location. */
  public static @Nullable DebugLocation of(@Nullable MetadataNode node) {
    return node != null && node.kind().equals("DILocation") ? new DebugLocation(node) : null;
  }

  /** 0 for code that belongs to no line. */
  public int line() {
    return (int) node.numberField("line");
  }

  public int column() {
    return (int) node.numberField("column");
  }

  /** The file's name as the compiler was given it; empty if unknown. */
  public String file() {
    MetadataNode scope = node.nodeField("scope");
    MetadataNode file = scope == null ? null : scope.nodeField("file");
    return file == null ? "" : Names.decode(file.textField("filename"));
  }

  /** The source name of the enclosing function; empty if unknown. */
  public String function() {
    MetadataNode scope = node.nodeField("scope");
    for (int depth = 0; scope != null && depth < MAX_SCOPE_DEPTH; depth++) {
      if (scope.kind().equals("DISubprogram")) {
        return Names.decode(scope.textField("name"));
      }
      scope = scope.nodeField("scope");
    }
    return "";
  }

  /** The call that this code was inlined into, or null. */
  public @Nullable DebugLocation inlinedAt() {
    return of(node.nodeField("inlinedAt"));
  }

  /** {@code file:line:column}, without the column if it is unknown. */
  @Override
  public String toString() {
    return file() + ":" + line() + (column() == 0 ? "" : ":" + column());
  }
}
