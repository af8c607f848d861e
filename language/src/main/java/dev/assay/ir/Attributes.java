package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;

/** The attributes of a function or call: on the whole, on the result and on each parameter. */
public record Attributes(
    AttributeSet function, AttributeSet result, List<AttributeSet> parameters) {
  public static final Attributes NONE =
      new Attributes(AttributeSet.EMPTY, AttributeSet.EMPTY, List.of());

  /** Trailing empty sets are dropped, so that equal attributes compare equal. */
  public Attributes {
    int size = parameters.size();
    while (size > 0 && parameters.get(size - 1).isEmpty()) {
      size--;
    }
    parameters = List.copyOf(parameters.subList(0, size));
  }

  public AttributeSet parameter(int index) {
    return index < parameters.size() ? parameters.get(index) : AttributeSet.EMPTY;
  }

  public Attributes withFunction(AttributeSet changed) {
    return new Attributes(changed, result, parameters);
  }

  public Attributes withResult(AttributeSet changed) {
    return new Attributes(function, changed, parameters);
  }

  public Attributes withParameter(int index, AttributeSet changed) {
    List<AttributeSet> sets = new ArrayList<>(parameters);
    while (sets.size() <= index) {
      sets.add(AttributeSet.EMPTY);
    }
    sets.set(index, changed);
    return new Attributes(function, result, sets);
  }
}
