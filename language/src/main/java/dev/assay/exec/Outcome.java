package dev.assay.exec;

import dev.assay.runtime.Fault;

/** How a run ended. Values are as {@link dev.assay.runtime.Values} describes. */
public sealed interface Outcome {
  record Returned(Object value) implements Outcome {}

  /** The program called {@code exit} or {@code abort}, trapped, or returned from {@code main}. */
  record Exited(int status) implements Outcome {}

  /** An exception left the function. */
  record Unwound(Object exception) implements Outcome {}

  /** Undefined behaviour, an unsupported feature, a limit, or a loop that never ends. */
  record Faulted(Fault fault) implements Outcome {}
}
