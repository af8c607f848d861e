package dev.assay.nodes.bytecode;

import com.oracle.truffle.api.nodes.ControlFlowException;
import dev.assay.specialize.Checkpoint;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place where generated code hands over to the interpreter.
 *
 * @param sequel takes the value or exception that is carried out; null if there is none
 */
public record Exit(Resumption place, Checkpoint.@Nullable Sequel sequel, boolean thrown) {
  Resumption resumption(@Nullable Object carried) {
    if (sequel == null) {
      return place;
    }
    Object value = Objects.requireNonNull(carried);
    return new Resumption(
        place.block(),
        place.statement(),
        false,
        () -> {
          if (thrown) {
            throw sequel.abandon((ControlFlowException) value);
          }
          return sequel.resume(value);
        });
  }
}
