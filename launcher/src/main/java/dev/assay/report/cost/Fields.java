package dev.assay.report.cost;

import dev.assay.cost.Cost;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/** The fields of a JSON object, in order. JSON has no infinity, so what is not finite is null. */
final class Fields {
  private static final JSON WRITER = JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES);
  private static final double LARGEST_EXACT_INTEGER = 0x1p53;

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  Fields put(String name, @Nullable Object value) {
    fields.put(
        name,
        value instanceof Cost cost
            ? number(cost.value())
            : value instanceof Double number ? number(number) : value);
    return this;
  }

  <T> Fields put(String name, Collection<T> items, java.util.function.Function<T, Fields> object) {
    return put(name, items.stream().map(item -> object.apply(item).fields).toList());
  }

  void putIfKnown(String name, @Nullable Object value) {
    if (value != null) {
      put(name, value);
    }
  }

  private static @Nullable Object number(double value) {
    if (!Double.isFinite(value)) {
      return null;
    }
    if (value == Math.rint(value) && Math.abs(value) < LARGEST_EXACT_INTEGER) {
      return (long) value;
    }
    return Math.rint(value * 1000) / 1000;
  }

  @Override
  public String toString() {
    return WRITER.asString(fields);
  }
}
