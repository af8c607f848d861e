package dev.assay.text;

import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.LocalValue;
import dev.assay.ir.Names;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.source.InputException;
import dev.assay.source.Suggestion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values and blocks of the function being read, and the uses of those still to come. */
final class LocalScope {
  /** A placeholder value or an unplaced block, and where it was first used. */
  private record Forward(Object standIn, int offset) {}

  private final Tokens tokens;
  private final Function function;
  private final NumberedTable<Object> numbered = new NumberedTable<>();
  private final Map<Symbol, Forward> forward = new LinkedHashMap<>();
  private int nextNumber;

  LocalScope(Tokens tokens, Function function) {
    this.tokens = tokens;
    this.function = function;
  }

  Function function() {
    return function;
  }

  /** Takes a reference to a value. */
  Value value(Type type) {
    int offset = tokens.start();
    Symbol symbol = Symbol.local(tokens);
    Object found = find(symbol);
    if (found == null) {
      found = Argument.placeholder(type);
      forward.put(symbol, new Forward(found, offset));
    }
    if (found instanceof LocalValue value && value.type().equals(type)) {
      return value;
    }
    throw tokens.errorAt(
        offset, "%" + symbol + " has type " + typeOf(found) + ", but " + type + " is expected");
  }

  /** Takes a reference to a block. */
  BasicBlock block() {
    int offset = tokens.start();
    Symbol symbol = Symbol.local(tokens);
    Object found = find(symbol);
    if (found == null) {
      found = function.appendBlock(symbol.name());
      forward.put(symbol, new Forward(found, offset));
    }
    if (found instanceof BasicBlock block) {
      return block;
    }
    throw tokens.errorAt(
        offset, "%" + symbol + " is a value of type " + typeOf(found) + ", not a block");
  }

  /** Takes {@code label %name}. */
  BasicBlock label() {
    tokens.expect("label");
    return block();
  }

  @Nullable BasicBlock findBlock(Symbol symbol) {
    return find(symbol) instanceof BasicBlock block ? block : null;
  }

  /** Starts a block at the end of the function. */
  BasicBlock defineBlock(Symbol written, int offset) {
    Symbol symbol = claim(written, offset);
    Forward earlier = forward.remove(symbol);
    BasicBlock block;
    if (earlier == null) {
      block = function.appendBlock(symbol.name());
    } else if (earlier.standIn() instanceof BasicBlock awaited) {
      block = awaited;
      function.moveToEnd(block);
    } else {
      throw usedOtherwise(symbol, earlier, SpecialType.LABEL);
    }
    register(symbol, block, block.name(), offset);
    return block;
  }

  /** Names an argument, or an instruction that is in its block already. */
  void define(Symbol written, LocalValue value, int offset) {
    Symbol symbol = claim(written, offset);
    Forward earlier = forward.isEmpty() ? null : forward.remove(symbol);
    if (earlier != null) {
      if (!(earlier.standIn() instanceof Argument placeholder
          && placeholder.type().equals(value.type()))) {
        throw usedOtherwise(symbol, earlier, value.type());
      }
      placeholder.replaceAllUsesWith(value);
    }
    value.setName(symbol.name());
    register(symbol, value, value.name(), offset);
  }

  /** Checks that all that was used has been defined. */
  void finish() {
    if (forward.isEmpty()) {
      return;
    }
    Map.Entry<Symbol, Forward> missing = forward.entrySet().iterator().next();
    List<String> known = new ArrayList<>();
    if (missing.getValue().standIn() instanceof BasicBlock) {
      function.blocks().stream()
          .filter(block -> !block.isEmpty())
          .forEach(block -> known.add(block.name()));
    } else {
      Stream.concat(function.arguments().stream(), function.instructions().stream())
          .forEach(value -> known.add(value.name()));
    }
    List<String> spelled =
        known.stream()
            .filter(name -> !name.isEmpty())
            .map(name -> "%" + Names.identifier(name))
            .toList();
    String name = "%" + missing.getKey();
    throw tokens.errorAt(
        missing.getValue().offset(),
        name
            + " is not defined"
            + (missing.getKey().isNamed() ? Suggestion.didYouMean(name, spelled) : ""));
  }

  private @Nullable Object find(Symbol symbol) {
    Object found = symbol.isNamed() ? function.local(symbol.name()) : numbered.get(symbol.number());
    if (found != null) {
      return found;
    }
    Forward earlier = forward.get(symbol);
    return earlier == null ? null : earlier.standIn();
  }

  private Symbol claim(Symbol written, int offset) {
    if (written.isNamed()) {
      return written;
    }
    Symbol symbol = written.number() < 0 ? new Symbol("", nextNumber) : written;
    if (symbol.number() < nextNumber || nextNumber == Integer.MAX_VALUE) {
      throw tokens.errorAt(
          offset, "%" + symbol + " is out of order: the next free number is %" + nextNumber);
    }
    nextNumber = symbol.number() + 1;
    return symbol;
  }

  private void register(Symbol symbol, Object defined, String givenName, int offset) {
    if (!symbol.isNamed()) {
      numbered.put(symbol.number(), defined);
    } else if (!givenName.equals(symbol.name())) {
      throw tokens.errorAt(offset, "%" + symbol + " is defined twice");
    }
  }

  private InputException usedOtherwise(Symbol symbol, Forward use, Type actual) {
    return tokens.errorAt(
        use.offset(),
        "%" + symbol + " has type " + actual + ", but " + typeOf(use.standIn()) + " is expected");
  }

  private static Type typeOf(Object local) {
    return local instanceof LocalValue value ? value.type() : SpecialType.LABEL;
  }
}
