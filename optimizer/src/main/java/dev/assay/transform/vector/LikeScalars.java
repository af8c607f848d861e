package dev.assay.transform.vector;

import dev.assay.analysis.Address;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.ExtractValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts scalars that have no order of their own into groups that could be packed. */
final class LikeScalars {
  private static final int MAX_DEPTH = 6;

  /** The array or vector that a scalar is computed from, and the place in it. */
  private record Origin(Object source, long offset) {}

  private record Placed(Value scalar, long offset) {}

  private LikeScalars() {}

  /**
   * The instructions by their operation and type, each group in the order of the memory it reads.
   */
  static List<List<Value>> among(List<Value> scalars, Scope scope) {
    return grouped(scalars, Form::kindOf, scope);
  }

  /** The instructions by their type alone, for a tree that can pad or blend unlike lanes. */
  static List<List<Value>> mixed(List<Value> scalars, Scope scope) {
    return grouped(Lists.filter(scalars, scalar -> !(scalar instanceof Phi)), Value::type, scope);
  }

  private static List<List<Value>> grouped(
      List<Value> scalars, java.util.function.Function<Value, Object> kindOf, Scope scope) {
    Map<List<Object>, Map<Object, List<Placed>>> byKind = new LinkedHashMap<>();
    for (Value scalar : scalars) {
      if (scalar instanceof Instruction instruction) {
        Origin origin =
            Objects.requireNonNullElse(
                originOf(scalar, MAX_DEPTH, scope), new Origin(instruction.block(), 0));
        Object operation = kindOf.apply(scalar);
        byKind
            .computeIfAbsent(List.of(operation, scalar.type()), _ -> new LinkedHashMap<>())
            .computeIfAbsent(origin.source(), _ -> new ArrayList<>())
            .add(new Placed(scalar, origin.offset()));
      }
    }
    List<List<Value>> groups = new ArrayList<>();
    for (Map<Object, List<Placed>> bySource : byKind.values()) {
      List<List<Placed>> sources = new ArrayList<>(bySource.values());
      sources.sort((a, b) -> b.size() - a.size());
      List<Value> group = new ArrayList<>();
      for (List<Placed> source : sources) {
        source.sort((a, b) -> Long.compare(a.offset(), b.offset()));
        group.addAll(Lists.map(source, Placed::scalar));
      }
      if (group.size() > 2
          || (group.size() == 2
              && new LookAhead(scope).score(group.get(0), group.get(1)) >= LookAhead.NEIGHBOURS)) {
        groups.add(group);
      }
    }
    return groups;
  }

  private static @Nullable Origin originOf(Value value, int depth, Scope scope) {
    if (value instanceof Load load) {
      Address address = scope.aliasing().addressOf(load.pointer());
      return new Origin(address.withoutOffset(), address.offset());
    }
    if (value instanceof ExtractElement extract) {
      return new Origin(extract.vector(), Gathers.laneOf(extract));
    }
    if (value instanceof ExtractValue field) {
      return new Origin(field.operand(0), field.indices().getFirst());
    }
    Origin first = null;
    Form form = depth > 0 ? Form.of(value) : null;
    if (form != null) {
      for (int i = 0; i < form.operands().size() && first == null; i++) {
        first = originOf(form.operand(i), depth - 1, scope);
      }
    }
    return first;
  }
}
