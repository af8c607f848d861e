package dev.assay.validate.run;

import dev.assay.ir.Function;
import java.util.List;
import java.util.Set;

/**
 * The two functions of one comparison.
 *
 * @param focus the function whose coverage is wanted: the source, or one that it calls
 * @param dropped the source's parameters that the target no longer has
 */
public record Subject(
    Function source,
    Function target,
    Function focus,
    List<Parameter> parameters,
    Set<Integer> dropped) {
  public static Subject of(Function source, Function target) {
    return new Subject(source, target, source, Parameter.of(source), Set.of());
  }
}
