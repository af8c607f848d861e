package dev.assay.target;

import dev.assay.source.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the {@code price} and {@code context} lines. A field that a line omits is inherited. */
final class PriceReader {
  private final Target target;
  private final Map<String, Operation> operations = new LinkedHashMap<>();
  private final Map<String, ContextRule> rules = new LinkedHashMap<>();

  PriceReader(Target target) {
    this.target = target;
    for (Operation operation : Operation.values()) {
      operations.put(operation.keyword(), operation);
    }
    for (ContextRule rule : ContextRule.values()) {
      rules.put(rule.keyword(), rule);
    }
  }

  void price(List<Word> words) {
    for (Word name : words.getFirst().split(",")) {
      Operation operation = name.oneOf("operation", operations);
      boolean typed = operation.domain() != Operation.Domain.NONE;
      List<PriceKey> keys =
          typed ? keys(operation, words.get(1)) : List.of(new PriceKey(operation));
      List<Word> fields = words.subList(typed ? 2 : 1, words.size());
      if (fields.isEmpty()) {
        throw words.getLast().error("expected a field such as throughput=2 after the type");
      }
      for (PriceKey key : keys) {
        target.prices.put(key, amended(key, fields, name.position()));
      }
    }
  }

  private List<PriceKey> keys(Operation operation, Word types) {
    List<PriceKey> keys = new ArrayList<>();
    if (types.text().equals("*")) {
      keys.add(new PriceKey(operation));
      for (PriceKey key : target.prices.keySet()) {
        if (key.operation() == operation && key.type() != null) {
          keys.add(key);
        }
      }
      return keys;
    }
    for (Word word : types.split(",")) {
      if (operation.domain() == Operation.Domain.CAST) {
        List<Word> ends = word.split(">");
        if (ends.size() != 2) {
          throw word.error("a cast has a source and a destination, as in i8>i32");
        }
        keys.add(new PriceKey(operation, ends.get(0).type(), ends.get(1).type()));
      } else if (operation.domain().contains(word.type())) {
        keys.add(new PriceKey(operation, word.type()));
      } else {
        throw word.error("'" + operation.keyword() + "' does not apply to " + word.text());
      }
    }
    return keys;
  }

  private Price amended(PriceKey key, List<Word> fields, Position position) {
    Price old =
        target.prices.getOrDefault(
            key,
            target.prices.getOrDefault(
                new PriceKey(key.operation()),
                new Price(key, 1, 1, 1, 1, Price.Form.INLINE, null)));
    double size = old.size();
    double latency = old.latency();
    double throughput = old.throughput();
    double issue = -1;
    Price.Form form = old.form();
    for (Word field : fields) {
      switch (field.text().contains("=") ? field.key().text() + "=" : field.text()) {
        case "size=", "size" -> size = field.value().number();
        case "latency=", "latency" -> latency = field.value().number();
        case "throughput=", "throughput" -> throughput = field.value().number();
        case "issue=", "issue" -> issue = field.value().number();
        case "inline" -> form = Price.Form.INLINE;
        case "call" -> form = Price.Form.CALL;
        case "invalid" -> form = Price.Form.INVALID;
        default ->
            throw field
                .key()
                .unknown(
                    "field",
                    List.of("size", "latency", "throughput", "issue", "inline", "call", "invalid"));
      }
    }
    if (issue < 0) {
      // Issue slots are one of the units, so they never exceed the throughput.
      issue = Math.min(throughput, size == old.size() ? old.issue() : size);
    }
    return new Price(key, size, latency, throughput, issue, form, position);
  }

  void context(List<Word> words) {
    ContextRule rule = words.getFirst().oneOf("context rule", rules);
    double size = target.weight(rule).size();
    double throughput = target.weight(rule).throughput();
    for (Word field : words.subList(1, words.size())) {
      switch (field.key().text()) {
        case "size" -> size = field.value().number();
        case "throughput" -> throughput = field.value().number();
        default -> throw field.key().unknown("field", List.of("size", "throughput"));
      }
    }
    target.weights.put(rule, new Weight(rule, size, throughput, words.getFirst().position()));
  }
}
