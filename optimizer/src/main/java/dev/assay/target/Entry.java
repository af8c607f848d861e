package dev.assay.target;

import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/** A line of a target file that a cost can be traced back to. */
public sealed interface Entry permits Price, Weight {
  /** As the file spells it, such as {@code price mul i32}. */
  String name();

  /** Null for a default that no file states. */
  @Nullable Position position();

  /** The name, and the file and line if there is one. */
  default String describe() {
    Position position = position();
    return position == null
        ? name()
        : name() + " (" + position.file().name() + ":" + position.line() + ")";
  }
}
